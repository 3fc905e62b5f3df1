package engine

import "bloomlab/engine/theory"

// Partitioned is a classic filter in which each hash has a slice of m/k bits
// to itself. Only the positions differ, and so the theory.
type Partitioned struct{ Classic }

// NewPartitioned makes an empty partitioned filter.
func NewPartitioned(spec Spec) (*Partitioned, error) {
	return newOf[*Partitioned]("partitioned", spec)
}

func buildPartitioned(d *Design) Filter {
	bits := newArray(d.M, 1)
	bits.Group, bits.GroupName = d.M/uint64(d.K), "slice"
	return &Partitioned{Classic{bloom{newTable(d, bits), d.family.Sliced(d.M, d.K, d.Seed)}}}
}

// Predicted is the product of the slices' fills.
func (f *Partitioned) Predicted() float64 {
	rate, slice := 1.0, f.cells.Group
	for start := uint64(0); start < f.cells.Len(); start += slice {
		rate *= float64(f.cells.Used(start, start+slice)) / float64(slice)
	}
	return rate
}

// Estimate counts the distinct keys from the share of bits that are set.
func (f *Partitioned) Estimate() Estimate {
	return f.distortion.qualify(slicedFill(f.design).estimate(f.used()))
}

func slicedFill(d *Design) fillModel {
	model := classicFill(d.M, d.K)
	model.keys = func(used float64) float64 { return theory.KeysFromSlices(d.M, d.K, used) }
	return model
}

func slicedFillAt(d *Design, h History) float64 { return theory.PartitionedFill(d.M, h.Added, d.K) }

var partitionedKind = &Kind{
	Name:    "partitioned",
	Summary: "classic, with a slice of the bits for each hash",
	About: "Each of the k hashes has m/k bits to itself, so a key always sets k different " +
		"bits and the rate has a simple exact formula. Large filters do as well as classic ones.",
	Lacking: "a bit does not say how many keys set it",
	Example: []string{"new demo partitioned m=30 k=3", "add ant bee cow", "show ant"},
	Cell:    "bit",
	Sizing:  []string{"n", "fpr", "m", "k", "bits"},
	AnyHash: true,
	Theory: Theory{
		Rate:     func(d *Design, h History) float64 { return theory.Partitioned(d.M, h.Added, d.K) },
		Spread:   func(d *Design, h History) float64 { return theory.PartitionedSpread(d.M, h.Added, d.K) },
		Textbook: func(d *Design, h History) float64 { return theory.Textbook(d.M, h.Added, d.K) },
		Fill:     slicedFillAt,
		Reads:    func(d *Design, h History) float64 { return theory.PartitionedReads(d.M, h.Added, d.K) },
		Error:    func(d *Design, h History) float64 { return slicedFill(d).relativeError(slicedFillAt(d, h), h.Added) },
	},

	sample: (*Partitioned)(nil),
	solve: sizer{
		rate: theory.Partitioned, cellBits: 1,
		unit: func(k int) uint64 { return uint64(k) }, unitName: "slice",
	}.solve,
	bytes: oneBitCells,
	build: buildPartitioned,
}
