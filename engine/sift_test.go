package engine_test

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"bloomlab/engine"
)

func TestAddNewIsCheckThenAdd(t *testing.T) {
	var keys []string
	for i := range 500 {
		keys = append(keys, strconv.Itoa(i*i%157))
	}
	for _, kind := range engine.Kinds {
		if !engine.Can[engine.Checker](kind) || engine.Can[engine.Finisher](kind) {
			continue
		}
		spec := engine.Spec{Kind: kind.Name, N: 80}
		if !kind.KeepsKeys {
			spec.FPR = 0.2
		}
		if kind.Forgets {
			spec.N = 20
		}
		design, err := engine.Solve(spec)
		if err != nil {
			t.Fatal(err)
		}
		quick, slow := design.Build().(engine.Checker), design.Build().(engine.Checker)
		var want []int
		for i, key := range keys {
			if !engine.Contains(slow, key) {
				_, _ = slow.Add(engine.Keys(key)) // a failure would show below
				want = append(want, i)
			}
		}
		batch := engine.Keys(keys...)
		got, _, err := engine.AddNew(quick, batch, slices.Clone(batch.All()))
		same := slices.EqualFunc(quick.Arrays(), slow.Arrays(), func(a, b *engine.Array) bool { return bytes.Equal(a.Packed(), b.Packed()) })
		if err != nil || !slices.Equal(got, want) || !same {
			t.Errorf("%s added %v, not %v (%v); the same cells: %v", kind.Name, got, want, err, same)
		}
	}
}
