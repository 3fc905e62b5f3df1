package terminal

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func historyHolding(t *testing.T, contents string) *history {
	path := filepath.Join(t.TempDir(), "history")
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return &history{path: path}
}

func TestHistoryLoadsOnlyPrintableText(t *testing.T) {
	got := historyHolding(t, "a\x1b[2J\a\r\n\n\x00\nb\tc\nb\tc\n\x9bd").load()
	if want := []string{"a[2J", "b c", "\ufffdd"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSittingsLoseNothingWhileTrimming(t *testing.T) {
	const sittings, each = 4, 200
	var old strings.Builder
	for i := 0; old.Len() < 2*historyBytes-1000; i++ {
		fmt.Fprintln(&old, "old line", i)
	}
	shared := historyHolding(t, old.String())
	var running sync.WaitGroup
	for sitting := range sittings {
		running.Go(func() {
			own := history{path: shared.path}
			for i := range each {
				own.add(fmt.Sprintf("new %d %d", sitting, i))
			}
		})
	}
	running.Wait()

	lines := shared.load()
	if got := strings.Count(strings.Join(lines, "\n"), "new"); len(lines) != historyLines || got != sittings*each {
		t.Errorf("loaded %d lines, %d of them new", len(lines), got)
	}
	if info, err := os.Stat(shared.path); err != nil || info.Size() > 2*historyBytes {
		t.Errorf("the file was not trimmed: %v, %v", info, err)
	}
}

func TestUnusableHistoryIsIgnored(t *testing.T) {
	underAFile := filepath.Join(historyHolding(t, "").path, "history")
	for _, path := range []string{"", t.TempDir(), underAFile} {
		h := history{path: path}
		h.add("line")
		if got := h.load(); got != nil {
			t.Errorf("%q gave %q", path, got)
		}
	}
}

func TestHistoryPath(t *testing.T) {
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	for chosen, want := range map[string]string{"": filepath.Join(state, "bloomlab", "history"), "mine": "mine"} {
		t.Setenv("BLOOMLAB_HISTORY", chosen)
		if got := HistoryPath(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
