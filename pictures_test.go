//go:build unix

package main

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/sixel"
	"github.com/creack/pty"
)

// What a terminal is asked last, and what some of them answer.
const (
	lastQuestion = "\x1b[c"
	cellOf10By20 = "\x1b[6;20;10t"
	plainAnswer  = "\x1b[?64;1;44c"
	xtermAnswer  = "\x1bP>|XTerm(379)\x1b\\" + cellOf10By20 + "\x1b[?63;1;4;6c"
	kittyAnswer  = "\x1bP>|kitty(0.26.5)\x1b\\" + cellOf10By20 + "\x1b[?62;c"
	itermAnswer  = "\x1bP>|iTerm2 3.5.0\x1b\\" + cellOf10By20 + "\x1b[?62;4c"

	smallSweep = "sweep k=1..3 n=100 trials=2 probes=100 out=none"
	textChart  = "number of hashes"
)

// A wire is the real program at a pseudo-terminal of 80 by 24, where the test
// plays the terminal's part: it sees every byte, and answers if it likes.
type wire struct {
	t    *testing.T
	pty  *os.File
	read chan string
	seen string // not yet returned by until
}

// plugIn runs a line of sh, with only those variables that say what the terminal is.
func plugIn(t *testing.T, line string, variables ...string) *wire {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = t.TempDir()
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "TERM=xterm", "NO_COLOR=1",
		"BLOOMLAB_HISTORY=" + filepath.Join(cmd.Dir, "history")}, variables...)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	w := &wire{t: t, pty: file, read: make(chan string, 1000)}
	go func() {
		defer close(w.read)
		for buffer := make([]byte, 1<<16); ; {
			n, err := file.Read(buffer)
			if err != nil {
				return
			}
			w.read <- string(buffer[:n])
		}
	}()
	t.Cleanup(func() {
		cmd.Process.Kill()
		file.Close()
		cmd.Wait()
	})
	return w
}

func (w *wire) send(text string) { w.pty.WriteString(text) }

// until waits for some text, and returns what was written before it.
func (w *wire) until(text string) string {
	w.t.Helper()
	for patience := time.After(20 * time.Second); !strings.Contains(w.seen, text); {
		select {
		case more, open := <-w.read:
			if !open {
				w.t.Fatalf("the program ended without %q, after %.2000q", text, w.seen)
			}
			w.seen += more
		case <-patience:
			w.t.Fatalf("gave up waiting for %q, after %.2000q", text, w.seen)
		}
	}
	before, after, _ := strings.Cut(w.seen, text)
	w.seen = after
	return before
}

// run types a line at the prompt, and returns all that is written until it is done.
func (w *wire) run(line string) string {
	w.t.Helper()
	w.send(line + "\recho done\r")
	return w.until(ansi.ResetModeBracketedPaste + "done") // which the prompt leaves as a command starts
}

var pictureCodes = map[string]*regexp.Regexp{
	"kitty": regexp.MustCompile(`\x1b_G[^;\x1b]*;([^\x1b]*)`),
	"iterm": regexp.MustCompile(`\x1b\]1337;File=[^:]*inline=1:([^\a]*)`),
	"sixel": regexp.MustCompile(`\x1bP[\d;]*q([^\x1b]*)`),
}

// pictureIn decodes the one picture in some output. It returns "" if there is none.
func pictureIn(t *testing.T, output string) (protocol string, size image.Point) {
	t.Helper()
	for protocol, code := range pictureCodes {
		var sent strings.Builder
		for _, piece := range code.FindAllStringSubmatch(output, -1) {
			sent.WriteString(piece[1])
		}
		if sent.Len() == 0 {
			continue
		}
		picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(sent.String())))
		if protocol == "sixel" {
			picture, err = new(sixel.Decoder).Decode(strings.NewReader(sent.String()))
		}
		if err != nil {
			t.Fatalf("%s: %v", protocol, err)
		}
		return protocol, picture.Bounds().Size()
	}
	return "", image.Point{}
}

// wantSweep checks that a sweep has a picture in that protocol or else a text chart, and never both.
func wantSweep(t *testing.T, output, want string) (size image.Point) {
	t.Helper()
	got, size := pictureIn(t, output)
	if got != want || strings.Contains(output, textChart) != (want == "") {
		t.Errorf("the picture is %q, want %q, in %.2000q", got, want, output)
	}
	return size
}

func TestTheTerminalsAnswerChoosesTheProtocol(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{xtermAnswer: "sixel", kittyAnswer: "kitty", itermAnswer: "iterm", plainAnswer: ""} {
		w := plugIn(t, "exec bloomlab")
		w.until(lastQuestion)
		w.send(smallSweep[:3] + answer) // in the middle of a word
		if size := wantSweep(t, w.run(smallSweep[3:]), want); want != "" && size != image.Pt(790, 400) {
			t.Errorf("%s: 79 by 20 cells are not %v pixels", want, size)
		}
	}
}

func TestATerminalThatAnswersLate(t *testing.T) {
	t.Parallel()
	w := plugIn(t, "exec bloomlab")
	w.until(lastQuestion)
	wantSweep(t, w.run(smallSweep), "") // so far it is one that never answers
	w.send("echo ab")
	w.until("echo ab")
	for _, b := range []byte(kittyAnswer) {
		w.send(string(b))
		time.Sleep(time.Millisecond)
	}
	output := w.run("cd\r" + smallSweep)
	wantSweep(t, output, "kitty")
	if !strings.Contains(output, " echo abcd\r\n") || strings.Contains(output, "0.26") || strings.Contains(output, lastQuestion) {
		t.Errorf("%.2000q", output)
	}
}

