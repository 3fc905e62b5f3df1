package engine

import (
	"math"

	"bloomlab/engine/hashing"
	"bloomlab/engine/theory"
)

// Counting is a Bloom filter with a small counter for each bit, so that keys
// can be deleted (Fan et al., 2000). A counter that reaches its maximum stays
// there: nobody knows how far past it went, and lowering it could lose a key.
type Counting struct{ bloom }

// NewCounting makes an empty counting filter. Its own setting is "width".
func NewCounting(spec Spec) (*Counting, error) { return newOf[*Counting]("counting", spec) }

// Add raises the k counters of each key. It fails only if a textbook hash
// cannot take a key.
func (f *Counting) Add(keys *Batch) (int, error) {
	count, err := f.design.family.Accepts(keys)
	all := keys.All()[:count]
	for i := range f.hash.K() {
		raise(f.cells.packing, count, f.round(keys, i, all))
	}
	return count, err
}

func raise(counters packing, keys int, round *hashing.Round) {
	most := counters.Max()
	for key := range keys {
		if cell := round.Cell(key); counters.from(cell)&most < most {
			counters.adjust(cell, 1)
		}
	}
}

// Check returns the keys that may be present: those with no counter at 0.
func (f *Counting) Check(keys *Batch) []int {
	maybe := f.design.family.Hashable(keys)
	for i := 0; i < f.hash.K() && len(maybe) > 0; i++ {
		keys.Reads += uint64(len(maybe))
		maybe = keepNonzero(f.cells.packing, maybe, f.round(keys, i, maybe))
	}
	return maybe
}

func keepNonzero(counters packing, maybe []int, round *hashing.Round) []int {
	kept, most := 0, counters.Max()
	for _, key := range maybe {
		maybe[kept] = key
		kept += oneIf(counters.from(round.Cell(key))&most != 0)
	}
	return maybe[:kept]
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Delete lowers the counters of the keys that are reported present.
func (f *Counting) Delete(keys *Batch) []int {
	return f.takeBack(keys, func(cell uint64) {
		switch count := f.cells.Get(cell); {
		case count == f.cells.Max():
			f.distortion.Extra = true
		case count > 0: // a false positive can visit a counter of 1 twice
			f.cells.put(cell, count-1)
		}
	})
}

// Count returns the least of each key's counters: other keys can only have
// raised them.
func (f *Counting) Count(keys *Batch) []Count {
	counts := make([]Count, keys.Len())
	f.locate(keys, f.design.family.Hashable(keys), func(key int, cells []uint64) {
		least := f.least(cells)
		counts[key] = Count{Times: least, Saturated: least == f.cells.Max()}
	})
	return counts
}

// Union adds counter to counter.
func (f *Counting) Union(other Filter) error { return f.merge(other, lanes.saturatingSum) }

// Intersect keeps the lesser of each pair of counters.
func (f *Counting) Intersect(other Filter) error { return f.intersect(other, lanes.minimum) }

var countingKind = &Kind{
	Name:    "counting",
	Summary: "a counter for each bit, so keys can be deleted",
	About: "Adding a key raises k counters and deleting it lowers them, at width times the " +
		"memory of a classic filter. A counter at its maximum stays there, so overflow never " +
		"loses a key. Deleting a key that was never added can.",
	Example: []string{"new demo counting m=32 k=3", "add ant ant bee", "count ant", "delete bee"},
	Cell:    "counter",
	Sizing:  []string{"n", "fpr", "m", "k", "bits"},
	Own:     []Setting{{Name: "width", Summary: "bits in a counter", Min: 1, Max: 16, Whole: true, Default: 4}},
	AnyHash: true,
	Theory:  withMargin(countingTheory),

	sample: (*Counting)(nil),
	solve:  func(d *Design) error { return sizer{rate: theory.Exact, cellBits: counterWidth(d)}.solve(d) },
	bytes:  func(d *Design, _ uint64) uint64 { return packedBytes(d.M, counterWidth(d)) },
	build:  func(d *Design) Filter { return &Counting{newBloom(d, counterWidth(d))} },
}

func counterWidth(d *Design) int { return int(d.Own["width"]) }

func countingTheory(guess theory.Guess) Theory {
	cells := func(d *Design, h History) theory.Cells {
		if counterWidth(d) == 1 {
			return classicCells(d, h) // every counter sticks, so deletes change nothing
		}
		k := uint64(d.K)
		return theory.Cells{
			M: d.M, Throws: h.Held() * k, TakenBack: h.Deleted * k,
			StickAt: 1<<counterWidth(d) - 1, Guess: guess,
		}
	}
	t := bloomTheory(cells)
	unbiased := t.Error
	t.Error = func(d *Design, h History) float64 {
		// Stuck counters pass for keys. The formula holds only while they are
		// much rarer than the collisions that it does allow for.
		stuck := float64(d.M) * theory.Saturated(d.M, h.Deleted*uint64(d.K), counterWidth(d))
		throws := float64(h.Held()) * float64(d.K)
		if collisions := throws * throws / float64(2*d.M); stuck > 0.01*min(1, collisions) {
			return math.NaN()
		}
		return unbiased(d, h)
	}
	t.Saturated = func(d *Design, h History) float64 {
		return theory.Saturated(d.M, h.Added*uint64(d.K), counterWidth(d))
	}
	t.Overcount = func(d *Design, h History) float64 {
		switch {
		case counterWidth(d) == 1:
			return 0 // no counter can pass 1
		case h.Held() == 0:
			return math.NaN()
		}
		others := History{Added: h.Added - 1, Deleted: h.Deleted}
		return cells(d, others).Overcount(d.K)
	}
	return t
}
