package engine_test

import (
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

var _ testing.TB
