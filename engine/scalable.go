package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Scalable is a chain of classic filters (Almeida et al., 2007). When the last
// is full a larger, stricter one is added, so the rates sum to under the target.
type Scalable struct {
	design *Design
	stages []*stage
	limit  uint64
}

type stage struct {
	stageShape
	Classic
}

// A stageShape is what a saved file keeps of a stage, beside its bits.
type stageShape struct {
	M        uint64 `json:"m"`
	K        int    `json:"k"`
	Capacity uint64 `json:"capacity"`
	Keys     uint64 `json:"keys"`
}

// NewScalable makes a chain of one empty stage. Its own settings are "growth"
// and "tighten".
func NewScalable(spec Spec) (*Scalable, error) { return newOf[*Scalable]("scalable", spec) }

func (f *Scalable) grow(shape stageShape) error {
	if reach := cmp.Or(f.design.family.Reach, MaxM); shape.M > reach {
		return fmt.Errorf("%w: its next stage needs more cells than the hash can reach", ErrFull)
	}
	if bytes := packedBytes(shape.M, 1); f.Bytes()+bytes > f.limit || len(f.stages) > 0 && !systemHas(bytes) {
		return ErrMemory
	}
	hash := f.design.family.Hasher(shape.M, shape.K, f.design.Seed)
	if len(f.stages) > 0 {
		// Fresh hash functions keep the stages' errors independent.
		hash = f.last().hash.Next(shape.M, shape.K)
	}
	bits := newArray(shape.M, 1)
	bits.Label = fmt.Sprintf("stage %d", len(f.stages)+1)
	f.stages = append(f.stages, &stage{shape, Classic{bloom{newTable(f.design, bits), hash}}})
	return nil
}

func (f *Scalable) last() *stage { return f.stages[len(f.stages)-1] }

// Add puts each key that is not yet reported present in the last stage. It
// fails only if a new stage would pass the limit.
func (f *Scalable) Add(keys *Batch) (int, error) {
	fresh := absentFrom(f.stages[:len(f.stages)-1], keys, keys.All())
	for {
		fresh = fresh[f.last().fill(keys, fresh):]
		if fresh = absentFrom(f.stages[len(f.stages)-1:], keys, fresh); len(fresh) == 0 {
			return keys.Len(), nil
		}
		if err := f.grow(planStage(f.design, len(f.stages))); err != nil {
			return fresh[0], err
		}
	}
}

// fill adds keys until the stage is full, and returns how many it took. It
// goes key by key: a key counts only if those before it left it a bit to set.
func (s *stage) fill(keys *Batch, chosen []int) (taken int) {
	const cached = 128 // keys whose positions fit in the first-level cache
	bits, k := s.cells.data, s.K
	for part := range slices.Chunk(chosen, cached) {
		for cells := s.hash.Positions(keys, part); len(cells) > 0; cells = cells[k:] {
			if s.Keys == s.Capacity {
				return taken
			}
			s.Keys += uint64(oneIf(setAll(bits, cells[:k])))
			taken++
		}
	}
	return taken
}

func setAll(bits []byte, cells []uint64) (anyNew bool) {
	var newBits byte
	for _, cell := range cells {
		bit := bitInByte[cell%8]
		newBits |= bit &^ bits[cell/8]
		bits[cell/8] |= bit
	}
	return newBits != 0
}

// absentFrom keeps the chosen keys that no stage reports. The largest stage
// goes first, because it holds the most keys.
func absentFrom(stages []*stage, keys *Batch, chosen []int) []int {
	for _, s := range slices.Backward(stages) {
		chosen = without(chosen, s.narrow(keys, keys.Spare(chosen)))
	}
	return chosen
}

// without removes, in place, a part of a list that is in the same order.
func without(list, part []int) []int {
	kept, next := 0, 0
	for i, key := range list {
		if next == len(part) {
			return append(list[:kept], list[i:]...)
		}
		listed := oneIf(key == part[next])
		list[kept] = key
		kept, next = kept+1-listed, next+listed
	}
	return list[:kept]
}

