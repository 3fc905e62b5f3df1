package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"bloomlab/engine/cells"
)

// Scalable is a Bloom filter that grows with its set (Almeida et al., 2007).
//
// The idea. A filter cannot be enlarged, for it no longer has its keys. So keep
// a chain of classic filters, called stages. Keys go into the last. When that is
// full, start a larger one. A key may be present if any stage says so.
//
// The invariant. A full stage never changes, so it keeps its keys and its rate.
//
// The rate. Every stage is one more chance of a false positive, so the rates at
// most add up. The first stage is sized for the rate fpr (1-r), and each other
// for r times the one before, where r (the setting tighten) is below 1.
// However many stages there are, that geometric series stays under fpr:
//
//	p < fpr (1-r) (1 + r + r^2 + ...) = fpr
//
// An example, with fpr=1% and tighten=0.5. The first stage holds n=100 keys, and
// each other growth=2 times as many as the one before:
//
//	stage  keys  rate    the chain so far
//	1      100   0.5%    0.5%
//	2      200   0.25%   0.75%
//	3      400   0.125%  0.875%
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
	if bytes := cells.Bytes(shape.M, 1); f.Bytes()+bytes > f.limit || len(f.stages) > 0 && !cells.SystemHas(bytes) {
		return ErrMemory
	}
	hash := f.design.family.Hasher(shape.M, shape.K, f.design.Seed)
	if len(f.stages) > 0 {
		// Fresh hash functions keep the stages' errors independent.
		hash = f.last().hash.Next(shape.M, shape.K)
	}
	bits := cells.New(shape.M, 1)
	f.stages = append(f.stages, &stage{shape, Classic{bloom{newTable(f.design, bits), hash}}})
	return nil
}

func (f *Scalable) last() *stage { return f.stages[len(f.stages)-1] }

// Add puts each key that is not yet reported present in the last stage. It
// fails only if a new stage would pass the limit, or a formula cannot take a key.
func (f *Scalable) Add(keys *Batch) (int, error) {
	count, refusal := f.accepts(keys)
	fresh := absentFrom(f.stages[:len(f.stages)-1], keys, keys.All()[:count])
	for {
		fresh = fresh[f.last().fill(keys, fresh):]
		fresh = absentFrom(f.stages[len(f.stages)-1:], keys, fresh)
		if len(fresh) == 0 {
			return count, refusal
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
	bits, k := s.cells.Bits(), s.K
	for part := range slices.Chunk(chosen, cached) {
		for own := s.hash.Positions(keys, part); len(own) > 0; own = own[k:] {
			if s.Keys == s.Capacity {
				return taken
			}
			s.Keys += uint64(cells.OneIf(bits.SetAll(own[:k])))
			taken++
		}
	}
	return taken
}

// absentFrom keeps the chosen keys that no stage reports. The largest stage
// goes first, because it holds the most keys.
func absentFrom(stages []*stage, keys *Batch, chosen []int) []int {
	for _, s := range slices.Backward(stages) {
		chosen = cells.Without(chosen, s.passing(keys, keys.Spare(chosen)))
	}
	return chosen
}

// Check returns the keys that any stage reports.
func (f *Scalable) Check(keys *Batch) []int {
	absent := keys.Spare(absentFrom(f.stages, keys, keys.All()))
	return cells.Without(keys.All(), absent)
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
			here = s.passing(keys, keys.Spare(rest))
		}
		s.locate(keys, here, func(key int, cells []uint64) {
			for i := range cells {
				cells[i] += offset
			}
			visit(key, cells)
		})
		rest, offset = cells.Without(rest, here), offset+s.M
	}
}

// Trace follows the lookup of one key through every stage.
func (f *Scalable) Trace(key []byte) (trace Trace) {
	offset := uint64(0)
	for i, s := range f.stages {
		own := s.Trace(key)
		for _, probe := range own.Probes {
			probe.Step, probe.Array, probe.Cell = Step{"stage", uint64(i + 1)}, i, offset+probe.Cell
			trace.Probes = append(trace.Probes, probe)
		}
		trace.Test, trace.Digest, offset = own.Test, own.Digest, offset+s.M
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
