package engine_test

import (
	"os"
	"testing"

	"bloomlab/engine"
)

func TestAnIntersectionGivesAnUpperBound(t *testing.T) {
	eachKind(t, func(k *engine.Kind) bool { return engine.Can[engine.Intersecter](k) && savable(k) }, func(t *testing.T, kind *engine.Kind) {
		a := addAll(t, mustNew(t, sized(kind, 1000, 0.01)), memberKeys[:1000])
		b := addAll(t, mustNew(t, sized(kind, 1000, 0.01)), memberKeys[900:1900])
		if err := a.(engine.Intersecter).Intersect(b); err != nil {
			t.Fatal(err)
		}
		if err := b.(engine.Merger).Union(a); err != nil || !b.Estimate().AtMost {
			t.Errorf("a union forgets it: %v", err)
		}
		for _, f := range []engine.Filter{a, reloaded(t, a)} {
			if low, high := f.Estimate().Interval(); low != 0 || high < 100 || high > 1000 {
				t.Errorf("100 keys give %g to %g", low, high)
			}
		}
	})
}

func TestIntervalsHoldAfterDeletes(t *testing.T) {
	for _, width := range []float64{2, 8} {
		held, bounds := 0, 0
		for seed := range uint32(400) {
			f := addAll(t, mustNew(t, engine.Spec{Kind: "counting", M: 9600, K: 7, Seed: seed, Own: engine.Own{"width": width}}), memberKeys[:1000])
			inBatches(memberKeys[:900], engine.BatchSize, func(keys *engine.Batch) { f.(engine.Deleter).Delete(keys) })
			if low, high := f.Estimate().Interval(); low <= 100 && 100 <= high {
				held++
			}
			if f.Estimate().AtMost {
				bounds++
			}
		}
		if stuck := width == 2; held < 360 || stuck && bounds != 400 || !stuck && bounds != 0 {
			t.Errorf("width %g: of 400, %d hold and %d are bounds", width, held, bounds)
		}
	}
}

// This file must never be rewritten either.
func TestAKeptFileOfFormat2(t *testing.T) {
	file, err := os.ReadFile("testdata/stuck-2.bloom")
	if err != nil {
		t.Fatal(err)
	}
	f, err := load(file)
	if err != nil || file[len(engine.Magic)] != 2 || !f.Estimate().AtMost || !engine.Contains(f.(engine.Checker), "100") {
		t.Errorf("%v, %v", f, err)
	}
}

// A filter that is far larger than the cache fetches its cells ahead.
func TestAHugeFilterSetsAndFindsItsCells(t *testing.T) {
	for _, spec := range []engine.Spec{{M: 1 << 28, K: 3}, {Kind: "counting", M: 1 << 26, K: 3}} {
		f := addAll(t, mustNew(t, spec), memberKeys[:2000])
		if found := positives(f, memberKeys[:4000]); found != 2000 {
			t.Errorf("%s finds %d of 2000 keys", f.Design().Kind, found)
		}
	}
}

func TestAnExactTieTakesFewerHashes(t *testing.T) {
	// With m=3, one key gives 1/3 for k=1 and for k=2.
	for _, spec := range []engine.Spec{{N: 1, FPR: 0.36}, {N: 1, M: 3}, {N: 1, FPR: 1.0 / 3}} {
		if d, err := engine.Solve(spec); err != nil || d.M != 3 || d.K != 1 {
			t.Errorf("%+v gives %+v, %v", spec, d, err)
		}
	}
}
