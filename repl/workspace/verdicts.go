package workspace

import (
	"context"
	"math/bits"
	"slices"

	"bloomlab/engine"
)

// A Verdict is a filter's answer, seen in the light of the truth.
type Verdict uint8

const (
	Absent Verdict = iota
	Present
	FalseNegative
	FalsePositive
)

// Positive reports whether the filter said "probably present".
func (v Verdict) Positive() bool { return v == Present || v == FalsePositive }

// False reports whether the filter is known to be wrong.
func (v Verdict) False() bool { return v >= FalseNegative }

func (v Verdict) String() string {
	return [...]string{"absent", "present", "false_negative", "false_positive"}[v]
}

// MarshalText writes the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Judge returns a verdict for each key, reusing the memory of verdicts. The
// filter must be a Checker.
func (f *Filter) Judge(keys *engine.Batch, verdicts []Verdict) []Verdict {
	verdicts = append(verdicts[:0], make([]Verdict, keys.Len())...)
	positive := Present
	if f.truth != nil {
		positive = FalsePositive // until the truth bears it out
	}
	for _, key := range f.Filter.(engine.Checker).Check(keys) {
		verdicts[key] = positive
	}
	if f.truth != nil {
		for _, key := range f.truth.Check(keys) {
			if verdicts[key] == Absent {
				verdicts[key] = FalseNegative
			} else {
				verdicts[key] = Present
			}
		}
	}
	return verdicts
}

// FirstOwners names the earliest member that uses each cell, or nil.
func (f *Filter) FirstOwners(ctx context.Context, cells []uint64) map[uint64]*string {
	first := map[uint64]*string{}
	for cell, owners := range f.Blame(ctx, cells, 1) {
		if owners.Count > 0 {
			first[cell] = &owners.First[0]
		}
	}
	return first
}

// Owners are the members that use a cell: how many, and the earliest.
type Owners struct {
	First []string
	Count uint64
}

// Blame finds who set some cells, by replaying the members. It names up to
// most for a cell. With most = 1 it stops once each cell has one, so the
// counts are then incomplete. Without truth it finds nobody.
func (f *Filter) Blame(ctx context.Context, cells []uint64, most int) map[uint64]*Owners {
	owners := make(map[uint64]*Owners, len(cells))
	if f.truth == nil || len(cells) == 0 {
		return owners
	}
	// Nearly every cell visited is of no interest. A one-hash Bloom filter
	// says so faster than the map.
	sieve := make([]bool, 1<<min(24, 8+bits.Len(uint(len(cells)))))
	mask := uint64(len(sieve) - 1)
	for _, cell := range cells {
		sieve[cell&mask], owners[cell] = true, new(Owners)
	}
	unowned := len(owners)
	for members := range f.truth.Members() {
		f.Locate(members, func(key int, cells []uint64) {
			for i, cell := range cells {
				if !sieve[cell&mask] || owners[cell] == nil || slices.Contains(cells[:i], cell) {
					continue
				}
				if owners[cell].note(members.Key(key), most) {
					unowned--
				}
			}
		})
		if most == 1 && unowned == 0 || ctx.Err() != nil {
			break
		}
	}
	return owners
}

func (o *Owners) note(key []byte, most int) (isFirst bool) {
	if o.Count++; len(o.First) < most {
		o.First = append(o.First, string(key))
	}
	return o.Count == 1
}
