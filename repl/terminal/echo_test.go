//go:build unix

package terminal

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"testing"
	"time"

	"bloomlab/repl/terminal/termtest"
)

// TestMain lets the test binary double as the program at the terminal.
func TestMain(m *testing.M) {
	if os.Getenv("ECHO_PROMPT") != "" {
		echo()
		return
	}
	m.Run()
}

// echo shows each line that it reads in brackets. Its prompt is four cells wide.
func echo() {
	prompt, err := Open(Config{HistoryPath: os.Getenv("BLOOMLAB_HISTORY"), Complete: completeWord})
	if err != nil {
		log.Fatal(err)
	}
	defer prompt.Close()
	for {
		text, err := prompt.ReadLine("\x1b[32m词\x1b[0m> ")
		switch {
		case err == io.EOF:
			fmt.Println("end of input")
		case err != nil:
			fmt.Println(err)
		case text == "quit":
			return
		case text == "work":
			workUntilInterrupted()
		case text == "save":
			saveForever()
		case text == "view":
			startViewer()
		case text == "drop":
			prompt.DropWaiting()
			readWithoutThePrompt()
		case text == "read":
			readWithoutThePrompt()
		case len(text) > 1000:
			fmt.Println(len(text), "bytes")
		default:
			fmt.Printf("[%s]\n", text)
		}
	}
}

// readWithoutThePrompt takes over standard input, as a full-screen view does.
func readWithoutThePrompt() {
	fmt.Println("reading")
	time.Sleep(200 * time.Millisecond) // lets any other reader get there first
	var word string
	fmt.Scanln(&word)
	fmt.Println("got", word)
}

func workUntilInterrupted() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Println("working")
	<-ctx.Done()
	fmt.Println("stopped")
}

func completeWord(before string) (start int, candidates []string) {
	words := []string{"check ", "counting ", "count-min ", `"my keys.txt" `, "中文 ", "中午 "}
	for i := range 500 {
		words = append(words, fmt.Sprintf("x%03d ", i))
	}
	words = append(words, "wa"+strings.Repeat("a", 50), "wb"+strings.Repeat("b", 50))
	start = strings.LastIndex(before, " ") + 1
	for _, word := range words {
		if strings.HasPrefix(strings.TrimPrefix(word, `"`), strings.ToLower(before[start:])) {
			candidates = append(candidates, word)
		}
	}
	return start, candidates
}

const echoPrompt = "词> "

func echoCommand(env ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append([]string{"ECHO_PROMPT=1", "TERM=xterm", "GORACE=atexit_sleep_ms=0 halt_on_error=1"}, env...)
	return cmd
}

func startEcho(t *testing.T, width, height int, env ...string) *termtest.Terminal {
	t.Helper()
	term := termtest.Start(t, echoCommand(env...), width, height)
	term.WaitForEnd(echoPrompt)
	return term
}

// wantLine types keys and Enter on a cleared screen, and checks the line that was read.
func wantLine(t *testing.T, term *termtest.Terminal, keys, want string) {
	t.Helper()
	term.Type("\x0c")
	term.WaitForCursor(4, 0)
	term.Type(keys + "\r")
	term.WaitForEnd("[" + want + "]\n" + echoPrompt)
}

func wantScreen(t *testing.T, term *termtest.Terminal, rows ...string) {
	t.Helper()
	want := strings.Join(rows, "\n")
	term.WaitForEnd(want)
	if got := term.Screen(); got != want {
		t.Fatalf("the screen shows:\n%s\nwant:\n%s", got, want)
	}
}

func quit(t *testing.T, term *termtest.Terminal) {
	t.Helper()
	term.Type("quit\r")
	if status := term.Wait(); status != 0 {
		t.Errorf("exit status %d:\n%s", status, term.Screen())
	}
}
