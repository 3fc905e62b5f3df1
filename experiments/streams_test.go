package experiments

import (
	"math"
	"testing"
)

func TestZipfSumAgreesWithItsTerms(t *testing.T) {
	for _, skew := range []float64{0, 0.5, 1, 1.1, 2.2, 8} {
		want := 0.0
		for r := range 20_000 {
			want += math.Pow(float64(r+1), -skew)
		}
		if got := zipfSum(20_000, skew); math.Abs(got/want-1) > 1e-7 {
			t.Errorf("skew %g: %g, want %g", skew, got, want)
		}
	}
}

func TestSkewedLeaksAreLopsidedYetDoNotDepart(t *testing.T) {
	long(t)
	const seeds = 300
	held, departed := 0, 0
	for seed := range uint64(seeds) {
		s := run(t, "classic n=100 fpr=0.01 skew=1.1 probes=2000 trials=20 y=leak", resources(seed, 1))
		held, departed = held+s.Holding, departed+len(s.Departs)
	}
	if held < 0.93*seeds || departed > 1 {
		t.Errorf("of %d sweeps, %d intervals hold the rate and %d depart", seeds, held, departed)
	}
	// The most wanted of these keys takes 17% of the requests, and 1 filter in 100 passes it.
	p := run(t, "classic n=100 fpr=0.01 skew=1.1 probes=2000 trials=2000 y=leak", resources(1, 2)).Points[0]
	if *p.Median > 0.7*p.Theory || *p.P95 < 2*p.Theory || *p.Worst < 0.17 || p.Departs {
		t.Errorf("%+v: %v, %v, %v", p, *p.Median, *p.P95, *p.Worst)
	}
}

func TestASkewedStreamStaysUnderTheBound(t *testing.T) {
	points := run(t, "countmin width=64 depth=3 n=2000 skew=0,1.2 update=1,2 y=excess", resources(1, 2)).Points
	even, skewed, careful := points[0], points[1], points[2]
	if even.Departs || !even.Theory.Known() || skewed.Theory.Known() || careful.Theory.Known() ||
		!(skewed.High < even.Low && careful.High < even.Low && even.High < even.Bound) {
		t.Errorf("%+v\n%+v\n%+v", even, skewed, careful)
	}
}
