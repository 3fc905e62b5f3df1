package cells

import "math/bits"

// Buckets searches an array whose cells, called slots, are in small groups.
// It compares as many slots at once as one word holds.
type Buckets struct {
	slots Counters
	size  uint64
	lanes lanes
}

// Buckets returns the array's groups.
func (a *Array) Buckets() Buckets {
	perRead := a.Group
	for perRead > a.lanes().count {
		perRead /= 2
	}
	return Buckets{a.Counters, a.Group, newLanes(perRead, uint64(a.width))}
}

// Find returns the first slot of a bucket that holds a value.
func (b *Buckets) Find(bucket, value uint64) (slot uint64, found bool) {
	for slot := bucket * b.size; slot < (bucket+1)*b.size; slot += b.lanes.count {
		if marks := b.lanes.firstZero(b.slots.wordAt(slot) ^ value*b.lanes.low); marks != 0 {
			slotsBefore := bits.OnesCount64((marks - 1) &^ marks & b.lanes.high)
			return slot + uint64(slotsBefore), true
		}
	}
	return 0, false
}

// A Search is for one value in two buckets. Working out many before reading
// any leaves a short loop for the reading, in which more cache misses overlap.
type Search struct {
	first, second uint64 // where each bucket starts
	pattern       uint64 // the value, in every lane
	marks         uint64
}

// Prepare sets up a search.
func (b *Buckets) Prepare(s *Search, first, second, value uint64) {
	s.first, s.second, s.pattern, s.marks = first*b.size, second*b.size, value*b.lanes.low, 0
}

// Run carries out searches. It reads both buckets of each, since waiting to
// learn whether the first had the value would take longer.
func (b *Buckets) Run(searches []Search) {
	slots, l := b.slots, b.lanes
	for slot := uint64(0); slot < b.size; slot += l.count {
		for i := range searches {
			s := &searches[i]
			s.marks |= l.firstZero(slots.wordAt(s.first+slot)^s.pattern) | l.firstZero(slots.wordAt(s.second+slot)^s.pattern)
		}
	}
}

// Found reports whether a search that has been run met its value.
func (s *Search) Found() bool { return s.marks != 0 }
