package engine

import (
	"testing"

	"pgregory.net/rapid"
)

func TestTheOtherBucketIsItsOwnInverse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := Cuckoo{bucketCount: rapid.Uint64Range(1, 1<<50).Draw(t, "buckets")}
		bucket, fingerprint := rapid.Uint64Range(0, f.bucketCount-1).Draw(t, "bucket"), rapid.Uint64Range(1, 1<<32-1).Draw(t, "fingerprint")
		other := f.other(bucket, fingerprint)
		if other >= f.bucketCount || f.other(other, fingerprint) != bucket || other == bucket && f.bucketCount%2 == 0 {
			t.Fatal(other)
		}
	})
}
