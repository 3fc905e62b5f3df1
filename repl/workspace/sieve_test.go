package workspace

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"bloomlab/engine"
)

func TestASieveKnowsWhatItDrops(t *testing.T) {
	const distinct = 20_000
	var keys []string
	for i := range distinct {
		keys = append(keys, strconv.Itoa(i), strconv.Itoa(i))
	}
	for _, kind := range []string{"classic", "counting", "blocked", "partitioned", "cuckoo", "scalable", "window"} {
		spec := engine.Spec{Kind: kind, N: distinct, FPR: 0.1}
		if info := engine.FindKind(kind); info.Grows || info.Forgets {
			spec.N /= 10
		}
		design, err := engine.Solve(spec)
		if err != nil {
			t.Fatal(err)
		}
		f := Empty("seen", design, TruthOn)
		New(1 << 30).Put(f)
		sieve, printed := f.Sifting(), map[string]bool{}
		for some := range slices.Chunk(keys, engine.BatchSize) {
			kept, _, err := sieve.Add(engine.Keys(some...))
			if err != nil {
				t.Fatal(err)
			}
			for _, key := range kept {
				printed[string(key)] = true
			}
		}
		dropped := uint64(distinct - len(printed))
		if sieve.Kept != uint64(len(printed)) || *sieve.Dropped() != dropped {
			t.Errorf("%s kept %d of %d, and counts %d dropped of %d", kind, sieve.Kept, len(printed), *sieve.Dropped(), dropped)
		}
		if likely, _ := sieve.LikelyDropped(); math.Abs(likely-float64(dropped)) > 4*math.Sqrt(likely) {
			t.Errorf("%s dropped %d keys, and thinks %.0f likely", kind, dropped, likely)
		}
	}
}
