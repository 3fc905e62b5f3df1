// Package hashing turns keys into positions.
//
// Keys move in a Batch, which hashes each key once. A Hasher stretches that
// one hash into k positions, a Round at a time.
package hashing

import (
	"iter"
	"slices"

	"github.com/spaolacci/murmur3"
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

	sums []uint64 // empty until asked for
	seed uint32

	counting  []int // 0, 1, 2...
	chosen    []int
	spare     []int
	words     []uint64
	round     Round
	positions []uint64

	// Reads counts the cells that lookups of this batch's keys have read.
	Reads uint64
}

// Reset makes the batch hold keys. It does not copy them.
func (b *Batch) Reset(keys [][]byte) {
	b.keys, b.size, b.sums = keys, len(keys), b.sums[:0]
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

// OneByOne yields each key as a batch of its own, which it reuses.
func (b *Batch) OneByOne() iter.Seq[*Batch] {
	return func(yield func(*Batch) bool) {
		if b.size == 1 {
			yield(b)
			return
		}
		one := new(Batch)
		for i := range b.size {
			if one.Reset(b.keys[i : i+1]); !yield(one) {
				return
			}
		}
	}
}

// All returns the number of every key, for the caller to narrow down in
// place. The next call reuses the memory.
func (b *Batch) All() []int {
	for len(b.counting) < b.size {
		b.counting = append(b.counting, len(b.counting))
	}
	b.chosen = append(b.chosen[:0], b.counting[:b.size]...)
	return b.chosen
}

// Spare copies a list of key numbers, for narrowing down without losing the
// original. The next call reuses the memory.
func (b *Batch) Spare(chosen []int) []int {
	b.spare = append(b.spare[:0], chosen...)
	return b.spare
}

// Sums returns each key's hash, and remembers them for the next filter that
// has the same seed.
func (b *Batch) Sums(seed uint32) []uint64 {
	if len(b.sums) != len(b.keys) || b.seed != seed {
		b.hash(seed)
	}
	return b.sums[:b.size]
}

func (b *Batch) hash(seed uint32) {
	sums := resize(b.sums, len(b.keys))
	for i, key := range b.keys {
		// Only the first half is used: for a seed equal to the key's length,
		// the second half follows from it.
		sum, _ := murmur3.Sum128WithSeed(key, seed)
		if sum == 0 { // the empty key; no multiplying would ever move it
			sum = insteadOfZero
		}
		sums[i] = sum
	}
	b.sums, b.seed = sums, seed
}

const insteadOfZero = 0x9e3779b97f4a7c15

func resize(buffer []uint64, size int) []uint64 {
	return slices.Grow(buffer[:0], size)[:size]
}
