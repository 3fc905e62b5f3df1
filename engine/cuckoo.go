package engine

import (
	"fmt"
	"math/bits"
	"slices"

	"bloomlab/engine/hashing"
)

// Cuckoo stores a short fingerprint of each key in one of two buckets (Fan et
// al., 2014). Either bucket can be found from the other and the fingerprint
// alone, so a stored fingerprint can be moved to make room.
type Cuckoo struct {
	table
	buckets, bucketSize uint64
	lanes               lanes  // the slots of a bucket that one read covers
	moves               []Move // of the last key added
	lastFree            uint64 // the slot that it took, if it moved nothing
}

// maxMoves is how long an add looks for room before it gives up.
const maxMoves = 1000

// NewCuckoo makes an empty cuckoo filter. Its own settings are "bucket" and
// "fingerprint".
func NewCuckoo(spec Spec) (*Cuckoo, error) { return newOf[*Cuckoo]("cuckoo", spec) }

func buildCuckoo(d *Design) Filter {
	shape := cuckooShape(d)
	f := &Cuckoo{table: newTable(d, newArray(d.M, shape.Fingerprint)), buckets: shape.Buckets, bucketSize: uint64(shape.BucketSize)}
	f.cells.Group, f.cells.GroupName = f.bucketSize, "bucket"
	perRead := f.bucketSize
	for perRead > f.cells.lanes().count {
		perRead /= 2
	}
	f.lanes = newLanes(perRead, f.cells.width)
	return f
}

// place gives a hash's first bucket and its fingerprint. That is never 0,
// which marks an empty slot.
func (f *Cuckoo) place(sum uint64) (bucket, fingerprint uint64) {
	return hashing.Scale(sum, f.buckets), hashing.Scale(sum*hashing.Stride, f.cells.Max()) + 1
}

// other mirrors a bucket about a point that the fingerprint picks. Unlike the
// usual XOR, a mirror is its own inverse for any number of buckets. The point
// is odd, so in an even number of buckets none is its own mirror image.
func (f *Cuckoo) other(bucket, fingerprint uint64) uint64 {
	even := hashing.Scale(scramble(fingerprint), f.buckets) &^ 1
	mirrored := even - 1 - bucket
	if even <= bucket { // it went below 0
		mirrored += f.buckets
	}
	return mirrored
}

func scramble(x uint64) uint64 {
	x *= hashing.Stride
	return (x ^ x>>32) * hashing.Stride
}

// marks is not 0 if a slot, of those that one read covers, holds the
// fingerprint. Its lowest bit is in the first such slot.
func (f *Cuckoo) marks(slot, fingerprint uint64) uint64 {
	return f.lanes.firstZero(f.cells.from(slot) ^ fingerprint*f.lanes.low)
}

// find returns a bucket's first slot with that fingerprint; 0 finds a free one.
func (f *Cuckoo) find(bucket, fingerprint uint64) (slot uint64, found bool) {
	for slot := bucket * f.bucketSize; slot < (bucket+1)*f.bucketSize; slot += f.lanes.count {
		if marks := f.marks(slot, fingerprint); marks != 0 {
			return slot + uint64(bits.OnesCount64((marks-1)&^marks&f.lanes.high)), true
		}
	}
	return 0, false
}

func (f *Cuckoo) findInEither(bucket, fingerprint, wanted uint64) (slot uint64, found bool) {
	if slot, found := f.find(bucket, wanted); found {
		return slot, true
	}
	return f.find(f.other(bucket, fingerprint), wanted)
}

