package engine

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"bloomlab/engine/hashing"
	"bloomlab/engine/theory"
)

// Blocked is a split block filter, as in Parquet. A key picks one block of
// eight 32-bit words and sets a bit in each, so it costs one cache miss.
type Blocked struct{ table }

const (
	blockWords = 8
	blockBits  = 32 * blockWords
)

// NewBlocked makes an empty blocked filter.
func NewBlocked(spec Spec) (*Blocked, error) { return newOf[*Blocked]("blocked", spec) }

// A block is worked on as four pairs of words.
type block [blockBits / 8]byte

func (b *block) pair(i int) uint64 { return binary.LittleEndian.Uint64(b[8*i:]) }

func (b *block) set(i int, mask uint64) { binary.LittleEndian.PutUint64(b[8*i:], b.pair(i)|mask) }

// place returns the number of a hash's block, and 40 bits that choose its
// bit in each word, five for each.
func (f *Blocked) place(sum uint64) (number, choices uint64) {
	return hashing.Scale(sum, f.cells.cells/blockBits), sum * hashing.Stride >> 24
}

func (f *Blocked) block(number uint64) *block {
	const size = blockBits / 8
	return (*block)(f.cells.data[number*size : number*size+size])
}

// pairMasks maps ten bits of choices to a bit in each word of a pair.
var pairMasks = func() (masks [1024]uint64) {
	for choices := range masks {
		masks[choices] = 1<<(choices%32) | 1<<(32+choices/32)
	}
	return masks
}()

func pairMask(choices uint64, pair int) uint64 { return pairMasks[choices>>(10*pair)%1024] }

// Add sets eight bits for each key. It never fails.
func (f *Blocked) Add(keys *Batch) (int, error) {
	for _, sum := range keys.Sums(f.design.Seed) {
		number, choices := f.place(sum)
		b := f.block(number)
		b.set(0, pairMask(choices, 0))
		b.set(1, pairMask(choices, 1))
		b.set(2, pairMask(choices, 2))
		b.set(3, pairMask(choices, 3))
	}
	return keys.Len(), nil
}

// Check returns the keys that may be present: those with no bit missing.
func (f *Blocked) Check(keys *Batch) []int {
	maybe, kept := keys.All(), 0
	for key, sum := range keys.Sums(f.design.Seed) {
		number, choices := f.place(sum)
		b := f.block(number)
		missing := pairMask(choices, 0)&^b.pair(0) | pairMask(choices, 1)&^b.pair(1) |
			pairMask(choices, 2)&^b.pair(2) | pairMask(choices, 3)&^b.pair(3)
		maybe[kept] = key
		kept += oneIf(missing == 0)
	}
	return maybe[:kept]
}

// Locate visits the eight bits of each key.
func (f *Blocked) Locate(keys *Batch, visit func(key int, cells []uint64)) {
	cells := make([]uint64, blockWords)
	for key, sum := range keys.Sums(f.design.Seed) {
		number, choices := f.place(sum)
		for word := range uint64(blockWords) {
			cells[word] = number*blockBits + word*32 + choices>>(5*word)%32
		}
		visit(key, cells)
	}
}

// Trace follows the lookup of one key.
func (f *Blocked) Trace(key []byte) (trace Trace) {
	batch := Keys(string(key))
	f.Locate(batch, func(_ int, cells []uint64) {
		trace.Hashing = []string{
			sumStep(f.design, batch),
			fmt.Sprintf("h picks block %d of %d; then it picks a bit in each of its 8 words", cells[0]/blockBits, f.cells.Len()/blockBits),
		}
		for word, cell := range cells {
			trace.Probes = append(trace.Probes, Probe{Step: fmt.Sprintf("word %d", word+1)}.wantingSet(&f.cells, cell))
		}
	})
	trace.needAll()
	return trace
}

// Predicted is the mean, over the blocks, of the product of their words' fills.
func (f *Blocked) Predicted() float64 {
	blocks, total := f.cells.Len()/blockBits, 0.0
	for number := range blocks {
		b, product := f.block(number), int64(1)
		for i := range blockWords / 2 {
			product *= int64(bits.OnesCount32(uint32(b.pair(i))) * bits.OnesCount64(b.pair(i)>>32))
		}
		total += float64(product)
	}
	return total / float64(blocks) / (1 << (5 * blockWords))
}

// Estimate counts the distinct keys from the share of bits that are set.
func (f *Blocked) Estimate() Estimate {
	return f.distortion.qualify(blockedFill(f.design).estimate(f.used()))
}

func blockedFill(d *Design) fillModel {
	model := slicedFill(d)
	model.error = func(fill float64) float64 { return theory.SplitBlockEstimateError(d.M, fill) }
	return model
}

// Union is OR.
func (f *Blocked) Union(other Filter) error { return f.merge(other, or) }

// Intersect is AND.
func (f *Blocked) Intersect(other Filter) error { return f.intersect(other, and) }

var blockedKind = &Kind{
	Name:    "blocked",
	Summary: "all of a key's bits in one 256-bit block: the fastest",
	About: "A key picks a block and sets one bit in each of its eight words, as in Parquet " +
		"(but not its file format). A lookup costs one cache miss. Some blocks get crowded, " +
		"so 1% takes 10.5 bits a key, not 9.6.",
	Lacking: "a bit does not say how many keys set it",
	Example: []string{"new fast blocked n=1e5 fpr=1%", "add @random:1e5", "measure"},
	Cell:    "bit",
	Sizing:  []string{"n", "fpr", "m", "bits"},
	Theory: Theory{
		Rate:   func(d *Design, h History) float64 { return blockedRate(d.M, h.Added, d.K) },
		Spread: func(d *Design, h History) float64 { return theory.SplitBlockSpread(d.M/blockBits, h.Added) },
		Fill:   slicedFillAt,
		Reads:  func(*Design, History) float64 { return blockWords },
		Error:  func(d *Design, h History) float64 { return blockedFill(d).relativeError(slicedFillAt(d, h), h.Added) },

		FixedReads: true,
	},

	sample: (*Blocked)(nil),
	solve: func(d *Design) error {
		d.K = blockWords
		return sizer{rate: blockedRate, cellBits: 1, unit: func(int) uint64 { return blockBits }, unitName: "block"}.solve(d)
	},
	bytes: oneBitCells,
	build: func(d *Design) Filter {
		bits := newArray(d.M, 1)
		bits.Group, bits.GroupName = blockBits, "block"
		return &Blocked{newTable(d, bits)}
	},
}

func blockedRate(m, n uint64, _ int) float64 { return theory.SplitBlock(m/blockBits, n) }
