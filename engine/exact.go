package engine

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"runtime"

	"bloomlab/engine/hashing"
)

// Exact is a plain hash set that counts the copies of each key. It is the
// baseline for memory and time, and it serves as the ground truth of others.
//
// The keys lie end to end in one slice, in the order of their first arrival,
// so a million of them are three allocations and nothing for the collector to scan.
type Exact struct {
	design  *Design
	text    []byte
	entries []entry
	slots   []uint64 // open addressing: 32 bits of hash, then entry number + 1
	live    uint64   // entries with a copy left
	limit   uint64
}

type entry struct {
	end    uint64 // of the key in text
	copies uint64
}

const (
	entryBytes = 16
	firstSlots = 8
	tagBits    = 0xffffffff_00000000
)

// NewExact makes an empty set.
func NewExact(spec Spec) (*Exact, error) { return newOf[*Exact]("exact", spec) }

func buildExact(d *Design) *Exact {
	return &Exact{design: d, slots: make([]uint64, firstSlots), limit: maxBytes}
}

func (f *Exact) key(number int) []byte {
	start := uint64(0)
	if number > 0 {
		start = f.entries[number-1].end
	}
	return f.text[start:f.entries[number].end]
}

// find returns the key's entry, or nil and the free slot where it would go.
func (f *Exact) find(key []byte, sum uint64) (found *entry, slot uint64) {
	slots := uint64(len(f.slots))
	for slot = hashing.Scale(sum&tagBits, slots); f.slots[slot] != 0; slot = (slot + 1) & (slots - 1) {
		if held := f.slots[slot]; (held^sum)&tagBits == 0 {
			if number := int(uint32(held)) - 1; bytes.Equal(f.key(number), key) {
				return &f.entries[number], slot
			}
		}
	}
	return nil, slot
}

// sums returns the keys' hashes, having fetched their slots all at once.
func (f *Exact) sums(keys *Batch) []uint64 {
	sums, seen := keys.Sums(f.design.Seed), uint64(0)
	for _, sum := range sums {
		seen |= f.slots[hashing.Scale(sum&tagBits, uint64(len(f.slots)))]
	}
	runtime.KeepAlive(seen)
	return sums
}

// Add counts a copy of each key. It fails only at the memory limit.
func (f *Exact) Add(keys *Batch) (int, error) {
	for i, sum := range f.sums(keys) {
		if err := f.add(keys.Key(i), sum, 1); err != nil {
			return i, err
		}
	}
	return keys.Len(), nil
}

func (f *Exact) add(key []byte, sum, copies uint64) error {
	found, slot := f.find(key, sum)
	if found != nil {
		f.live += uint64(oneIf(found.copies == 0))
		found.copies += copies
		return nil
	}
	if len(f.entries) == cap(f.entries) || len(f.text)+len(key) > cap(f.text) {
		if err := f.makeRoom(len(key)); err != nil {
			return err
		}
		_, slot = f.find(key, sum)
	}
	f.text = append(f.text, key...)
	f.entries = append(f.entries, entry{uint64(len(f.text)), copies})
	f.slots[slot] = sum&tagBits | uint64(len(f.entries))
	f.live++
	return nil
}

// makeRoom doubles whatever is too small for one more key. The slots stay at
// most half full.
func (f *Exact) makeRoom(keyBytes int) error {
	if f.live < uint64(len(f.entries))/2 {
		f.retain(func(_ []byte, copies uint64) uint64 { return copies })
	}
	entries, text := cap(f.entries), cap(f.text)
	if len(f.entries) == entries {
		entries = max(firstSlots/2, 2*entries)
	}
	if need := len(f.text) + keyBytes; need > text {
		text = max(need, text+text/2)
	}
	if bytes := exactBytes(uint64(entries), uint64(text)); entries > math.MaxInt32 || bytes > f.limit || !systemHas(bytes) {
		return ErrMemory
	}
	if text > cap(f.text) {
		f.text = append(allocate[byte](uint64(text))[:0], f.text...)
	}
	if entries > cap(f.entries) {
		f.entries = append(allocate[entry](uint64(entries))[:0], f.entries...)
		f.spreadOver(2 * uint64(entries))
	}
	return nil
}

// spreadOver needs no hashing: a slot holds enough of its key's hash.
func (f *Exact) spreadOver(slots uint64) {
	old := f.slots
	f.slots = allocate[uint64](slots)
	for _, held := range old {
		if held == 0 {
			continue
		}
		slot := hashing.Scale(held&tagBits, slots)
		for f.slots[slot] != 0 {
			slot = (slot + 1) & (slots - 1)
		}
		f.slots[slot] = held
	}
}

// retain rebuilds the set, with as many copies of each key as keep says.
func (f *Exact) retain(keep func(key []byte, copies uint64) uint64) {
	kept := buildExact(f.design)
	_ = kept.addAll(f, keep) // it can only shrink
	kept.limit = f.limit
	*f = *kept
}

