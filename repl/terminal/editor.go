package terminal

import (
	"io"
	"os"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

// An editor takes keys from the input to the buffer, and the line from there to the display.
type editor struct {
	input      *input
	buffer     *buffer
	display    display
	completer  func(before string) (start int, candidates []string)
	prompt     string
	normalMode *term.State
}

func (e *editor) readLine(prompt string) (string, error) {
	if err := e.enterRawMode(); err != nil {
		return "", io.EOF // only a terminal that has hung up refuses
	}
	defer e.leaveRawMode()

	e.prompt = prompt
	if err := e.edit(); err != nil {
		mark := ""
		if err == ErrInterrupted {
			mark = "^C"
		}
		e.leaveOnScreen(mark)
		e.buffer.abandon()
		return "", err
	}
	e.leaveOnScreen("")
	return e.buffer.enter(), nil
}

// edit handles keys until one ends the line.
func (e *editor) edit() error {
	for {
		if len(e.input.pending) == 0 { // a burst of keys is drawn once
			e.draw()
		}
		k, err := e.input.nextKey()
		switch {
		case err != nil:
			return err
		case k == keyEnter:
			return nil
		case k == keyInterrupt:
			return ErrInterrupted
		case k == keyEOF && e.buffer.text() == "":
			return io.EOF
		}
		e.handle(k)
	}
}

// handle ignores any key that it does not know.
func (e *editor) handle(k key) {
	switch {
	case k.isText():
		e.buffer.insert(printable(string(k)))
	case slices.Contains(editingKeys, k):
		e.buffer.press(k)
	case (k == keyDelete || k == keyEOF) && e.buffer.after != "":
		e.buffer.press(keyEOF) // within a line, Ctrl-D deletes
	case k == keyCutWord:
		e.buffer.cutWord()
	case k == keyTab && e.completer != nil:
		e.complete()
	case k == keyClear:
		e.display.clearScreen()
	case k == keySuspend:
		e.leaveOnScreen("^Z")
		e.leaveRawMode()
		suspend()
		e.enterRawMode() // if this fails, so does the next read
	}
}

func (e *editor) draw() {
	prompt := e.prompt
	if e.buffer.search != "" {
		prompt = "(" + e.buffer.search + ") "
	}
	e.display.draw(line{prompt + e.buffer.before, e.buffer.after})
}

// leaveOnScreen shows the whole line followed by suffix, and moves below it.
func (e *editor) leaveOnScreen(suffix string) {
	e.display.finish(e.prompt + e.buffer.text() + suffix)
}

// enterRawMode asks for each key as it is pressed, and for marks around a paste.
func (e *editor) enterRawMode() error {
	normal, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return err
	}
	e.normalMode = normal
	os.Stdout.WriteString(ansi.SetModeBracketedPaste)
	return nil
}

func (e *editor) leaveRawMode() {
	os.Stdout.WriteString(ansi.ResetModeBracketedPaste)
	term.Restore(int(os.Stdin.Fd()), e.normalMode)
}
