package engine_test

import (
	"flag"
	"testing"

	"bloomlab/engine"
	"bloomlab/engine/hashing"
)

var benchHash = flag.String("hash", "murmur3", "the hash that benchmarks use")

// BenchmarkKinds reports the time per key, hashing included.
func BenchmarkKinds(b *testing.B) {
	const n = 1_000_000
	members, absent := manyKeys('m', n), manyKeys('a', n)
	for _, kind := range engine.Kinds {
		var f engine.Filter
		timed := func(name string, keys [][]byte, prepare func(), work func(*engine.Batch)) {
			b.Run(kind.Name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					prepare()
					inBatches(keys, engine.BatchSize, work)
					engine.Finish(f)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/n, "ns/key")
			})
		}
		add := func(keys *engine.Batch) { mustAdd(b, f, keys) }
		renew := func() { f = mustNew(b, engine.Spec{Kind: kind.Name, N: n, Hash: *benchHash}) }
		timed("add", members, renew, add)
		renew()
		addAll(b, f, members)
		if checker, ok := f.(engine.Checker); ok {
			check := func(keys *engine.Batch) { checker.Check(keys) }
			timed("hit", members, func() {}, check)
			timed("miss", absent, func() {}, check)
		}
	}
}

// BenchmarkHash is the floor under every other figure.
func BenchmarkHash(b *testing.B) {
	keys := manyKeys('m', engine.BatchSize)
	family, _ := hashing.Find(*benchHash)
	var batch engine.Batch
	for b.Loop() {
		batch.Reset(keys)
		batch.Digests(family, 0)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/engine.BatchSize, "ns/key")
}