func TestLeavingAtOnceLeavesNoAnswerForTheShell(t *testing.T) {
	t.Parallel()
	w := plugIn(t, `bloomlab; echo left; read line; echo "got <$line>"`)
	w.until(lastQuestion)
	w.send("quit\r")
	w.until("quit")
	time.Sleep(20 * time.Millisecond)
	w.send(xtermAnswer)
	w.until("left")
	w.send("ls\n")
	w.until("got <ls>")
}

func TestAScriptAsksOnlyALocalTerminalWithNoKeysWaiting(t *testing.T) {
	t.Parallel()
	const script = `read line; bloomlab -c '` + smallSweep + `'; echo left; read line; echo "got <$line>"`
	w := plugIn(t, script, "XTERM_VERSION=XTerm(379)")
	w.send("\n")
	w.until(lastQuestion)
	w.send(xtermAnswer)
	wantSweep(t, w.until("left"), "sixel")

	for variable, typedAhead := range map[string]string{"XTERM_VERSION=XTerm(379)": "l", "SSH_TTY=/dev/pts/1": ""} {
		w := plugIn(t, script, variable)
		w.send("\n" + typedAhead)
		output := w.until("left")
		if wantSweep(t, output, ""); strings.Contains(output, lastQuestion) {
			t.Errorf("it asked with %s", variable)
		}
		w.send("s\n")
		w.until("got <" + typedAhead + "s>")
	}
}

func TestFlagsAndVariablesChooseTheProtocol(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ before, flags, want string }{
		{"TERM=xterm-kitty", "", "kitty"},
		{"TERM_PROGRAM=iTerm.app", "", "iterm"},
		{"TERM=xterm-kitty", "--pictures sixel", "sixel"},
		{"TERM=xterm-kitty", "--pictures off", ""},
		{"TERM=xterm-kitty", "--ascii", ""},
		{"TERM=tmux-256color LC_TERMINAL=iTerm2", "", ""},
		{"stty rows 12; TERM=xterm-kitty", "", ""},
	} {
		w := plugIn(t, c.before+" bloomlab -c '"+smallSweep+"' "+c.flags+"; echo left")
		wantSweep(t, w.until("left"), c.want)
	}
	plugIn(t, "TMUX=1 bloomlab --pictures kitty -c '"+smallSweep+"'").until("\x1bPtmux;\x1b\x1b_G")
	plugIn(t, "bloomlab --pictures png").until("it must be kitty, iterm, sixel or off")
}

func TestNoPictureReachesAPipeOrJSONOrQuiet(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"| cat", "--json", "--quiet"} {
		w := plugIn(t, "bloomlab --pictures kitty -c '"+smallSweep+"' "+ending+"; echo left")
		if output := w.until("left"); strings.Contains(output, "\x1b") {
			t.Errorf("%s: %.2000q", ending, output)
		}
	}
}

func TestWhichCommandsShowAPicture(t *testing.T) {
	t.Parallel()
	w := plugIn(t, "exec bloomlab --pictures iterm")
	w.until(lastQuestion)
	w.send(plainAnswer)
	w.run("new f m=32 k=3")
	for _, c := range []struct{ line, want string }{
		{strings.Replace(smallSweep, "none", "a.csv", 1), "iterm"},
		{"plot a.svg", "iterm"},
		{"export b.csv", ""},
		{strings.Replace(smallSweep, "1..3", "3", 1), ""},
		{"hashtest hash=sum m=64 keys=ints", "iterm"},
		{"show --out f.svg", "iterm"},
		{"show", ""},
	} {
		if got, _ := pictureIn(t, w.run(c.line)); got != c.want {
			t.Errorf("%s: the picture is %q, want %q", c.line, got, c.want)
		}
	}
}

func TestAReportHasThePictureAlone(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("bloomlab", "-c", smallSweep+" size=400x300", "-c", "report r.md", "-c", "report r.md")
	cmd.Dir = t.TempDir()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	page, _ := os.ReadFile(filepath.Join(cmd.Dir, "r.md"))
	if bytes.Count(page, []byte("![picture")) != 1 || bytes.Contains(page, []byte(textChart)) {
		t.Errorf("%s", page)
	}
	file, _ := os.ReadFile(filepath.Join(cmd.Dir, "r-1.png"))
	if picture, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || picture.Width != 400 {
		t.Errorf("%d wide, %v", picture.Width, err)
	}
}

func TestSwitchesTakeNoValueInTheHelp(t *testing.T) {
	t.Parallel()
	help, err := exec.Command("bloomlab", "--help").Output()
	if err != nil || !bytes.Contains(help, []byte("--echo  ")) || regexp.MustCompile(`true|false`).Match(help) {
		t.Errorf("%v\n%s", err, help)
	}
}

func TestBoxesOnTheScreenAreNamedOnce(t *testing.T) {
	t.Parallel()
	for out, picture := range map[string]string{"none": "the picture", "a.png": "a.png"} {
		w := plugIn(t, "bloomlab --pictures iterm -c 'sweep k=1..2 m=8 n=1 trials=0 title=🙂 out="+out+"'; echo has left")
		output := w.until("has left")
		if strings.Count(output, "has a box") != 1 || !strings.Contains(output, picture+" has a box in place of U+1F642") {
			t.Errorf("out=%s: %q", out, output[max(0, len(output)-400):])
		}
	}
}
