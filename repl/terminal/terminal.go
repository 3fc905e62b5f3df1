// Package terminal is the interactive prompt: line editing, completion and history.
// It also shows pictures (pictures.go).
//
// A key travels like this:
//
//	standard input -> keyboard.go -> readline (buffer.go) -> display.go -> screen
//
// Readline holds the line. It moves the cursor, deletes, cuts and pastes back,
// remembers the lines that were entered, and walks and searches through them.
// The rest is done here, because readline 1.5.1 gets it wrong. The tests show
// the right behaviour.
//
//   - Reading keys (keyboard.go, keys.go). Readline takes Delete on an empty line,
//     or Ctrl-Space, for the end of the input. It does not know some terminals'
//     Home and End, and it obeys a Tab or a Ctrl-C inside pasted text.
//   - Waiting for input (input.go). Readline keeps what it has read ahead to
//     itself, so the rest of a paste could not be dropped after an error.
//   - Drawing (display.go). Readline steps back one column for each character, but
//     a Chinese character is two columns wide, so the cursor lands in the wrong
//     place. It also garbles a line that is taller than the window.
//   - Completion (complete.go). Readline can only add to what was typed, so it can
//     neither turn "CH" into "check" nor put a quote before a file's name.
//   - Raw mode (rawmode.go). Readline does not restore the terminal when a signal
//     ends the program.
//   - The history file (history.go). Readline lets other users read it, and does
//     not lock it against a second bloomlab.
package terminal

import (
	"cmp"
	"os"

	"golang.org/x/term"
)

// IsTerminal reports whether f is a terminal.
func IsTerminal(f *os.File) bool {
	return term.IsTerminal(int(f.Fd()))
}

// Dumb reports whether the terminal says that it understands no escape sequences.
func Dumb() bool {
	return os.Getenv("TERM") == "dumb"
}

// Width returns the number of columns of standard output's terminal, or 80 if unknown.
func Width() int {
	width, _ := size()
	return width
}

// Height returns the number of rows of standard output's terminal, or 24 if unknown.
func Height() int {
	_, height := size()
	return height
}

func size() (width, height int) {
	width, height, _ = term.GetSize(int(os.Stdout.Fd())) // 0 by 0 if unknown
	return cmp.Or(width, 80), cmp.Or(height, 24)
}
