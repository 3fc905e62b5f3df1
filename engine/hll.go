package engine

import (
	"fmt"
	"math/bits"

	"bloomlab/engine/theory"
)

// HLL is HyperLogLog (Flajolet et al., 2007). It counts distinct keys and
// cannot test membership. Each register keeps the rarest hash sent to it: one
// that starts with r-1 zeros has rank r, and turns up once in 2^r keys.
type HLL struct{ table }

const rankBits = 6

// NewHLL makes an empty HyperLogLog. Its own setting is "registers".
func NewHLL(spec Spec) (*HLL, error) { return newOf[*HLL]("hll", spec) }

// placeInHLL splits a hash: its first bits pick a register, the rest give the
// rank. Multiplying by the number of registers moves the first bits out into
// the high word.
func placeInHLL(sum, registers uint64) (register, rank uint64) {
	const stop = 1 << 1 // a rank must fit in its register
	register, rest := bits.Mul64(sum, registers)
	return register, uint64(bits.LeadingZeros64(rest|stop)) + 1
}

// Add raises each key's register to its rank. It never fails.
func (f *HLL) Add(keys *Batch) (int, error) {
	ranks, registers := packing{f.cells.data, rankBits}, f.cells.Len()
	for _, sum := range keys.Sums(f.design.Seed) {
		register, rank := placeInHLL(sum, registers)
		if held := ranks.Get(register); rank > held {
			ranks.adjust(register, rank-held)
		}
	}
	return keys.Len(), nil
}

// Estimate counts the distinct keys from the ranks.
func (f *HLL) Estimate() Estimate {
	var registersOfRank [1 << rankBits]uint64
	for register := range f.cells.Len() {
		registersOfRank[f.cells.Get(register)]++
	}
	keys := theory.HLLEstimate(registersOfRank[:])
	return Estimate{Keys: keys, Error: keys * theory.HLLErrorAt(f.cells.Len(), keys)}
}

// Union keeps the higher rank of each pair of registers.
func (f *HLL) Union(other Filter) error { return f.merge(other, lanes.maximum) }

// Locate visits the register of each key.
func (f *HLL) Locate(keys *Batch, visit func(key int, cells []uint64)) {
	cells := make([]uint64, 1)
	for key, sum := range keys.Sums(f.design.Seed) {
		cells[0], _ = placeInHLL(sum, f.cells.Len())
		visit(key, cells)
	}
}

// Trace shows what adding a key would do.
func (f *HLL) Trace(key []byte) Trace {
	batch := Keys(string(key))
	sum := batch.Sums(f.design.Seed)[0]
	register, rank := placeInHLL(sum, f.cells.Len())
	held, digits := f.cells.Get(register), fmt.Sprintf("%064b", sum)
	indexBits := bits.TrailingZeros64(f.cells.Len())
	trace := Trace{
		Hashing: []string{
			sumStep(f.design, batch),
			fmt.Sprintf("its first %d bits, %s, pick register %d", indexBits, digits[:indexBits], register),
			fmt.Sprintf("the rest, %s..., has its first 1 in place %d: that is the rank", digits[indexBits:][:12], rank),
		},
		Probes: []Probe{{Step: fmt.Sprintf("rank %d", rank), Cell: register, Value: held, Matches: held >= rank}},
		Reason: fmt.Sprintf("register %d holds %d, so adding this key would change nothing", register, held),
	}
	if held < rank {
		trace.Reason = fmt.Sprintf("adding this key would raise register %d from %d to %d", register, held, rank)
	}
	return trace
}

var hllKind = &Kind{
	Name:    "hll",
	Summary: "HyperLogLog: counts distinct keys in a few KB",
	About: "Each register remembers the longest run of zeros in the hashes sent to it. From " +
		"those, estimate counts distinct keys to about 1.04/sqrt(registers), however many " +
		"there are. Most keys leave no trace, so it cannot test membership.",
	Lacking: "it keeps only the rarest hash of each register, so most keys leave no trace",
	Example: []string{"new visitors hll", "add @random:1e5", "estimate"},
	Cell:    "register",
	Sizing:  []string{"n"},
	Own: []Setting{
		{Name: "registers", Summary: "number of registers", Min: 16, Max: 1 << 18, Whole: true, Power: true, Default: 1 << 14},
	},
	Theory: Theory{
		Fill:  func(d *Design, h History) float64 { return theory.Fill(d.M, h.Added) },
		Error: func(d *Design, h History) float64 { return theory.HLLErrorAt(d.M, float64(h.Added)) },
	},

	sample: (*HLL)(nil),
	solve: func(d *Design) error {
		d.M = uint64(d.Own["registers"])
		return nil
	},
	bytes: func(d *Design, _ uint64) uint64 { return packedBytes(d.M, rankBits) },
	build: func(d *Design) Filter { return &HLL{newTable(d, newArray(d.M, rankBits))} },
}
