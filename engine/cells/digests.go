package cells

import (
	"runtime"

	"bloomlab/engine/hashing"
)

// A DigestSet holds different digests. The zero value is empty.
//
// It is a hash table in which a larger digest has a later slot. So its digests
// come out nearly sorted, and what is done with them walks through memory in order.
type DigestSet struct {
	slots []uint64 // 0 is free, and no digest is 0
	count uint64
}

// Len is the number of digests.
func (s *DigestSet) Len() uint64 { return s.count }

// Drain empties the set, and returns its digests.
func (s *DigestSet) Drain() []uint64 {
	digests, count := s.slots, 0
	for _, digest := range digests {
		digests[count] = digest
		count += OneIf(digest != 0)
	}
	*s = DigestSet{}
	return digests[:count]
}

// Add adds digests, unless that would take the set past so many bytes. Knowing how
// many to expect in all saves some growing; 0 is no guess.
func (s *DigestSet) Add(digests []uint64, expected, limit uint64) error {
	if need := s.count + uint64(len(digests)); 4*need > 3*uint64(len(s.slots)) {
		size := 3*need + 1
		if expected >= need && expected <= 64*need && 12*expected < limit {
			size = 3*expected/2 + 1
		}
		if 8*size > limit || !SystemHas(8*size) {
			return ErrMemory
		}
		old := s.slots
		s.slots, s.count = Allocate[uint64](size), 0
		s.insert(old)
	}
	seen := uint64(0) // fetch all the slots at once
	for _, digest := range digests {
		seen |= s.slots[hashing.Scale(digest, uint64(len(s.slots)))]
	}
	runtime.KeepAlive(seen)
	s.insert(digests)
	return nil
}

func (s *DigestSet) insert(digests []uint64) {
	for _, digest := range digests {
		if digest != 0 {
			slot := s.find(digest)
			s.count += uint64(OneIf(s.slots[slot] == 0))
			s.slots[slot] = digest
		}
	}
}

// Has reports whether a digest is in the set.
func (s *DigestSet) Has(digest uint64) bool { return s.count > 0 && s.slots[s.find(digest)] != 0 }

// find returns the slot that has a digest, or the free one where it would go.
func (s *DigestSet) find(digest uint64) uint64 {
	slots := s.slots
	slot := hashing.Scale(digest, uint64(len(slots)))
	for slots[slot] != 0 && slots[slot] != digest {
		slot++
		if slot == uint64(len(slots)) {
			slot = 0
		}
	}
	return slot
}
