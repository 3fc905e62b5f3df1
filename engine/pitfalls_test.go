package engine_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"bloomlab/engine"
	"bloomlab/engine/hashing"
)

// Each test here is a fault that other filter libraries have shipped. Those
// that need the workbench are in repl/testdata/pitfalls.txtar.

func takesM(k *engine.Kind) bool { return k.Takes("m") && checks(k) }

func TestPositionsSpreadPast32Bits(t *testing.T) {
	const m, stretches = 1 << 33, 8
	for _, family := range hashing.Families {
		if family.Name == "sum" || family.Reach != 0 {
			continue // one is meant to be bad, and the other is refused
		}
		var counts [stretches]int
		h, keys := family.Hasher(m, 3, 0), new(engine.Batch)
		keys.Reset(memberKeys[:4000])
		for _, position := range h.Positions(keys, keys.All()) {
			counts[position/(m/stretches)]++
		}
		for _, count := range counts {
			if !plausible(count, 12000, 1.0/stretches) {
				t.Errorf("%s: %v", family.Name, counts)
			}
		}
	}
}

func TestAwkwardKeysAreOrdinary(t *testing.T) {
	long := strings.Repeat("x", 300)
	eachKind(t, takesM, func(t *testing.T, kind *engine.Kind) {
		design, _ := engine.Solve(sized(kind, 50, 0.1))
		for name, key := range map[string]func(trial int) string{
			"empty":     func(int) string { return "" },
			"one byte":  func(trial int) string { return string([]byte{byte(trial)}) },
			"last byte": func(trial int) string { return long + string([]byte{byte(100 + trial%100)}) },
		} {
			// With seed 0, murmur3 gives the empty key the hash 0.
			const trials = 2000
			hits, expected := 0, 0.0
			for trial := range trials {
				f := design.Build().(engine.Checker)
				for i := range 40 {
					mustAdd(t, f, engine.Keys(fmt.Sprint(trial, "/", i)))
				}
				mustAdd(t, f, engine.Keys(long+"a"))
				if expected += f.Predicted() / trials; engine.Contains(f, key(trial)) {
					hits++
				}
			}
			// One key's positions may coincide, which a mean over keys allows for.
			if float64(hits) > 2*expected*trials+20 {
				t.Errorf("%s: %d hits in %d, at a rate of %.3g", name, hits, trials, expected)
			}
		}
	})
}

func TestSeedEqualToTheKeysLength(t *testing.T) {
	short := func(keys [][]byte) (cut [][]byte) {
		for _, key := range keys {
			cut = append(cut, append([]byte{key[0]}, key[9:]...))
		}
		return cut
	}
	added, absent := short(memberKeys), short(absentKeys)
	eachKind(t, every, func(t *testing.T, kind *engine.Kind) {
		for _, hash := range []string{"murmur3", "double", "enhanced"} {
			spec := sized(kind, members, 0.001)
			if spec.Seed, spec.Hash = 8, hash; hash != "murmur3" && !kind.AnyHash {
				continue
			}
			f := addAll(t, mustNew(t, spec), added)
			if e := f.Estimate(); math.Abs(e.Keys-members) > 4.5*e.Error {
				t.Errorf("%s: %+v", hash, e)
			}
			if checker, ok := f.(engine.Checker); ok && !plausible(positives(f, absent), len(absent), checker.Predicted()) {
				t.Errorf("%s: %d hits at a predicted %g", hash, positives(f, absent), checker.Predicted())
			}
		}
	})
}

func TestAFullCuckooFilterLosesNothing(t *testing.T) {
	for _, bucket := range []float64{1, 2, 4, 8} {
		for _, buckets := range []float64{1, 3, 250} {
			f := mustNew(t, engine.Spec{Kind: "cuckoo", M: uint64(bucket * buckets), Own: engine.Own{"bucket": bucket, "fingerprint": 13}})
			keys := new(engine.Batch)
			keys.Reset(memberKeys)
			added, err := f.Add(keys)
			if !errors.Is(err, engine.ErrFull) || positives(f, memberKeys[:added]) != added {
				t.Errorf("%g buckets of %g: %v after %d keys", buckets, bucket, err, added)
			}
			if !sameCells(f, addAll(t, f.Design().Build(), memberKeys[:added])) {
				t.Errorf("%g buckets of %g: the failed add moved something", buckets, bucket)
			}
		}
	}
	f := mustNew(t, engine.Spec{Kind: "cuckoo", N: 1000})
	if added, err := f.Add(engine.Keys(strings.Fields(strings.Repeat("ant ", 9))...)); added != 8 || !errors.Is(err, engine.ErrCopies) {
		t.Errorf("%d copies, %v", added, err)
	}
}

func TestCuckooTwinsSurviveEachOther(t *testing.T) {
	f, _ := engine.NewCuckoo(engine.Spec{M: 16, Own: engine.Own{"fingerprint": 4}})
	mustAdd(t, f, engine.Keys("ant"))
	absent := new(engine.Batch)
	absent.Reset(absentKeys[:1000])
	twin := string(absentKeys[f.Check(absent)[0]])
	mustAdd(t, f, engine.Keys(twin))
	if f.Delete(engine.Keys("ant")); !engine.Contains(f, twin) {
		t.Error("the twin is lost")
	}
	if f.Delete(engine.Keys(twin)); engine.Contains(f, twin) {
		t.Error("a fingerprint is left over")
	}
}

func TestAFullFilterGivesALowerBound(t *testing.T) {
	eachKind(t, func(k *engine.Kind) bool { return takesM(k) && !engine.Can[engine.Evicter](k) }, func(t *testing.T, kind *engine.Kind) {
		for _, m := range []uint64{1, 2, 64} {
			e := addAll(t, mustNew(t, engine.Spec{Kind: kind.Name, M: m}), memberKeys).Estimate()
			if !e.AtLeast || !(e.Keys >= 1 && e.Keys < members) {
				t.Errorf("m=%d: %+v", m, e)
			}
		}
	})
}

func TestScalableStaysUnderItsTarget(t *testing.T) {
	for _, own := range []engine.Own{nil, {"growth": 4, "tighten": 0.5}} {
		f := addAll(t, mustNew(t, engine.Spec{Kind: "scalable", N: 400, FPR: 0.01, Own: own}), absentKeys)
		if expected := f.Design().RateAt(400_000); expected > 0.01 || positives(f, absentKeys) != len(absentKeys) {
			t.Errorf("%v: an expected rate of %g, or lost keys", own, expected)
		}
		if rate := f.(engine.Checker).Predicted(); own == nil && rate > 0.01 || !plausible(positives(f, memberKeys), members, rate) {
			t.Errorf("%v: %d hits at a predicted %g", own, positives(f, memberKeys), rate)
		}
	}
}

func TestGrowthStopsAtItsLimit(t *testing.T) {
	eachKind(t, engine.Can[engine.Grower], func(t *testing.T, kind *engine.Kind) {
		f, keys := mustNew(t, sized(kind, 100, 0.01)).(engine.Grower), new(engine.Batch)
		f.Limit(10_000)
		added, err := 0, error(nil)
		for more := 0; err == nil; added += more {
			keys.Reset(memberKeys[added:][:64])
			more, err = f.Add(keys)
		}
		if !errors.Is(err, engine.ErrMemory) || f.Bytes() > 10_000 || added == 0 || positives(f, memberKeys[:added]) != added {
			t.Errorf("%d keys in %d bytes: %v", added, f.Bytes(), err)
		}
	})
}
