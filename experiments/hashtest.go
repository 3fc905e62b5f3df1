package experiments

import (
	"context"
	"fmt"
	"math"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"bloomlab/engine"
)

// A HashReport is how one hash did on one source of keys. Uniformity and
// dependence are chi-squared over its degrees of freedom: about 1 is right.
type HashReport struct {
	Hash       string `json:"hash"`
	K          int    `json:"k"`
	N          uint64 `json:"n"` // keys in each filter whose rate was measured
	Uniformity Number `json:"uniformity"`
	Uneven     bool   `json:"uneven"`
	Dependence Number `json:"dependence"`
	Dependent  bool   `json:"dependent"`
	Measured   Number `json:"measured"`
	Low        Number `json:"low"`
	High       Number `json:"high"`
	Theory     Number `json:"theory"`
	Departs    bool   `json:"departs"`
	Speed      Number `json:"ns"` // for all k positions of a key

	// Pairs has observed over expected counts for two values of each key: its
	// first two gaps between positions or, if k < 3, its first two positions.
	Pairs [][]float64 `json:"-"`
}

const (
	hashTestKeys = 100_000
	gridSide     = 32
	spreadBins   = 1024
)

// TestHash hashes the pool's keys into m cells, and then measures real
// filters that are about half full.
func TestHash(ctx context.Context, hash string, m uint64, k int, keys *Pool, r Resources) (HashReport, error) {
	design, err := engine.Solve(engine.Spec{M: m, K: k, Hash: hash})
	if err != nil {
		return HashReport{}, err
	}
	if err := design.Buildable(); err != nil {
		return HashReport{}, err
	}
	report := HashReport{Hash: design.Hash, K: design.K, N: uint64(max(1, float64(m)*math.Ln2/float64(design.K)))}
	if keys.list != nil {
		const fewest = 200
		if keys.list.Len() < fewest {
			return report, fmt.Errorf("keys=%s has only %d distinct keys; a test needs at least %d", keys.Name, keys.list.Len(), fewest)
		}
		report.N = min(report.N, keys.list.Len()/2)
	}
	if err := report.examine(ctx, design, keys, r); err != nil {
		return report, err
	}

	one := func(name string, value Value) Axis { return Axis{name, []Value{value}} }
	plan := Plan{
		Kinds: []*engine.Kind{design.Of()}, Pools: map[string]*Pool{keys.Name: keys},
		Metric: Metrics[0], Trials: AutoTrials, Precision: 2 * DefaultPrecision,
		Axes: []Axis{
			one("hash", Value{Name: hash}), one("keys", Value{Name: keys.Name}), one("m", Value{Number: float64(m)}),
			one("k", Value{Number: float64(design.K)}), one("n", Value{Number: float64(report.N)}),
		},
	}
	sweep, err := plan.Run(ctx, r)
	if err != nil {
		return report, err
	}
	point := sweep.Points[0]
	report.Measured, report.Low, report.High = point.Measured, point.Low, point.High
	report.Theory, report.Departs = point.Theory, point.Departs
	return report, nil
}

func (report *HashReport) examine(ctx context.Context, d *engine.Design, pool *Pool, r Resources) error {
	keys := pool.draw(r.Seed, 0).members
	s := &subject{quota: min(hashTestKeys, keys.Len())}
	// Chi-squared wants about ten keys in a bin.
	side := min(gridSide, uint64(math.Sqrt(float64(s.quota)/10)))
	spread := newHistogram(d.M, min(spreadBins, s.quota/10), 1)
	pairs, gaps := newHistogram(d.M, side, 2), newHistogram(d.M, side, 2)

	hasher, k := d.Family().Hasher(d.M, d.K, 0), d.K
	gap := func(from, to uint64) uint64 { return (to + d.M - from) % d.M }
	bench := workbench{meter: new(Meter)}
	var spent time.Duration
	err := bench.feed(ctx, keys, []*subject{s}, func(_ *subject, batch *engine.Batch) error {
		start := time.Now()
		positions := hasher.Positions(batch, batch.All())
		spent += time.Since(start)
		for key := range batch.Len() {
			own := positions[key*k : (key+1)*k]
			spread.count(own[key%k], 0) // one position a key, so that the counts are independent
			if k >= 2 {
				pairs.count(own[0], own[1])
			}
			if k >= 3 {
				gaps.count(gap(own[0], own[1]), gap(own[1], own[2]))
			}
		}
		_, err := d.Family().Accepts(batch)
		return err
	})
	report.Speed = Number(float64(spent) / float64(s.quota))
	report.Uniformity, report.Uneven = spread.test()
	report.Dependence = Unknown
	if k == 1 {
		report.Pairs = spread.folded()
	}
	for _, h := range []*histogram{pairs, gaps}[:min(2, k-1)] {
		if score, fails := h.test(); !(score < report.Dependence) {
			report.Dependence, report.Dependent = score, fails
		}
		report.Pairs = h.ratios()
	}
	return err
}

// A histogram counts values below m, or pairs of them, in nearly equal bins.
type histogram struct {
	m, bins, across uint64
	counts          []float64
	total           float64
}

func newHistogram(m, bins uint64, dimensions int) *histogram {
	h := &histogram{m: m, bins: min(m, bins), across: 1}
	if dimensions == 2 {
		h.across = h.bins
	}
	h.counts = make([]float64, h.bins*h.across)
	return h
}

func (h *histogram) count(x, y uint64) {
	h.counts[x*h.bins/h.m*h.across+y*h.across/h.m]++
	h.total++
}

// expected allows for bins that cover one value more than others.
func (h *histogram) expected(bin uint64) float64 {
	share := func(i, bins uint64) float64 {
		start := func(i uint64) uint64 { return (i*h.m + bins - 1) / bins }
		return float64(start(i+1)-start(i)) / float64(h.m)
	}
	return h.total * share(bin/h.across, h.bins) * share(bin%h.across, h.across)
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