// Check returns the keys that may be present: those whose fingerprint is in
// one of their buckets. It reads both, since waiting to learn whether the
// first had it would take longer.
func (f *Cuckoo) Check(keys *Batch) []int {
	maybe, kept, first := keys.All(), 0, 0
	var lookups [64]cuckooLookup
	for sums := range slices.Chunk(keys.Sums(f.design.Seed), len(lookups)) {
		part := lookups[:len(sums)]
		f.aim(part, sums)
		for slot := uint64(0); slot < f.bucketSize; slot += f.lanes.count {
			look(part, f.cells.packing, f.lanes, slot)
		}
		for i := range part {
			maybe[kept] = first + i
			kept += oneIf(part[i].marks != 0)
		}
		first += len(part)
	}
	return maybe[:kept]
}

// A cuckooLookup is worked out before any slot is read. That leaves a short
// loop for the reading, which lets more cache misses overlap.
type cuckooLookup struct {
	first, second uint64 // where each bucket starts
	pattern       uint64 // the fingerprint in every lane
	marks         uint64
}

func (f *Cuckoo) aim(lookups []cuckooLookup, sums []uint64) {
	for i, sum := range sums {
		bucket, fingerprint := f.place(sum)
		l := &lookups[i]
		l.first, l.second = bucket*f.bucketSize, f.other(bucket, fingerprint)*f.bucketSize
		l.pattern, l.marks = fingerprint*f.lanes.low, 0
	}
}

func look(lookups []cuckooLookup, slots packing, lanes lanes, slot uint64) {
	for i := range lookups {
		l := &lookups[i]
		l.marks |= lanes.firstZero(slots.from(l.first+slot)^l.pattern) | lanes.firstZero(slots.from(l.second+slot)^l.pattern)
	}
}

// Add stores a fingerprint for each key, repeats included. It fails with
// ErrFull or ErrCopies, and then every earlier key is still where it was.
func (f *Cuckoo) Add(keys *Batch) (int, error) {
	for key, sum := range keys.Sums(f.design.Seed) {
		f.moves = f.moves[:0]
		bucket, fingerprint := f.place(sum)
		if slot, found := f.findInEither(bucket, fingerprint, 0); found {
			f.cells.adjust(slot, fingerprint)
			f.lastFree = slot
		} else if err := f.evictFor(sum); err != nil {
			return key, err
		}
	}
	return keys.Len(), nil
}

// evictFor takes a slot from another fingerprint, which moves to its other
// bucket, and so on until one finds a free slot. The choices follow from the
// key's hash, so the same keys always give the same table.
func (f *Cuckoo) evictFor(sum uint64) error {
	bucket, homeless := f.place(sum)
	if f.holdsOnly(bucket, homeless) && f.holdsOnly(f.other(bucket, homeless), homeless) {
		return ErrCopies
	}
	for range maxMoves {
		sum = scramble(sum + 1)
		slot, free, found := f.chooseVictim(bucket, sum)
		if len(f.moves) > 0 {
			f.moves[len(f.moves)-1].To = slot
		}
		victim := f.cells.Get(slot)
		f.cells.put(slot, homeless)
		f.moves = append(f.moves, Move{Fingerprint: victim, From: slot, To: free})
		if found {
			f.cells.put(free, victim)
			return nil
		}
		bucket, homeless = f.other(bucket, victim), victim
	}
	for _, move := range slices.Backward(f.moves) {
		f.cells.put(move.From, move.Fingerprint)
	}
	f.moves = f.moves[:0]
	return ErrFull
}

// chooseVictim prefers a fingerprint whose other bucket has a free slot.
func (f *Cuckoo) chooseVictim(bucket, random uint64) (slot, free uint64, found bool) {
	first := bucket * f.bucketSize
	for slot := first; slot < first+f.bucketSize; slot++ {
		if free, found := f.find(f.other(bucket, f.cells.Get(slot)), 0); found {
			return slot, free, true
		}
	}
	return first + hashing.Scale(random, f.bucketSize), 0, false
}

func (f *Cuckoo) holdsOnly(bucket, fingerprint uint64) bool {
	for slot := bucket * f.bucketSize; slot < (bucket+1)*f.bucketSize; slot++ {
		if f.cells.Get(slot) != fingerprint {
			return false
		}
	}
	return true
}

