package experiments

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A histogram counts values below m, or pairs of them, in nearly equal bins.
type histogram struct {
	m, bins, across uint64
	byRemainder     bool
	counts          []float64
	total           float64
}

// histograms look at the same values in two ways, because a weak hash may
// show in its high digits or in its low ones.
type histograms []*histogram

const (
	coarse = iota // a bin is a stretch of values
	fine          // a bin is a remainder
)

func newHistograms(m, bins uint64, dimensions int) (both histograms) {
	for _, byRemainder := range []bool{coarse: false, fine: true} {
		h := &histogram{m: m, bins: min(m, bins), across: 1, byRemainder: byRemainder}
		if dimensions == 2 {
			h.across = h.bins
		}
		h.counts = make([]float64, h.bins*h.across)
		both = append(both, h)
	}
	return both
}

func (hs histograms) count(x, y uint64) {
	for _, h := range hs {
		h.counts[h.bin(x, h.bins)*h.across+h.bin(y, h.across)]++
		h.total++
	}
}

// test returns the worst score.
func (hs histograms) test() (worst Number, fails bool) {
	worst = Unknown
	for _, h := range hs {
		if score, bad := h.test(); !(score < worst) {
			worst, fails = score, bad
		}
	}
	return worst, fails
}

func (h *histogram) bin(value, bins uint64) uint64 {
	if h.byRemainder {
		return value % bins
	}
	return value * bins / h.m
}

// share allows for bins that cover one value more than others.
func (h *histogram) share(bin, bins uint64) float64 {
	values := (h.m - bin + bins - 1) / bins
	if !h.byRemainder {
		values = ((bin+1)*h.m+bins-1)/bins - (bin*h.m+bins-1)/bins
	}
	return float64(values) / float64(h.m)
}

func (h *histogram) expected(bin uint64) float64 {
	return h.total * h.share(bin/h.across, h.bins) * h.share(bin%h.across, h.across)
}

// test returns chi-squared over its degrees of freedom, and whether chance
// would give so much less than once in 10,000 tests.
func (h *histogram) test() (score Number, fails bool) {
	if len(h.counts) == 1 {
		return Unknown, false
	}
	sum := 0.0
	for bin, count := range h.counts {
		expected := h.expected(uint64(bin))
		sum += (count - expected) * (count - expected) / expected
	}
	freedom := float64(len(h.counts) - 1)
	return Number(sum / freedom), distuv.ChiSquared{K: freedom}.Survival(sum) < 1e-4
}

func (h *histogram) ratios() [][]float64 { return h.grid(h.bins, h.across) }

// folded lays a histogram of single values out as a square, column by column.
func (h *histogram) folded() [][]float64 {
	side := uint64(math.Sqrt(float64(h.bins)))
	return h.grid(side, side)
}

func (h *histogram) grid(columns, rows uint64) [][]float64 {
	grid := make([][]float64, columns)
	for bin := range columns * rows {
		grid[bin/rows] = append(grid[bin/rows], h.counts[bin]/h.expected(bin))
	}
	return grid
}
