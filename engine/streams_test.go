package engine_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"bloomlab/engine"
)

func TestCountMinNeverUndercounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		own := engine.Own{"width": float64(rapid.IntRange(1, 9).Draw(t, "width")), "depth": float64(rapid.IntRange(1, 4).Draw(t, "depth"))}
		spec, copies := engine.Spec{Kind: "countmin", Own: own}, map[string]uint64{}
		plain, careful := mustNew(t, spec).(*engine.CountMin), mustNew(t, spec.With("update", 2)).(*engine.CountMin)
		total := uint64(0)
		for _, keys := range rapid.SliceOf(someKeys).Draw(t, "streams") {
			mustAdd(t, plain, engine.Keys(keys...))
			part := careful.Design().Build()
			if mustAdd(t, part, engine.Keys(keys...)); careful.Union(part) != nil {
				t.Fatal("they do not merge")
			}
			for _, key := range keys {
				copies[key]++
				total++
			}
		}
		for key, want := range copies {
			low, high := careful.Count(engine.Keys(key))[0].Times, plain.Count(engine.Keys(key))[0].Times
			if low < want || high < low || careful.Total() != total || reloaded(t, careful).(*engine.CountMin).Total() != total {
				t.Fatalf("%q came %d times, and counts %d and %d", key, want, low, high)
			}
		}
	})
}

func TestCountMinIsSizedAndErrsAsTheorySays(t *testing.T) {
	d, err := engine.Solve(engine.Spec{Kind: "countmin", Own: engine.Own{"epsilon": 0.001, "confidence": 0.99}})
	if err != nil || d.Own["width"] != 2719 || d.K != 5 {
		t.Fatalf("%+v, %v", d, err)
	}
	excess := 0.0
	inBatches(memberKeys, members, func(keys *engine.Batch) {
		for _, count := range addAll(t, d.Build(), memberKeys).(engine.Counter).Count(keys) {
			excess += float64(count.Times-1) / members / members
		}
	})
	if want := d.Predict(d.KindInfo().Theory.Excess, engine.History{Added: members}); math.Abs(excess/want-1) > 0.02 {
		t.Errorf("the mean excess is %g, and theory says %g", excess, want)
	}
}

func TestFuseBuildsForAnyNumberOfKeys(t *testing.T) {
	long(t)
	for n := 0; n <= members; n += 1 + n/60 {
		f := mustNew(t, engine.Spec{Kind: "fuse", Seed: uint32(n), Own: engine.Own{"fingerprint": float64(1 + n%32)}})
		inBatches(memberKeys[:n], 100, func(keys *engine.Batch) { mustAdd(t, f, keys) })
		if n > 0 && (positives(f, memberKeys[:n]) != n || engine.Save(new(bytes.Buffer), f) == nil) {
			t.Fatalf("before Finish, %d keys are denied or can be lost", n)
		}
		addAll(t, f, memberKeys[:n/2]) // repeats
		if found := positives(reloaded(t, f), memberKeys[:max(1, n)]); found != n || f.Estimate().Keys != float64(n) {
			t.Fatalf("%d of %d keys are found", found, n)
		}
	}
}

func TestAMillionKeysTakeUnderNinePointOneBits(t *testing.T) {
	long(t)
	f := addAll(t, mustNew(t, engine.Spec{Kind: "fuse", Hash: "xxh3", Own: engine.Own{"fingerprint": 8}}), manyKeys('m', 1e6))
	if hits := positives(f, absentKeys); f.Bytes() >= 9.1e6/8 || !plausible(hits, len(absentKeys), 1.0/256) {
		t.Errorf("%d bytes, %d false positives", f.Bytes(), hits)
	}
}

func TestAWindowHoldsTheLastAddsAndKeepsItsRate(t *testing.T) {
	long(t)
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 20).Draw(t, "n")
		f := mustNew(t, engine.Spec{Kind: "window", N: uint64(n), Own: engine.Own{"generations": float64(rapid.IntRange(2, 7).Draw(t, "g"))}})
		var stream []string
		for _, keys := range rapid.SliceOf(someKeys).Draw(t, "batches") {
			mustAdd(t, f, engine.Keys(keys...))
			f, stream = reloaded(t, f), append(stream, keys...)
			last := stream[max(0, len(stream)-n):]
			if len(f.(engine.Checker).Check(engine.Keys(last...))) != len(last) || f.Design().RateAt(uint64(len(stream))) > 0.01 {
				t.Fatal(fmt.Sprint("it fails on ", last))
			}
		}
	})
	f := addAll(t, mustNew(t, engine.Spec{Kind: "window", N: 3000}), memberKeys)
	if old := positives(f, memberKeys[:members-4000]); !plausible(old, members-4000, f.(engine.Checker).Predicted()) {
		t.Errorf("%d old keys are still reported", old)
	}
}
