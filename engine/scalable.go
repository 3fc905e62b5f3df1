package engine

import (
	"encoding/json"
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
type Scalable struct{ series }

// NewScalable makes a chain of one empty stage. Its own settings are "growth"
// and "tighten".
func NewScalable(spec Spec) (*Scalable, error) { return newOf[*Scalable]("scalable", spec) }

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

// Limit makes Add fail with ErrMemory sooner than grow past so many bytes.
func (f *Scalable) Limit(bytes uint64) { f.limit = bytes }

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
	f.locateIn(f.stages, f.last(), keys, visit)
}

func (f *Scalable) state() ([]byte, error) { return json.Marshal(f.shapes()) }

func (f *Scalable) restore(state []byte, room uint64) error {
	var shapes []stageShape
	_ = json.Unmarshal(state, &shapes) // if that fails, there are none
	return f.reshape(shapes, room)
}