// LastAdd returns the last key's slot, and the moves that made room for it.
func (f *Cuckoo) LastAdd() (slot uint64, moves []Move) {
	if len(f.moves) > 0 {
		return f.moves[0].From, f.moves
	}
	return f.lastFree, nil
}

// Delete frees one slot that holds each key's fingerprint. Keys that share a
// fingerprint and a bucket share both buckets, so it does not matter whose.
func (f *Cuckoo) Delete(keys *Batch) []int {
	deleted := keys.All()[:0]
	for key, sum := range keys.Sums(f.design.Seed) {
		bucket, fingerprint := f.place(sum)
		if slot, found := f.findInEither(bucket, fingerprint, fingerprint); found {
			f.cells.put(slot, 0)
			deleted = append(deleted, key)
		}
	}
	return deleted
}

// Locate visits the slot that holds each key's fingerprint, if any does.
func (f *Cuckoo) Locate(keys *Batch, visit func(key int, cells []uint64)) {
	cells := make([]uint64, 1)
	for key, sum := range keys.Sums(f.design.Seed) {
		slot, found := f.firstHolder(f.place(sum))
		cells[0] = slot
		visit(key, cells[:oneIf(found)])
	}
}

// firstHolder gives the same slot whichever of the two buckets it starts from.
func (f *Cuckoo) firstHolder(bucket, fingerprint uint64) (slot uint64, found bool) {
	return f.findInEither(min(bucket, f.other(bucket, fingerprint)), fingerprint, fingerprint)
}

// Trace follows the lookup of one key.
func (f *Cuckoo) Trace(key []byte) Trace {
	batch := Keys(string(key))
	first, fingerprint := f.place(batch.Sums(f.design.Seed)[0])
	second := f.other(first, fingerprint)
	trace := Trace{
		Hashing: []string{
			sumStep(f.design, batch),
			fmt.Sprintf("h picks bucket %d of %d; then it gives the fingerprint %d", first, f.buckets, fingerprint),
			fmt.Sprintf("that bucket and the fingerprint give the other bucket, %d", second),
		},
		Reason: fmt.Sprintf("buckets %d and %d lack fingerprint %d", first, second, fingerprint),
	}
	for _, bucket := range slices.Compact([]uint64{first, second}) {
		for slot := bucket * f.bucketSize; slot < (bucket+1)*f.bucketSize; slot++ {
			held := f.cells.Get(slot)
			trace.Probes = append(trace.Probes, Probe{Step: fmt.Sprintf("bucket %d", bucket), Cell: slot, Value: held, Matches: held == fingerprint})
			if held == fingerprint {
				trace.Reason = fmt.Sprintf("bucket %d holds fingerprint %d", bucket, fingerprint)
			}
		}
	}
	return trace
}

// stored counts the different signatures in the table, each weighted by how
// many buckets lead to it.
func (f *Cuckoo) stored() (signatures, ways uint64) {
	for bucket := range f.buckets {
		for slot := bucket * f.bucketSize; slot < (bucket+1)*f.bucketSize; slot++ {
			fingerprint := f.cells.Get(slot)
			if fingerprint == 0 {
				continue
			}
			if first, _ := f.firstHolder(bucket, fingerprint); first == slot {
				signatures++
				ways += 1 + uint64(oneIf(f.other(bucket, fingerprint) != bucket))
			}
		}
	}
	return signatures, ways
}

// Predicted is the share of all (bucket, fingerprint) pairs that find a match.
func (f *Cuckoo) Predicted() float64 {
	_, ways := f.stored()
	return float64(ways) / float64(f.buckets) / float64(f.cells.Max())
}

// Estimate counts the different signatures, and allows for keys that share one.
func (f *Cuckoo) Estimate() Estimate {
	signatures, _ := f.stored()
	return f.distortion.qualify(classicFill(cuckooShape(f.design).Signatures(), 1).estimate(signatures))
}
