package engine_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"bloomlab/engine"
)

// failer is what tests, benchmarks and property tests have in common.
type failer interface {
	Helper()
	Fatal(...any)
}

func mustNew(t failer, spec engine.Spec) engine.Filter {
	t.Helper()
	f, err := engine.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func mustAdd(t failer, f engine.Filter, keys *engine.Batch) {
	if _, err := f.Add(keys); err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func inBatches(keys [][]byte, size int, work func(*engine.Batch)) {
	var batch engine.Batch
	for part := range slices.Chunk(keys, size) {
		batch.Reset(part)
		work(&batch)
	}
}

// manyKeys returns n distinct keys of 16 bytes that lie end to end in memory.
func manyKeys(prefix byte, n int) [][]byte {
	text, keys := make([]byte, 0, 16*n), make([][]byte, n)
	for i := range keys {
		text = fmt.Appendf(text, "%c%015d", prefix, i)
		keys[i] = text[16*i:]
	}
	return keys
}

func addAll(t failer, f engine.Filter, keys [][]byte) engine.Filter {
	inBatches(keys, engine.BatchSize, func(batch *engine.Batch) { mustAdd(t, f, batch) })
	if err := engine.Finish(f); err != nil {
		t.Fatal(err)
	}
	return f
}

func positives(f engine.Filter, keys [][]byte) (count int) {
	inBatches(keys, engine.BatchSize, func(batch *engine.Batch) { count += len(f.(engine.Checker).Check(batch)) })
	return count
}

func sameCells(a, b engine.Filter) bool {
	if set, ok := a.(*engine.Exact); ok {
		for keys := range set.Members() {
			if !slices.Equal(set.Count(keys), b.(*engine.Exact).Count(keys)) {
				return false
			}
		}
		return set.Len() == b.(*engine.Exact).Len()
	}
	return slices.EqualFunc(a.Arrays(), b.Arrays(), func(a, b *engine.Array) bool {
		return a.Len() == b.Len() && a.Width() == b.Width() && a.Differing(b) == 0
	})
}

func saved(t failer, f engine.Filter) []byte {
	var file bytes.Buffer
	if err := engine.Save(&file, f); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func load(file []byte) (engine.Filter, error) {
	return engine.Load(bytes.NewReader(file), int64(len(file)), 1<<30)
}

// reloaded sends a filter through a file, or through Clone if it has no saved form.
func reloaded(t failer, f engine.Filter) engine.Filter {
	again, err := engine.Clone(f)
	if engine.Savable(f) == nil {
		again, err = load(saved(t, f))
	}
	if err != nil {
		t.Fatal(err)
	}
	return again
}

// plausible allows 4.5 standard deviations, which chance passes once in 150,000 tries.
func plausible(hits, probes int, rate float64) bool {
	expected := rate * float64(probes)
	return math.Abs(float64(hits)-expected) <= 4.5*math.Sqrt(expected*(1-rate))+1
}

// sized is a spec for n keys, at a rate if the kind takes one.
func sized(kind *engine.Kind, n uint64, fpr float64) engine.Spec {
	spec := engine.Spec{Kind: kind.Name, N: n}
	if kind.Takes("fpr") {
		spec.FPR = fpr
	} else if kind.Takes("m") {
		spec.M = 10 * n
	}
	return spec
}

func eachKind(t *testing.T, has func(*engine.Kind) bool, test func(*testing.T, *engine.Kind)) {
	for _, kind := range engine.Kinds {
		if has(kind) {
			t.Run(kind.Name, func(t *testing.T) { test(t, kind) })
		}
	}
}

var (
	every  = engine.Can[engine.Filter]
	checks = engine.Can[engine.Checker]
)

// takesMore is false for a kind that is built from all its keys at once.
func takesMore(kind *engine.Kind) bool { return !engine.Can[engine.Finisher](kind) }

func long(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds large filters, or many")
	}
}
