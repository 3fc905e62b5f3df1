package repl

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bloomlab/engine"
	"bloomlab/repl/shell"
)

// state describes all that a workspace holds.
func state(s *shell.Session) string {
	var text bytes.Buffer
	for _, f := range s.Filters.Filters() {
		fmt.Fprintln(&text, f.Name, f == s.Filters.Selected(), f.Truth() != nil)
		engine.Save(&text, f.Filter)
		if truth := f.Truth(); truth != nil {
			for keys := range truth.Members() {
				fmt.Fprintf(&text, "%q %v", keys.Keys(), truth.Count(keys))
			}
		}
	}
	return text.String()
}

func TestAnyCommandsCanBeUndone(t *testing.T) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	s, _ := sitting(t, nil)
	lines := []string{
		"new A KIND n=4", "new A KIND n=4 truth=off", "new A m=8 k=2", "new A counting m=8 k=2 width=2", "add KEYS", "add KEYS", "add @ints:9 KEYS",
		"add KEYS --in a,b", "delete KEYS", "delete --force KEYS", "drop A", "clear A", "use A", "copy A B", "union A a b", "intersect A a b",
		"save f.bloom", "load f.bloom A", "undo", "undo 2", "redo", "redo",
	}
	rapid.Check(t, func(t *rapid.T) {
		os.Remove("f.bloom")
		s, _ := New(s.Options)
		states, at := []string{state(s)}, 0
		for range rapid.IntRange(1, 60).Draw(t, "commands") {
			name := rapid.SampledFrom([]string{" a", " b"})
			line := strings.NewReplacer(" A", name.Draw(t, "A"), " B", name.Draw(t, "B"),
				"KIND", rapid.SampledFrom(engine.KindNames(engine.Can[engine.Filter])).Draw(t, "kind"),
				"KEYS", rapid.StringMatching(`[1-6]( [1-6]){0,3}`).Draw(t, "keys")).Replace(rapid.SampledFrom(lines).Draw(t, "line"))
			changes := s.Filters.Changes()
			s.Exec(t.Context(), line)
			switch {
			case strings.HasPrefix(line, "undo"):
				at = max(0, at-len(strings.Fields(line)))
			case line == "redo":
				at = min(len(states)-1, at+1)
			case s.Filters.Changes() != changes:
				at++
				states = append(states[:at], state(s))
			}
			if state(s) != states[at] {
				t.Fatalf("after %s:\n%q\nwant\n%q", line, state(s), states[at])
			}
		}
		for _, want := range slices.Backward(states[:at]) {
			if err := s.Exec(t.Context(), "undo"); err != nil || state(s) != want {
				t.Fatalf("%v:\n%q\nwant\n%q", err, state(s), want)
			}
		}
	})
}

func TestOneStepOfSeveralLinesReplays(t *testing.T) {
	s, _ := sitting(t, nil)
	s.Exec(t.Context(), "new f")
	s.AsOneStep("both", func() { s.RunText(t.Context(), "add ant\ncheck ant\nadd bee") })
	s.RunText(t.Context(), "undo\nadd cow")
	again, screen := sitting(t, nil)
	if err := again.RunText(t.Context(), strings.Join(s.History(false), "\n")); err != nil || state(again) != state(s) || s.Filters.Selected().Truth().Len() != 1 {
		t.Errorf("%v\n%s", err, screen)
	}
}
