package plots

import "testing"

func TestAnIntervalMissesOnlyIfItIsClearOfTheMargin(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		misses    bool
	}{{1.7, 1.75, true}, {1.85, 1.9, false}, {1.95, 2.05, false}, {2.1, 2.15, false}, {2.15, 2.3, false}, {2.25, 2.3, true}} {
		series := Series{
			Points:   []Point{{X: 1, Y: (c.low + c.high) / 2, Low: c.low, High: c.high}},
			Expected: []Expectation{{X: 1, Y: 2, Low: 1.8, High: 2.2}},
		}
		if got := series.ratios()[0].misses(); got != c.misses {
			t.Errorf("%g to %g, beside a theory of 1.8 to 2.2: misses is %v", c.low, c.high, got)
		}
	}
}
