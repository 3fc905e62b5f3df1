//go:build unix

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bloomlab/repl/terminal/termtest"
)

var update = flag.Bool("update", false, "rewrite the expected output in the transcripts")

// The test binary is also the real program, under the name bloomlab.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"bloomlab": main}) }

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "repl/testdata", UpdateScripts: *update})
}

// A seat is the real program at a pseudo-terminal.
type seat struct {
	*termtest.Terminal
	folder string
}

func sit(t *testing.T, folder string, width int, args ...string) seat {
	cmd := exec.Command("bloomlab", args...)
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "TERM=xterm", "CI=", "NO_COLOR=", "BLOOMLAB_HISTORY="+filepath.Join(folder, "history"))
	return seat{termtest.Start(t, cmd, width, 60), folder}
}

// say types a line, and waits for an answer and then for the prompt.
func (s seat) say(line, answer, prompt string) {
	s.Type(line + "\r")
	s.WaitFor(answer)
	s.WaitForEnd(prompt)
}

func (s seat) leave(t *testing.T, want int) {
	t.Helper()
	if status := s.Wait(); status != want {
		t.Errorf("status %d, want %d\n%s", status, want, s.Screen())
	}
}

const (
	ctrlC, ctrlD = "\x03", "\x04"
	up, left     = "\x1b[A", "\x1b[D"
	longSweep    = "sweep k=3,4 n=1000 trials=1e6 probes=1e5 out=long.png"
)

func TestASittingAtThePrompt(t *testing.T) {
	t.Parallel()
	s := sit(t, t.TempDir(), 80)
	s.WaitFor("lesson basics teaches")
	s.WaitForEnd("bloomlab>")
	s.say("ne\tdemo cou\tm=32 k=3", "counting filter, 32 counters", "demo>")
	s.say("add ant bee cow", "+ new  * collision", "demo>")
	s.say("chekc panda", "did you mean check?", "demo>")
	s.say("\x00\x1b[3~\x1b[15~check panda", "false positive", "demo>") // stray keys
	s.Type("add 布过滤器" + left + left + left)
	_, row := s.Cursor()
	s.WaitForCursor(len("demo> add ")+2, row)
	s.say("隆", "\n布隆过滤器  ", "demo>")
	s.Type("never run" + ctrlC)
	s.WaitForEnd("demo>")
	s.Type(ctrlD)
	s.leave(t, 0)

	if info, err := os.Stat(filepath.Join(s.folder, "history")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
	again := sit(t, s.folder, 80)
	again.WaitForEnd("bloomlab>")
	again.Type(up)
	again.WaitForEnd("bloomlab> add 布隆过滤器")
}

func TestCtrlCKeepsWhatASweepHasFinished(t *testing.T) {
	t.Parallel()
	s := sit(t, t.TempDir(), 80, "--no-history")
	s.WaitForEnd("bloomlab>")
	s.Type(longSweep + "\r")
	s.WaitFor("s]") // the time left, at the end of the progress bar
	s.Type(ctrlC)
	s.WaitFor("partial:")
	s.WaitForEnd("bloomlab>")
	s.say("export kept.csv", "wrote kept.csv", "bloomlab>")
	s.Type("quit\r")
	s.leave(t, 0)
	kept, _ := os.ReadFile(filepath.Join(s.folder, "kept.csv"))
	if files, _ := os.ReadDir(s.folder); len(files) != 1 || strings.Count(string(kept), ",true\n") != 2 {
		t.Errorf("%v\n%s", files, kept)
	}
}

func TestCtrlCEndsAScript(t *testing.T) {
	t.Parallel()
	s := sit(t, t.TempDir(), 80, "-c", "new big hll truth=off", "-c", "! add @random:1e10", "-c", "echo went on")
	s.WaitFor("s]")
	s.Type(ctrlC)
	s.WaitFor("error: interrupted")
	if s.leave(t, 130); strings.Contains(s.Screen(), "went on") || !strings.Contains(s.Screen(), "added ") {
		t.Error(s.Screen())
	}
}

func TestCtrlCEndsAWaitForInput(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"add @-", "add @-[email]", "plot a.png from=-", "source -"} {
		s := sit(t, t.TempDir(), 80, "-c", "new f", "-c", command)
		s.WaitFor("sized for")
		s.Type(ctrlC)
		s.leave(t, 130)
	}
}

func TestANarrowWindow(t *testing.T) {
	t.Parallel()
	s := sit(t, t.TempDir(), 32, "-i", "-c", "new demo m=64 k=3", "--ascii")
	s.WaitForEnd("demo>")
	s.say("add ant bee cow", "\n  40 ............#.......\n", "demo>")
	s.Type("sweep k=1..3 \t\t")
	s.WaitFor("precision=")
	s.say("out=none", "3 of 3 intervals", "demo>")
}

func TestALessonWithADetour(t *testing.T) {
	t.Parallel()
	s := sit(t, t.TempDir(), 80, "-i", "-c", "new mine")
	const prompt = "[lesson] demo>"
	s.WaitForEnd("mine>")
	s.say("lesson basics", "next: new demo m=32 k=3", "[lesson] bloomlab>")
	s.say("", "next: add ant", prompt)
	s.say("", "next: add bee cow", prompt)
	s.say("add owl", "owl   3 23  0", prompt)
	s.say("new other", "other: classic", "[lesson] other>")
	s.say("", "next: explain owl", prompt)
	s.say("", "After your changes", prompt)
	s.say("undo", "as the lesson left them", prompt)
	s.say("check owl cow", "owl  definitely not present", prompt)
	s.Type(ctrlD)
	s.WaitForEnd("mine>")
	s.say("use demo", `there is no filter "demo"`, "mine>")
}
