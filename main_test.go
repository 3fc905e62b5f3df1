//go:build unix

package main

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/testscript"

	"bloomlab/repl/terminal/termtest"
)

var update = flag.Bool("update", false, "rewrite the expected output in the transcripts")

// The test binary is also the real program, under the name bloomlab.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"bloomlab": main}) }

func TestTranscripts(t *testing.T) {
	withEngine := func(env *testscript.Env) error { // for the files that real systems wrote
		folder, err := filepath.Abs("engine")
		env.Setenv("ENGINE", folder)
		return err
	}
	testscript.Run(t, testscript.Params{Dir: "repl/testdata", UpdateScripts: *update, Setup: withEngine})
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
	s.say("ne\tdemo counti\tm=32 k=3", "counting filter, 32 counters", "demo>")
	s.say("add ant bee cow", "+ new  * collision", "demo>")
	s.say("chekc panda", "did you mean check?", "demo>")
	s.say("\x00\x1b[3~\x1b[15~check panda", "false positive", "demo>") // stray keys
	s.Type("add 布过滤器" + left + left + left)
	_, row := s.Cursor()
	s.WaitForCursor(len("demo> add ")+2, row)
	s.say("隆", "\n布隆过滤器  ", "demo>")
	s.Type("never run" + ctrlC)
	s.WaitForEnd("never run^C\ndemo>")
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
	if files, _ := os.ReadDir(s.folder); len(files) != 1 || strings.Count(string(kept), ",true,") != 2 {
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
	const prompt, question = "[lesson] demo>", "(Enter passes)>"
	s.WaitForEnd("mine>")
	s.say("lesson basics", "next: new demo m=32 k=3", "[lesson] bloomlab>")
	s.say("", "next: add ant", prompt)
	s.say("", "next: add bee cow", prompt)
	s.say("add owl", "owl   3 23  0", prompt)
	s.say("new other", "other: classic", "[lesson] other>")
	s.say("", "next: explain owl", prompt)
	s.say("", "After your changes", question)
	s.say("undo", "as the lesson left them", question)
	s.say("check owl cow", "owl  definitely not present", question)
	s.Type(ctrlD)
	s.WaitForEnd("mine>")
	s.say("use demo", `there is no filter "demo"`, "mine>")
}

func bracketed(paste string) string { return "\x1b[200~" + paste + "\x1b[201~" }

func TestAnErrorDropsTheRestOfAPaste(t *testing.T) {
	t.Parallel()
	const start = "new g\r! use nobody\radd ant\radd @nosuch.txt\r"
	long := start + strings.Repeat("save g.bloom\r", 2000) // more than a terminal holds at once
	for _, test := range []struct{ name, paste, dropped string }{
		{"bracketed", bracketed(start + "save g.bloom\r"), "1 line "},
		{"bracketed, unfinished", bracketed(start + "\radd bee\rsave g.bloom"), "2 lines"},
		{"bracketed, long", bracketed(long), "2,000 lines"},
		{"plain", start + "save g.bloom\r", "1 line "},
		{"plain, unfinished", start + "\radd bee\rsave g.bloom", "2 lines"},
		{"plain, long", long, "2,000 lines"},
	} {
		for prompt, args := range map[string][]string{"bloomlab>": nil, "[lesson] bloomlab>": {"-c", "lesson basics"}} {
			t.Run(test.name+" at "+prompt, func(t *testing.T) {
				t.Parallel()
				s := sit(t, t.TempDir(), 80, args...)
				s.WaitForEnd(prompt)
				s.Type(test.paste)
				s.WaitFor("warning: dropped " + test.dropped)
				s.WaitForEnd("g>")
				s.say("check ant", "ant  probably present", "g>")
				if _, err := os.Stat(filepath.Join(s.folder, "g.bloom")); err == nil {
					t.Errorf("the paste went on:\n%s", s.Screen())
				}
			})
		}
	}
}

func TestALessonsOwnErrorDropsAPaste(t *testing.T) {
	t.Parallel()
	for _, failing := range []string{"add @nosuch.txt", "assert m == 1"} {
		folder := t.TempDir()
		script := "new g\n" + failing + "\nshow\n"
		if err := os.WriteFile(filepath.Join(folder, "own.lab"), []byte(script), 0o644); err != nil {
			t.Fatal(err)
		}
		s := sit(t, folder, 80, "-c", "lesson own.lab")
		s.WaitForEnd("[lesson] bloomlab>")
		s.say("new g\r\rsave g.bloom", "dropped 1 line ", "[lesson] g>")
	}
}

func TestColourFollowsTheTerminal(t *testing.T) {
	t.Parallel()
	for env, want := range map[string]bool{
		"TERM=tmux": true, "TERM=screen": true, "TERM=foot": true, "TERM=putty": true,
		"TERM=dumb COLORTERM=truecolor": false, "TERM=xterm NO_COLOR=1": false, "TERM=": false,
	} {
		cmd := exec.Command("bloomlab", "-c", "new f m=8 k=1", "-c", "add ant")
		cmd.Env = strings.Fields(env)
		screen, err := pty.Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		shown, _ := io.ReadAll(screen) // a terminal's output may end with an error
		screen.Close()
		if err := cmd.Wait(); err != nil || strings.Contains(string(shown), "\x1b[38;5;") != want {
			t.Errorf("%s: %v, %q", env, err, shown)
		}
	}
}

func TestNumbersStayWholeInANarrowWindow(t *testing.T) {
	t.Parallel()
	commands := []string{
		"new big counting n=123456 fpr=0.01%", "add @ints:12345", "stats", "explain 7", "list", "calc n=1e12 fpr=1e-9",
		"new c cuckoo m=8 fingerprint=32", "add ant bee cow owl",
		"sweep k=3 m=100000,200000,300000,400000,500000,600000 n=10000 trials=0 out=none", "history",
	}
	// Short numbers are left out: a chart's labels differ with its width.
	number := regexp.MustCompile(`\d{4,}|\d+([,.]\d+|e-\d+)+%?( [KMGT]B)?`)
	numbersAt := func(width int) map[string]int {
		cmd := exec.Command("bloomlab", "--echo", "-c", strings.Join(commands, "\n"))
		cmd.Dir = t.TempDir()
		window := termtest.Start(t, cmd, width, 400)
		if status := window.Wait(); status != 0 {
			t.Fatal(window.Screen())
		}
		counts := map[string]int{}
		for _, found := range number.FindAllString(window.Screen(), -1) {
			counts[found]++
		}
		return counts
	}
	wide := numbersAt(200)
	for _, width := range []int{30, 33, 37, 40} {
		narrow := numbersAt(width)
		for number, times := range wide {
			if narrow[number] < times {
				t.Errorf("%s is broken at %d columns", number, width)
			}
		}
	}
}

func TestALessonMarksAnswers(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	quiz := "# Quiz\nask a k\ncalc n=20 m=100\nask b choose=m points=2\ncalc n=20 m=321\nassert fpr < 1%\nask c k\ncalc n=10 m=100\n"
	if err := os.WriteFile(filepath.Join(folder, "quiz.lab"), []byte(quiz), 0o600); err != nil {
		t.Fatal(err)
	}
	s := sit(t, folder, 80, "-c", "lesson quiz.lab")
	const prompt = "your answer (Enter passes)>"
	s.WaitForEnd(prompt)
	s.say("4", "Not so: the answer is 3.\n2/3 next: calc n=20 m=?", prompt)
	s.say("m=400", "Right.", prompt)
	s.say("", "Your score: 2 of 3, and 1 question passed over.", "[lesson] bloomlab>")
}

func TestALessonMovesBetweenStepsAndKeepsThemInSight(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	talk := "# Talk\nnew f n=500\n\n# Add.\nadd ant\nassert added == 1\n\n# Count.\nmeasure\nassert hits == 0\n\n# We saw none.\n\n# Many.\ncheck ant @ints:70 --each\n"
	if err := os.WriteFile(filepath.Join(folder, "talk.lab"), []byte(talk), 0o600); err != nil {
		t.Fatal(err)
	}
	s := sit(t, folder, 80, "-c", "lesson talk.lab 2")
	const prompt = "[lesson] f>"
	s.WaitFor("2/4 next: add ant")
	s.say("skip", "3/4 next: measure", prompt)
	s.say("skip", "4/4 next: check", prompt)
	if screen := s.Screen(); strings.Contains(screen, "We saw") || strings.Contains(screen, "hits") {
		t.Error(screen)
	}
	s.say("", "ant  probably present", "q shows all)")
	s.say("", "That is the end", prompt)
	s.say("goto 9", "from 1 to 4", prompt)
	s.say("goto 3", "3/4 next", prompt)
	s.say("back", "2/4 next", prompt)
	s.say("stats", "0 distinct keys", prompt)
}
