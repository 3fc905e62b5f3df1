// Package termtest runs a program at a pseudo-terminal, so that a test can type
// at it and look at the screen as a user would. It works on Unix only.
package termtest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	xterm "golang.org/x/term"
)

// patience is long because only a failing test waits it out.
const patience = 20 * time.Second

// A Terminal is a running program and its screen. Its methods end the test if they fail.
type Terminal struct {
	t      testing.TB
	cmd    *exec.Cmd
	pty    *os.File
	screen *screen
	exited chan struct{} // closed once the program has ended and all it wrote is shown
}

// Start runs cmd at a terminal of the given size, until the test ends at the latest.
// Standard streams that cmd already has are left alone. With a size of 0 by 0 the
// terminal reports just that, as some do, and the screen is 80 by 24.
func Start(t testing.TB, cmd *exec.Cmd, width, height int) *Terminal {
	t.Helper()
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{t, cmd, file, newScreen(width, height, file), make(chan struct{})}
	go func() {
		term.screen.show(file)
		cmd.Wait()
		close(term.exited)
	}()
	t.Cleanup(func() {
		cmd.Process.Kill()
		file.Close()
	})
	return term
}

// Type sends keys as a terminal would: "\r" is Enter, "\x03" is Ctrl-C.
func (term *Terminal) Type(keys string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// Screen returns the rows on the screen, without trailing spaces or trailing empty rows.
func (term *Terminal) Screen() string {
	text, _, _ := term.screen.snapshot()
	return text
}

// Cursor returns the cursor's column and row, counted from 0.
func (term *Terminal) Cursor() (column, row int) {
	_, column, row = term.screen.snapshot()
	return column, row
}

// WaitFor waits until text is anywhere on the screen.
func (term *Terminal) WaitFor(text string) {
	term.t.Helper()
	term.waitUntil(fmt.Sprintf("%q", text), func() bool { return strings.Contains(term.Screen(), text) })
}

// WaitForEnd waits until the screen ends with text, such as a new prompt.
func (term *Terminal) WaitForEnd(text string) {
	term.t.Helper()
	text = strings.TrimRight(text, " ")
	term.waitUntil(fmt.Sprintf("%q at the end", text), func() bool { return strings.HasSuffix(term.Screen(), text) })
}

// WaitForCursor waits until the cursor is at the given column and row.
func (term *Terminal) WaitForCursor(column, row int) {
	term.t.Helper()
	term.waitUntil(fmt.Sprintf("the cursor at %d,%d", column, row), func() bool {
		x, y := term.Cursor()
		return x == column && y == row
	})
}

// Signal sends the program a signal, as kill does.
func (term *Terminal) Signal(signal os.Signal) {
	term.t.Helper()
	if err := term.cmd.Process.Signal(signal); err != nil {
		term.t.Fatal(err)
	}
}

// Mode describes the terminal's settings, such as whether it echoes, for comparing.
func (term *Terminal) Mode() string {
	term.t.Helper()
	mode, err := xterm.GetState(int(term.pty.Fd()))
	if err != nil {
		term.t.Fatal(err)
	}
	return fmt.Sprint(*mode)
}

// Wait waits for the program to end and returns its status as a shell shows it:
// if a signal ended it, that is 128 plus the signal's number.
func (term *Terminal) Wait() int {
	term.t.Helper()
	select {
	case <-term.exited:
	case <-time.After(patience):
		term.giveUp("the program to end")
	}
	if status := term.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return term.cmd.ProcessState.ExitCode()
}

func (term *Terminal) waitUntil(what string, happened func() bool) {
	term.t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			term.giveUp(what)
		}
	}
}

func (term *Terminal) giveUp(what string) {
	term.t.Helper()
	text, column, row := term.screen.snapshot()
	term.t.Fatalf("gave up waiting for %s; the cursor is at %d,%d and the screen shows:\n%s", what, column, row, text)
}

// Resize changes the size of the window, as dragging its corner does.
func (term *Terminal) Resize(width, height int) {
	term.t.Helper()
	term.screen.mu.Lock()
	defer term.screen.mu.Unlock()
	term.screen.emulator.Resize(width, height)
	if err := pty.Setsize(term.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		term.t.Fatal(err)
	}
}

// FullScreen reports whether the program has switched to the alternate screen.
func (term *Terminal) FullScreen() bool {
	term.screen.mu.Lock()
	defer term.screen.mu.Unlock()
	return term.screen.emulator.IsAltScreen()
}
