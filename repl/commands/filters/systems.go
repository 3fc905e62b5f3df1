package filters

import (
	"fmt"
	"math"
	"slices"

	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
	"bloomlab/wordlists"
)

// This file holds what is special to the filters of real systems.

func isSystems(f *workspace.Filter) bool { return f.Design().System() != nil }

// readKeysFor decides how a command reads its keys, which it does once for all
// its targets. A real system would deny a key that had been tidied here.
func readKeysFor(c *shell.Call, targets []*workspace.Filter) error {
	exact := slices.IndexFunc(targets, isSystems)
	tidy := slices.IndexFunc(targets, func(f *workspace.Filter) bool { return !isSystems(f) })
	typedDiffer := c.KeysAsWritten(exact >= 0)
	if exact < 0 || tidy < 0 {
		return nil
	}
	err := fmt.Errorf("%s takes keys exactly as written, and %s trims and normalises them: give each its own command",
		targets[exact].Name, targets[tidy].Name)
	switch {
	case typedDiffer:
		return err
	case slices.ContainsFunc(c.Args, isFile) && !c.Has("raw"):
		return shell.Try(fmt.Errorf("%w, or add --raw for both to take them as written", err), c.Line()+" --raw")
	}
	return nil
}

func isFile(word syntax.Word) bool {
	source, _ := word.Source()
	return word.IsSource() && wordlists.Source{Name: source.Name}.Builtin() == nil
}

// warnOfFewStrangers is for a filter whose members cannot be told from random probes.
func warnOfFewStrangers(c *shell.Call, filters []*workspace.Filter) {
	for _, f := range filters {
		if f.Design().As == "int32" && f.Truth() == nil {
			c.Warn(fmt.Sprintf("32-bit integers are few, so some probes may be members of %s: that adds about %s to its rate",
				f.Name, view.Rate(f.Estimate().Keys/0x1p32)))
		}
	}
}

// A fullness sets a filter's keys against those that it has room for.
type fullness struct {
	Suits    uint64 `json:"suits"`
	Overfull bool   `json:"overfull"`

	times   float64
	atLeast bool
	sizedN  bool
}

// fullnessOf is nil unless the filter is a system's, and cannot grow. A system's
// file does not say what n it was made for, but k does: k hashes are the best
// choice for m·ln 2/k keys, which set half of the bits.
func fullnessOf(s stats) *fullness {
	// Systems round k, or fix it, so a sound filter can be well over half full.
	const surelyTooMany = 2
	d := s.design
	if d.System() == nil || d.KindInfo().Grows {
		return nil
	}
	keys, fewest := float64(s.estimate.Estimate), s.estimate.Low
	if s.Keys != nil {
		keys, fewest = float64(*s.Keys), float64(*s.Keys)
	} else if s.estimate.UpperBound || math.IsNaN(keys) {
		return nil
	}
	f := &fullness{Suits: d.N, Overfull: fewest > float64(d.N), atLeast: s.estimate.LowerBound, sizedN: d.N != 0}
	if !f.sizedN {
		f.Suits = max(1, uint64(math.Round(float64(d.M)*math.Ln2/float64(d.K))))
		f.Overfull = fewest > surelyTooMany*float64(f.Suits)
	}
	f.times = keys / float64(f.Suits)
	return f
}

func (f *fullness) words(p *view.Page) string {
	if f == nil {
		return ""
	}
	room := " that its m and k suit best"
	if f.sizedN {
		room = " that it was sized for"
	}
	return view.When(f.Overfull, p.Paint(view.Bad, "overfull:")+" ") + view.When(f.atLeast, "at least ") +
		view.Count(uint64(math.Round(100*f.times))) + "% of the " + view.Plural(f.Suits, "key") + room
}
