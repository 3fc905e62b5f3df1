//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	"fmt"
)

const escape, rightArrow = "\x1b", "\x1b[C"

func TestLiveFromThePrompt(t *testing.T) {
	t.Parallel()
	s := sit(t, t.TempDir(), 80)
	s.WaitForEnd("bloomlab>")
	s.Type("live\r")
	s.WaitFor("Esc leave")
	s.Type("ant\rbee\rcow\rpanda")
	s.WaitFor("false positive: all its cells are set")
	s.WaitFor("x k=3") // measured in the background
	s.Type(rightArrow + rightArrow)
	s.WaitFor("48 bits")

	s.Resize(30, 10)
	s.WaitFor("live needs 40 by 14")
	s.Resize(160, 48)
	s.WaitForEnd("Esc leave")
	if rows := strings.Count(s.Screen(), "\n") + 1; rows != 48 || !s.FullScreen() {
		t.Errorf("%d rows:\n%s", rows, s.Screen())
	}

	s.Type(escape)
	s.WaitFor("it holds 3 keys")
	s.WaitForEnd("demo>")
	s.say("history", "add cow\nresize m=48 k=3\n", "demo>")
	s.say("undo", "took back: live", "bloomlab>")
}

// normalMode is the mode of a terminal that no program has touched.
func normalMode(t *testing.T) string {
	outer, inner, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer outer.Close()
	defer inner.Close()
	mode, err := term.GetState(int(outer.Fd()))
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(*mode)
}

func TestLiveGivesTheTerminalBack(t *testing.T) {
	for _, way := range []struct {
		name, key string
		signal    os.Signal
		status    int
	}{
		{name: "Esc", key: escape},
		{name: "Ctrl-C", key: ctrlC, status: 130},
		{name: "SIGINT", signal: os.Interrupt, status: 130},
		{name: "SIGTERM", signal: syscall.SIGTERM, status: 143},
	} {
		t.Run(way.name, func(t *testing.T) {
			t.Parallel()
			s := sit(t, t.TempDir(), 80, "-c", "echo before", "-c", "live", "-c", "echo went on")
			s.WaitFor("Esc leave")
			s.Type("\t")
			s.WaitFor("Tab stop")
			if s.Mode() == normalMode(t) {
				t.Error("the view did not take the terminal")
			}
			if way.signal != nil {
				s.Signal(way.signal)
			}
			s.Type(way.key)
			s.leave(t, way.status)
			screen := s.Screen()
			if s.Mode() != normalMode(t) || s.FullScreen() || !strings.HasPrefix(screen, "before") {
				t.Errorf("the terminal is not as it was:\n%s", screen)
			}
			if strings.Contains(screen, "went on") != (way.status == 0) {
				t.Error(screen)
			}
		})
	}
}

func TestCtrlCLeavesLiveAndKeepsTheFilter(t *testing.T) {
	t.Parallel()
	s := sit(t, t.TempDir(), 80, "-i", "-c", "new mine cuckoo")
	s.WaitForEnd("mine>")
	s.Type("live\r")
	s.WaitFor("Del delete")
	s.Type("ant\r" + ctrlC)
	s.WaitFor("it holds 1 key")
	s.WaitForEnd("mine>")
	s.say("check ant", "probably present", "mine>")
}

func TestALessonOpensLiveButItsReplayDoesNot(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	lesson := "# A look\n\n# Type a word.\nlive\n\n# And now.\nnew next\n"
	if err := os.WriteFile(filepath.Join(folder, "look.lab"), []byte(lesson), 0o600); err != nil {
		t.Fatal(err)
	}
	s := sit(t, folder, 80, "-c", "lesson look.lab")
	s.WaitFor("next: live")
	s.Type("\r")
	s.WaitFor("Esc leave")
	s.Type("ant\r" + escape)
	s.WaitFor("it holds 1 key")
	s.WaitForEnd("demo>")
	s.say("undo", "as the lesson left them", "bloomlab>")
}
