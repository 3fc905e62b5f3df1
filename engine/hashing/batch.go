// Package hashing turns keys into positions.
//
// Keys move in a Batch, which hashes each key once, to a 64-bit number called
// its digest. A Hasher stretches the digest into k positions, a Round at a time.
package hashing

import (
	"iter"
	"slices"
)

// BatchSize is a good number of keys for a batch: enough for cache misses to
// overlap, and few enough for the batch to stay in the first-level cache.
const BatchSize = 512

// A Batch is a list of keys with the working memory to hash and look them up.
// The zero value is empty. Reusing a batch avoids all allocation. It belongs
// to one goroutine at a time.
type Batch struct {
	keys [][]byte
	size int // keys in view: see Limit

	hashed   [2]hashed // two, for a filter and its rival or its ground truth
	lastUsed int

	counting  []int // 0, 1, 2...
	chosen    []int
	spare     []int
	words     []uint64
	positions []uint64
	worksheet worksheet
	single    *Batch

	// Reads counts the cells that filters have visited for this batch's keys.
	Reads uint64
}

// hashed is the digests of a batch's keys under one hash function and seed.
type hashed struct {
	by      *Digest // nil while they are those of earlier keys
	seed    uint32
	digests []uint64
}

// Reset makes the batch hold keys. It does not copy them.
func (b *Batch) Reset(keys [][]byte) {
	b.keys, b.size = keys, len(keys)
	b.hashed[0].by, b.hashed[1].by = nil, nil
	b.worksheet.rounds = 0
}

// Limit shows only the first n keys, without forgetting any hashes. A later
// call can show more again.
func (b *Batch) Limit(n int) { b.size = min(n, len(b.keys)) }

// Len is the number of keys.
func (b *Batch) Len() int { return b.size }

// Key returns key number i.
func (b *Batch) Key(i int) []byte { return b.keys[i] }

// Keys returns all the keys.
func (b *Batch) Keys() [][]byte { return b.keys[:b.size] }

// Only returns a batch of just key number i. The next call reuses the memory.
func (b *Batch) Only(i int) *Batch {
	if b.size == 1 {
		return b
	}
	if b.single == nil {
		b.single = new(Batch)
	}
	b.single.Reset(b.keys[i : i+1])
	return b.single
}

// OneByOne yields each key as a batch of its own, which it reuses.
func (b *Batch) OneByOne() iter.Seq[*Batch] {
	return func(yield func(*Batch) bool) {
		for i := 0; i < b.size && yield(b.Only(i)); i++ {
		}
	}
}

// All returns the number of every key, for the caller to narrow down in
// place. The next call reuses the memory.
func (b *Batch) All() []int {
	b.chosen = append(b.chosen[:0], b.FromZero(b.size)...)
	return b.chosen
}

// FromZero returns the list 0, 1, ..., count-1. The caller must not change it.
func (b *Batch) FromZero(count int) []int {
	for len(b.counting) < count {
		b.counting = append(b.counting, len(b.counting))
	}
	return b.counting[:count]
}

// Spare copies a list of key numbers, for narrowing down without losing the
// original. The next call reuses the memory.
func (b *Batch) Spare(chosen []int) []int {
	b.spare = append(b.spare[:0], chosen...)
	return b.spare
}

// Digests returns each key's digest, and remembers them for the next filter
// that has the same hash and seed.
func (b *Batch) Digests(family *Family, seed uint32) []uint64 {
	if h := &b.hashed[b.lastUsed&1]; h.by == family.Digest && h.seed == seed {
		return h.digests[:b.size]
	}
	return b.hash(family.Digest, seed)[:b.size]
}

// hash returns all that a function gives for all the keys, in view or not.
func (b *Batch) hash(by *Digest, seed uint32) []uint64 {
	if last := &b.hashed[b.lastUsed]; last.by != nil && (last.by != by || last.seed != seed) {
		b.lastUsed = 1 - b.lastUsed
	}
	h := &b.hashed[b.lastUsed]
	if h.by != by || h.seed != seed {
		h.by, h.seed, h.digests = by, seed, resize(h.digests, len(b.keys)*(1+by.Extra))
		by.Fill(h.digests, b.keys, seed)
	}
	return h.digests
}

func resize(buffer []uint64, size int) []uint64 {
	return slices.Grow(buffer[:0], size)[:size]
}