func (f *Exact) addAll(from *Exact, keep func(key []byte, copies uint64) uint64) error {
	for batch, copies := range from.batches() {
		for i, sum := range batch.Sums(f.design.Seed) {
			if copies := keep(batch.Key(i), copies[i]); copies > 0 {
				if err := f.add(batch.Key(i), sum, copies); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Members yields the keys in the order of their first arrival, in a reused batch.
func (f *Exact) Members() iter.Seq[*Batch] {
	return func(yield func(*Batch) bool) {
		for batch := range f.batches() {
			if !yield(batch) {
				return
			}
		}
	}
}

func (f *Exact) batches() iter.Seq2[*Batch, []uint64] {
	return func(yield func(*Batch, []uint64) bool) {
		var batch Batch
		size := min(BatchSize, len(f.entries))
		keys, copies := make([][]byte, 0, size), make([]uint64, 0, size)
		for number := 0; number < len(f.entries); {
			keys, copies = keys[:0], copies[:0]
			for ; number < len(f.entries) && len(keys) < size; number++ {
				if held := f.entries[number].copies; held > 0 {
					keys, copies = append(keys, f.key(number)), append(copies, held)
				}
			}
			if batch.Reset(keys); !yield(&batch, copies) {
				return
			}
		}
	}
}

// Arrival returns a key by the order of first arrival, and whether it is still
// there. Keys are numbered anew once many have been deleted.
func (f *Exact) Arrival(number int) (key []byte, present bool) {
	if number >= f.Arrivals() {
		return nil, false
	}
	return f.key(number), f.entries[number].copies > 0
}

// Arrivals is how many keys have a number.
func (f *Exact) Arrivals() int { return len(f.entries) }

// Copies is how often one key of a batch is in the set.
func (f *Exact) Copies(keys *Batch, key int) uint64 {
	if found, _ := f.find(keys.Key(key), keys.Sums(f.design.Seed)[key]); found != nil {
		return found.copies
	}
	return 0
}

// Check returns the keys that are present.
func (f *Exact) Check(keys *Batch) []int {
	present := keys.All()[:0]
	for i, sum := range f.sums(keys) {
		if found, _ := f.find(keys.Key(i), sum); found != nil && found.copies > 0 {
			present = append(present, i)
		}
	}
	return present
}

// Count returns the true number of copies of each key.
func (f *Exact) Count(keys *Batch) []Count {
	counts := make([]Count, keys.Len())
	for i := range counts {
		counts[i].Times = f.Copies(keys, i)
	}
	return counts
}

// Delete removes one copy of each key that is present.
func (f *Exact) Delete(keys *Batch) []int {
	deleted := keys.All()[:0]
	for i, sum := range f.sums(keys) {
		if found, _ := f.find(keys.Key(i), sum); found != nil && found.copies > 0 {
			found.copies--
			f.live -= uint64(oneIf(found.copies == 0))
			deleted = append(deleted, i)
		}
	}
	return deleted
}

// Union adds the copies of another exact set.
func (f *Exact) Union(other Filter) error {
	if err := f.design.Matches(other.Design()); err != nil {
		return err
	}
	return f.addAll(other.(*Exact), func(_ []byte, copies uint64) uint64 { return copies })
}

// Intersect keeps the lesser number of copies of each key.
func (f *Exact) Intersect(other Filter) error {
	if err := f.design.Matches(other.Design()); err != nil {
		return err
	}
	var batch Batch
	one := make([][]byte, 1)
	f.retain(func(key []byte, copies uint64) uint64 {
		one[0] = key
		batch.Reset(one)
		return min(copies, other.(*Exact).Copies(&batch, 0))
	})
	return nil
}

// Len is the number of distinct keys.
func (f *Exact) Len() uint64 { return f.live }

// TextBytes is the length of all the keys that have a number.
func (f *Exact) TextBytes() uint64 { return uint64(len(f.text)) }

// Estimate is exact.
func (f *Exact) Estimate() Estimate { return Estimate{Keys: float64(f.live)} }

// Predicted is 0: the keys themselves are compared.
func (f *Exact) Predicted() float64 { return 0 }

// Limit makes Add fail with ErrMemory sooner than grow past so many bytes.
func (f *Exact) Limit(bytes uint64) { f.limit = bytes }

// Design returns the set's settings.
func (f *Exact) Design() *Design { return f.design }

// Bytes is the memory that the set has allocated.
func (f *Exact) Bytes() uint64 { return exactBytes(uint64(cap(f.entries)), uint64(cap(f.text))) }

func exactBytes(entries, text uint64) uint64 {
	return text + entries*entryBytes + max(firstSlots, 2*entries)*8
}

// Arrays returns nothing: a set has keys, not cells.
func (f *Exact) Arrays() []*Array { return nil }

// Locate finds no cells.
func (f *Exact) Locate(keys *Batch, visit func(key int, cells []uint64)) {
	for key := range keys.Len() {
		visit(key, nil)
	}
}

// Trace follows the lookup of one key.
func (f *Exact) Trace(key []byte) Trace {
	batch := Keys(string(key))
	sum := batch.Sums(f.design.Seed)[0]
	trace := Trace{
		Hashing: []string{
			sumStep(f.design, batch),
			fmt.Sprintf("h picks slot %d of %d; keys from there on are compared in full", hashing.Scale(sum&tagBits, uint64(len(f.slots))), len(f.slots)),
		},
		Reason: "no stored key equals it",
	}
	if f.Copies(batch, 0) > 0 {
		trace.Reason = "the key itself is stored"
	}
	return trace
}

var exactKind = &Kind{
	Name:    "exact",
	Summary: "a plain hash set: the baseline for memory and time",
	About: "It stores the keys themselves and counts their copies, so it is never wrong and " +
		"its memory grows with their length. It cannot be saved.",
	Example:   []string{"new set exact", "add @english:1000", "stats"},
	Sizing:    []string{"n"},
	KeepsKeys: true,
	Theory: Theory{
		Rate:      never,
		Spread:    never,
		Overcount: never,
		Error:     never,
	},

	sample: (*Exact)(nil),
	solve:  func(*Design) error { return nil },
	bytes: func(_ *Design, keys uint64) uint64 {
		const typicalKey = 16
		return exactBytes(1<<bits.Len64(max(keys, 1)-1), keys*typicalKey)
	},
	build: func(d *Design) Filter { return buildExact(d) },
}

func never(*Design, History) float64 { return 0 }