// Check returns the keys that any stage reports.
func (f *Scalable) Check(keys *Batch) []int {
	absent := keys.Spare(absentFrom(f.stages, keys, keys.All()))
	return without(keys.All(), absent)
}

// Limit makes Add fail with ErrMemory sooner than grow past so many bytes.
func (f *Scalable) Limit(bytes uint64) { f.limit = bytes }

// Design returns the chain's settings. Its M and K are the first stage's.
func (f *Scalable) Design() *Design { return f.design }

// Bytes is the size of all the stages.
func (f *Scalable) Bytes() (bytes uint64) {
	for _, s := range f.stages {
		bytes += s.Bytes()
	}
	return bytes
}

// Arrays returns the bits of each stage.
func (f *Scalable) Arrays() (arrays []*Array) {
	for _, s := range f.stages {
		arrays = append(arrays, &s.cells)
	}
	return arrays
}

// Predicted is the chance that any stage reports an absent key.
func (f *Scalable) Predicted() (rate float64) {
	for _, s := range f.stages {
		rate += (1 - rate) * s.Predicted()
	}
	return rate
}

// Estimate sums the stages' estimates, allowing for the keys that a stage
// never saw because an earlier one reported them.
func (f *Scalable) Estimate() Estimate {
	var total Estimate
	reaching, variance := 1.0, 0.0
	for _, s := range f.stages {
		e := s.Estimate()
		total.Keys += e.Keys / reaching
		variance += (e.Error*e.Error + e.Keys*(1-reaching)) / (reaching * reaching)
		if e.AtLeast {
			total.AtLeast = true
			break
		}
		reaching *= 1 - s.Predicted()
	}
	total.Error = math.Sqrt(variance)
	return total
}

// Locate visits each key's bits in the first stage that reports it, or else
// in the last.
func (f *Scalable) Locate(keys *Batch, visit func(key int, cells []uint64)) {
	rest, offset := keys.All(), uint64(0)
	for _, s := range f.stages {
		here := rest
		if s != f.last() {
			here = s.narrow(keys, keys.Spare(rest))
		}
		s.locate(keys, here, func(key int, cells []uint64) {
			for i := range cells {
				cells[i] += offset
			}
			visit(key, cells)
		})
		rest, offset = without(rest, here), offset+s.M
	}
}

// Trace follows the lookup of one key through every stage.
func (f *Scalable) Trace(key []byte) Trace {
	trace := Trace{Reason: "every stage has an empty cell for it"}
	offset := uint64(0)
	for _, s := range f.stages {
		own := s.Trace(key)
		trace.Hashing = append(own.Hashing, "each stage has its own m, and takes the next k hash functions")
		for _, probe := range own.Probes {
			probe.Step, probe.Cell = s.cells.Label, offset+probe.Cell
			trace.Probes = append(trace.Probes, probe)
		}
		if len(f.stages) == 1 {
			trace.Reason = own.Reason
		} else if Contains(s, string(key)) {
			trace.Reason = "all its cells in " + s.cells.Label + " are set"
		}
		offset += s.M
	}
	return trace
}

func (f *Scalable) state() ([]byte, error) {
	var shapes []stageShape
	for _, s := range f.stages {
		shapes = append(shapes, s.stageShape)
	}
	return json.Marshal(shapes)
}

func (f *Scalable) restore(state []byte, room uint64) error {
	var shapes []stageShape
	if err := json.Unmarshal(state, &shapes); err != nil || len(shapes) == 0 {
		return errors.New("its stages are missing")
	}
	f.stages, f.limit = nil, room
	for _, s := range shapes {
		if s.M < 1 || s.K < 1 || s.K > MaxK || s.Capacity < 1 || s.Keys > s.Capacity || f.grow(s) != nil {
			return errors.New("a stage is impossible")
		}
	}
	f.limit = maxBytes
	return nil
}
