package filters

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"bloomlab/engine"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
)

// reasonOf says what the cells of a lookup prove.
func reasonOf(t engine.Trace) string {
	switch t.Test {
	case engine.AllSet:
		return allSetReason(t.Probes)
	case engine.AnyHolds:
		first, last := t.Probes[0].Step, t.Probes[len(t.Probes)-1].Step
		for _, probe := range slices.Backward(t.Probes) {
			if probe.Matches {
				return fmt.Sprintf("%s holds fingerprint %d", stepName(probe.Step), t.Wanted)
			}
		}
		return fmt.Sprintf("%ss %d and %d lack fingerprint %d", first.Noun, first.Number, last.Number, t.Wanted)
	case engine.ReachesRank:
		probe := t.Probes[0]
		if probe.Matches {
			return fmt.Sprintf("register %d holds %d, so adding this key would change nothing", probe.Cell, probe.Value)
		}
		return fmt.Sprintf("adding this key would raise register %d from %d to %d", probe.Cell, probe.Value, t.Wanted)
	}
	if t.Wanted > 0 {
		return "the key itself is stored"
	}
	return "no stored key equals it"
}

func allSetReason(probes []engine.Probe) string {
	var empty []string
	lacking := map[int]bool{} // by array
	for _, probe := range probes {
		if cell := strconv.FormatUint(probe.Cell, 10); !probe.Matches && !slices.Contains(empty, cell) {
			empty, lacking[probe.Array] = append(empty, cell), true
		}
	}
	if last := probes[len(probes)-1]; last.Array > 0 {
		for _, probe := range slices.Backward(probes) {
			if !lacking[probe.Array] {
				return "all its cells in " + stepName(probe.Step) + " are set"
			}
		}
		return "every " + last.Step.Noun + " has an empty cell for it"
	}
	switch len(empty) {
	case 0:
		return "all its cells are set"
	case 1:
		return "cell " + empty[0] + " is empty"
	case 2, 3:
		return "cells " + view.List(empty, "and") + " are empty"
	}
	return fmt.Sprintf("cell %s and %d more are empty", empty[0], len(empty)-1)
}

func stepName(s engine.Step) string { return fmt.Sprint(s.Noun, " ", s.Number) }

// hashingOf says how a key came to its cells. The arithmetic comes first, and
// is for those who ask; the outline is needed to make sense of the cells.
func hashingOf(t engine.Trace, d *engine.Design) (arithmetic, outline []string) {
	if !d.Family().Stretches() {
		outline = []string{"position = " + d.Family().Rule}
		for _, probe := range shortened(t.Probes) {
			if probe.Working != "" {
				outline = append(outline, stepName(probe.Step)+": "+probe.Working)
			}
		}
		return nil, outline
	}
	arithmetic = []string{fmt.Sprintf("h = %s(key, seed %d) = %#016x, or %.4f of 2^64", d.Hash, d.Seed, t.Digest, float64(t.Digest)/0x1p64)}
	switch {
	case t.Test == engine.ReachesRank:
		digits, indexBits := fmt.Sprintf("%064b", t.Digest), bits.TrailingZeros64(d.M)
		outline = []string{
			fmt.Sprintf("the first %d bits of its hash, %s, pick register %d", indexBits, digits[:indexBits], t.Probes[0].Cell),
			fmt.Sprintf("the rest, %s..., has its first 1 in place %d: that is the rank", digits[indexBits:][:12], t.Wanted),
		}
	case t.Picks == nil:
		arithmetic = append(arithmetic, "position = "+d.Family().Rule)
	default:
		outline = []string{"its hash gives " + view.List(shell.Names(t.Picks, func(p engine.Pick) string {
			return fmt.Sprint(p.Noun, " ", p.Number) + view.When(p.Of > 0, fmt.Sprint(" of ", p.Of))
		}), "and")}
	}
	return arithmetic, outline
}
