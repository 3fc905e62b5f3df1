package main

import (
	"iter"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/AndreasBriese/bbloom"
	"github.com/axiomhq/hyperloglog"
	"github.com/bits-and-blooms/bloom/v3"
	panmari "github.com/panmari/cuckoofilter"
	seiflotfy "github.com/seiflotfy/cuckoofilter"
	boom "github.com/tylertreat/BoomFilters"

	"bloomlab/engine"
	"bloomlab/wordlists"
)

// A contestant is an empty filter. One that only counts has no check.
type contestant struct {
	add      func(keys [][]byte)
	check    func(keys [][]byte) (positives int)
	estimate func() float64
}

// keySource yields count keys from number first on, a chunk at a time.
type keySource func(first, count uint64) iter.Seq[[][]byte]

func keysOf(sequence wordlists.Sequence) keySource {
	return func(first, count uint64) iter.Seq[[][]byte] {
		return func(yield func([][]byte) bool) {
			const size = 2 * engine.BatchSize
			var chunk wordlists.Chunk
			for done := uint64(0); done < count; done += size {
				if sequence.Fill(&chunk, first+done, int(min(size, count-done))); !yield(chunk.Keys) {
					return
				}
			}
		}
	}
}

var randomKeys = keysOf(wordlists.Random(1))

func builtinKeys(name string) keySource {
	return keysOf(wordlists.Source{Name: name}.Builtin().Sequence(1))
}

func filterRaces(shrink uint64) []race {
	n, huge, fpr := 1e6/shrink, 1e8/shrink/shrink, 0.01
	lookups := func(add, hit, miss float64) []job { return []job{{" add", add}, {" hit", hit}, {" miss", miss}} }
	classic := func(name string, n uint64, keys keySource, batch int, jobs []job) race {
		return race{
			name: name, peer: bitsAndBlooms, jobs: jobs, long: n == huge,
			ours: timed(n, keys, ours(engine.Spec{N: n, FPR: fpr}, batch)),
			theirs: timed(n, keys, func() contestant {
				f := bloom.NewWithEstimates(uint(n), fpr)
				return oneByOne(func(key []byte) { f.Add(key) }, f.Test)
			}),
		}
	}
	versus := func(name, peer string, n uint64, spec engine.Spec, jobs []job, theirs func() contestant) race {
		return race{name: name, peer: peer, jobs: jobs, ours: timed(n, randomKeys, ours(spec, engine.BatchSize)),
			theirs: timed(n, randomKeys, theirs)}
	}
	boomed := func(spec engine.Spec, build func() boom.Filter) race {
		return versus(spec.Kind, "BoomFilters", n, spec, lookups(2.5, 2.5, 2.5), func() contestant {
			f := build()
			return oneByOne(func(key []byte) { f.Add(key) }, f.Test)
		})
	}
	// Both cuckoo peers round up to a power of two, so the keys are chosen to
	// fill one to 90%.
	slots := uint64(1) << math.Ilogb(float64(2*n))
	nested := slots * 9 / 10
	cuckoo := func(fingerprint float64) engine.Spec {
		return engine.Spec{Kind: "cuckoo", M: slots, Own: engine.Own{"fingerprint": fingerprint}}
	}

	return []race{
		classic("classic n=1e6", n, randomKeys, engine.BatchSize, lookups(2.5, 2, 4)),
		classic("classic n=1e8", huge, randomKeys, engine.BatchSize, lookups(2.5, 2, 4)),
		boomed(engine.Spec{Kind: "counting", N: n, FPR: fpr}, func() boom.Filter { return boom.NewCountingBloomFilter(uint(n), 4, fpr) }),
		boomed(engine.Spec{Kind: "partitioned", N: n, FPR: fpr},
			func() boom.Filter { return boom.NewPartitionedBloomFilter(uint(n), fpr) }),
		// The peer gives its first stage all of the rate it is told, so it is told less.
		boomed(engine.Spec{Kind: "scalable", N: n / 10, FPR: fpr},
			func() boom.Filter { return boom.NewScalableBloomFilter(uint(n/10), fpr*0.15, 0.85) }),
		versus("blocked", "bbloom", n, engine.Spec{Kind: "blocked", M: 16 * slots}, lookups(2.5, 2.5, 2.5), func() contestant {
			f := bbloom.New(float64(n), fpr) // it rounds up to that many bits
			return oneByOne(f.Add, f.Has)
		}),
		versus("cuckoo, 16 bits,", "panmari", nested, cuckoo(16), lookups(1, 2, 2), func() contestant {
			f := panmari.NewFilter(uint(nested))
			return oneByOne(func(key []byte) { f.Insert(key) }, f.Lookup)
		}),
		versus("cuckoo, 8 bits,", "seiflotfy", nested, cuckoo(8), lookups(1, 2, 2), func() contestant {
			f := seiflotfy.NewFilter(uint(nested))
			return oneByOne(func(key []byte) { f.Insert(key) }, f.Lookup)
		}),
		versus("hll", "axiomhq", 10*n, engine.Spec{Kind: "hll"}, []job{{" add (rates: error)", 1}}, func() contestant {
			sketch := hyperloglog.NewNoSparse()
			c := oneByOne(sketch.Insert, nil)
			c.estimate = func() float64 { return float64(sketch.Estimate()) }
			return c
		}),
		classic("classic, English words,", 50_000/shrink, builtinKeys("english"), engine.BatchSize, lookups(0, 0, 0)),
		classic("classic, URLs,", n, builtinKeys("urls"), engine.BatchSize, lookups(0, 0, 0)),
		classic("classic, batches of one,", n, randomKeys, 1, lookups(0, 0, 0)),
	}
}

