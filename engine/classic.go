package engine

import (
	"bloomlab/engine/hashing"
	"bloomlab/engine/theory"
)

// Classic is Bloom's filter: m bits, of which each key sets k.
type Classic struct{ bloom }

// NewClassic makes an empty classic filter.
func NewClassic(spec Spec) (*Classic, error) { return newOf[*Classic]("classic", spec) }

// Add sets the k bits of each key. It fails only if a textbook hash cannot
// take a key.
func (f *Classic) Add(keys *Batch) (int, error) {
	count, err := f.design.family.Accepts(keys)
	all := keys.All()[:count]
	for i := range f.hash.K() {
		setBits(f.cells.data, count, f.round(keys, i, all))
	}
	return count, err
}

// Check returns the keys that may be present: those whose k bits are all set.
// Each round looks at one bit of every key still in the running, so that the
// cache misses overlap.
func (f *Classic) Check(keys *Batch) []int {
	return f.narrow(keys, f.design.family.Hashable(keys))
}

func (f *Classic) narrow(keys *Batch, maybe []int) []int {
	for i := 0; i < f.hash.K() && len(maybe) > 0; i++ {
		keys.Reads += uint64(len(maybe))
		maybe = keepSet(f.cells.data, maybe, f.round(keys, i, maybe))
	}
	return maybe
}

// bitInByte is quicker than a shift by a variable amount.
var bitInByte = [8]byte{1, 2, 4, 8, 16, 32, 64, 128}

func setBits(bits []byte, keys int, round *hashing.Round) {
	for key := range keys {
		cell := round.Cell(key)
		bits[cell/8] |= bitInByte[cell%8]
	}
}

// keepSet keeps the keys whose bit is set. It writes every key and moves on
// only after a set bit, because a branch would be guessed wrong half the time.
func keepSet(bits []byte, maybe []int, round *hashing.Round) []int {
	kept := 0
	for _, key := range maybe {
		cell := round.Cell(key)
		maybe[kept] = key
		kept += int(bits[cell/8]) >> (cell % 8) & 1
	}
	return maybe[:kept]
}

// Erase clears the bits of the keys that are reported present.
func (f *Classic) Erase(keys *Batch) []int {
	return f.takeBack(keys, func(cell uint64) {
		f.cells.put(cell, 0)
		f.distortion.Missing = true
	})
}

// Union is OR. The result is the filter that all the keys would have built.
func (f *Classic) Union(other Filter) error { return f.merge(other, or) }

// Intersect is AND. The result holds every common key, but has more bits set
// than those keys alone would set.
func (f *Classic) Intersect(other Filter) error { return f.intersect(other, and) }

func or(_ lanes, x, y uint64) uint64  { return x | y }
func and(_ lanes, x, y uint64) uint64 { return x & y }

var classicKind = &Kind{
	Name:    "classic",
	Summary: "m bits, k hashes: Bloom's own filter",
	About: "Adding a key sets k bits. If any of a key's bits is clear, the key was never " +
		"added. If all are set it probably was, though other keys may have set them.",
	Lacking: "a bit does not say how many keys set it",
	Example: []string{"new demo m=32 k=3", "add ant bee cow", "check ant owl panda"},
	Cell:    "bit",
	Sizing:  []string{"n", "fpr", "m", "k", "bits"},
	AnyHash: true,
	Theory:  bloomTheory(classicCells),

	sample: (*Classic)(nil),
	solve:  classicSizer.solve,
	bytes:  oneBitCells,
	build:  func(d *Design) Filter { return &Classic{newBloom(d, 1)} },
}

var classicSizer = sizer{rate: theory.Exact, cellBits: 1}

func oneBitCells(d *Design, _ uint64) uint64 { return packedBytes(d.M, 1) }

func classicCells(d *Design, h History) theory.Cells {
	return theory.Cells{M: d.M, Throws: h.Added * uint64(d.K)}
}

// bloomTheory is for kinds whose keys each make k random throws at the cells.
func bloomTheory(cells func(*Design, History) theory.Cells) Theory {
	return Theory{
		Rate:     func(d *Design, h History) float64 { return cells(d, h).AllSet(d.K) },
		Spread:   func(d *Design, h History) float64 { return cells(d, h).Spread(d.K) },
		Textbook: func(d *Design, h History) float64 { return theory.Textbook(d.M, h.Held(), d.K) },
		Fill:     func(d *Design, h History) float64 { return cells(d, h).Fill() },
		Reads:    func(d *Design, h History) float64 { return cells(d, h).Reads(d.K) },
		Error: func(d *Design, h History) float64 {
			return classicFill(d.M, d.K).relativeError(cells(d, h).Fill(), h.Held())
		},
	}
}
