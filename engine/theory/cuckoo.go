package theory

import "math"

// A CuckooTable is the shape of a cuckoo filter (Fan et al., 2014).
type CuckooTable struct {
	Buckets     uint64
	BucketSize  int
	Fingerprint int // bits
}

// CuckooTextbook is the usual false-positive rate of a cuckoo filter: a
// lookup meets 2 * bucketSize * load fingerprints, and 0 marks an empty slot.
func CuckooTextbook(bucketSize, fingerprint int, load float64) float64 {
	return -math.Expm1(-2 * float64(bucketSize) * load / fingerprints(fingerprint))
}

func fingerprints(bits int) float64 {
	return math.Ldexp(1, bits) - 1
}

// Signatures is how many keys the table can tell apart. A key's signature is
// its fingerprint and its pair of buckets.
func (t CuckooTable) Signatures() uint64 {
	return uint64(min(0x1p63, fingerprints(t.Fingerprint)*float64((t.Buckets+1)/2)))
}

// Rate is the chance that one of n keys has the signature of a probe. In an
// odd number of buckets, one for each fingerprint is paired with itself.
func (t CuckooTable) Rate(n uint64) float64 {
	oneBucket := 1 / (float64(t.Buckets) * fingerprints(t.Fingerprint))
	selfPaired := float64(t.Buckets%2) / float64(t.Buckets)
	return (1-selfPaired)*atLeastOnce(2*oneBucket, float64(n)) +
		selfPaired*atLeastOnce(oneBucket, float64(n))
}

// Spread is an upper limit on the variance of Rate from one table to the
// next. Tables differ only in the keys that share a signature or are self-paired.
func (t CuckooTable) Spread(n uint64) float64 {
	rate := t.Rate(n)
	return rate * rate * (rate + 1/float64(t.Buckets)) / float64(max(1, n))
}

// cuckooLimits holds, by bucket size, a load that large tables reach safely
// and the slack, in multiples of sqrt(n) keys, that small ones need besides.
// They were found by filling tables; a test of the cuckoo filter holds them.
var cuckooLimits = map[int]struct{ load, slack float64 }{
	1: {0.40, 1}, 2: {0.86, 3}, 4: {0.95, 1.5}, 8: {0.98, 1},
}

// Fits reports whether n keys fit in at least 99.9% of builds.
func (t CuckooTable) Fits(n uint64) bool {
	if n <= uint64(t.BucketSize)*(2-t.Buckets%2) {
		return true // there is room even if all keys want the same buckets
	}
	keys, slots := float64(n), float64(t.Buckets)*float64(t.BucketSize)
	limit := cuckooLimits[t.BucketSize]
	if keys+limit.slack*math.Sqrt(keys) > limit.load*slots {
		return false
	}
	risk := t.crowding(n)
	if t.BucketSize == 1 {
		// Two cycles anywhere in one cluster of buckets are enough to fail:
		// the first term is that of Drmota and Kutzelnigg (2012).
		free := 1 - 2*keys/slots
		risk = (5-5*free+2*free*free)*math.Pow((1-free)/free, 3)/(6*(2-free)*(2-free)*slots) +
			risk/math.Pow(free, 3)
	}
	return risk < 2e-4
}

// crowding is the expected number of groups of keys that share their buckets
// and are one too many for them. It is why short fingerprints fail early.
func (t CuckooTable) crowding(n uint64) float64 {
	if t.Buckets%2 == 1 {
		// As good as one bucket fewer, but for the self-paired buckets.
		even := CuckooTable{max(2, t.Buckets-1), t.BucketSize, t.Fingerprint}
		return even.crowding(n) + t.groups(n, t.BucketSize+1, 1/float64(t.Buckets))/float64(t.Buckets)
	}
	return t.groups(n, 2*t.BucketSize+1, 2/float64(t.Buckets))
}

// groups is the expected number of groups of a given size that agree in their
// first bucket and in the offset that each different fingerprint gives.
func (t CuckooTable) groups(n uint64, size int, agree float64) float64 {
	count := float64(n)
	for i := 1; i < size; i++ {
		count *= max(0, float64(n)-float64(i)) / float64(i+1) * agree
	}
	sameOffset := 0.0
	for j, chance := range differentCells(uint64(fingerprints(t.Fingerprint)), size)[1:] {
		sameOffset += chance * math.Pow(agree, float64(j))
	}
	return count * sameOffset
}
