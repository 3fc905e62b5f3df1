// Package terminal is the interactive prompt: line editing, completion and history.
//
// Readline edits the line and walks and searches the history (buffer.go). It
// misreads many keys and misplaces the cursor in wide text, so this package
// stands on both sides of it: keyboard.go reads the keys, and display.go draws.
package terminal

import (
	"os"

	"golang.org/x/term"
)

// Interactive reports whether standard input and standard output are both terminals.
func Interactive() bool {
	return IsTerminal(os.Stdin) && IsTerminal(os.Stdout)
}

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

func size() (width, height int) {
	width, height, _ = term.GetSize(int(os.Stdout.Fd()))
	if width <= 0 {
		width = 80
	}
	if height <= 0 {
		height = 24
	}
	return width, height
}