func ours(spec engine.Spec, batchSize int) func() contestant {
	return func() contestant {
		f, err := engine.New(spec)
		if err != nil {
			panic(err)
		}
		var batch engine.Batch
		c := contestant{estimate: func() float64 { return f.Estimate().Keys }}
		c.add = func(keys [][]byte) {
			for part := range slices.Chunk(keys, batchSize) {
				batch.Reset(part)
				if _, err := f.Add(&batch); err != nil {
					panic(err)
				}
			}
		}
		if checker, ok := f.(engine.Checker); ok {
			c.check = func(keys [][]byte) (positives int) {
				for part := range slices.Chunk(keys, batchSize) {
					batch.Reset(part)
					positives += len(checker.Check(&batch))
				}
				return positives
			}
		}
		return c
	}
}

func oneByOne(add func([]byte), test func([]byte) bool) contestant {
	c := contestant{add: func(keys [][]byte) {
		for _, key := range keys {
			add(key)
		}
	}}
	if test != nil {
		c.check = func(keys [][]byte) (positives int) {
			for _, key := range keys {
				if test(key) {
					positives++
				}
			}
			return positives
		}
	}
	return c
}

// timed adds n keys, looks up members, and looks up absent keys. Making the
// keys is not timed. Bytes are what the filter adds to the live heap.
func timed(n uint64, source keySource, build func() contestant) side {
	pass := func(first, count uint64, work func([][]byte)) lap {
		l := lap{keys: count}
		for keys := range source(first, count) {
			start := time.Now()
			work(keys)
			l.time += time.Since(start)
		}
		return l
	}
	return func() ([]lap, error) {
		before, lookups := liveHeap(), min(n, 1e7)
		c := build()
		laps := []lap{pass(0, n, c.add)}
		rate := 0.0
		if c.check == nil {
			rate = math.Abs(c.estimate()/float64(n) - 1)
		} else {
			laps = append(laps, pass(0, lookups, func(keys [][]byte) { c.check(keys) }),
				pass(n, lookups, func(keys [][]byte) { rate += float64(c.check(keys)) }))
			rate /= float64(lookups)
		}
		bytes := max(before, liveHeap()) - before
		runtime.KeepAlive(c)
		for i := range laps {
			laps[i].rate, laps[i].bytes = rate, bytes
		}
		return laps, nil
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
