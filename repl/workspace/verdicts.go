package workspace

import "bloomlab/engine"

// A Verdict is a filter's answer, seen in the light of the truth.
type Verdict uint8

const (
	Absent Verdict = iota
	Present
	FalseNegative
	FalsePositive
	Expired // added, and since let go by a kind that forgets

	Verdicts = iota // how many there are
)

// Positive reports whether the filter said "probably present".
func (v Verdict) Positive() bool { return v == Present || v == FalsePositive }

// False reports whether the filter is known to be wrong.
func (v Verdict) False() bool { return v == FalseNegative || v == FalsePositive }

// MarshalText writes the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) {
	return []byte([...]string{"absent", "present", "false_negative", "false_positive", "expired"}[v]), nil
}

// Judge returns a verdict for each key, reusing the memory of verdicts. The
// filter must be a Checker.
func (f *Filter) Judge(keys *engine.Batch, verdicts []Verdict) []Verdict {
	verdicts = append(verdicts[:0], make([]Verdict, keys.Len())...)
	positive, lost := Present, FalseNegative
	if f.Kind().Forgets {
		lost = Expired
	}
	if f.truth != nil {
		positive = FalsePositive // unless the truth, below, has the key
	}
	for _, key := range f.Filter.(engine.Checker).Check(keys) {
		verdicts[key] = positive
	}
	if f.truth != nil {
		for _, key := range f.truth.Check(keys) {
			if verdicts[key] == Absent {
				verdicts[key] = lost
			} else {
				verdicts[key] = Present
			}
		}
	}
	return verdicts
}
