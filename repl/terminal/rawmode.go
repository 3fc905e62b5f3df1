package terminal

import (
	"os"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"bloomlab/repl/cleanup"
)

// enterRawMode asks the terminal to send each key as it is pressed, without showing it.
// With markPastes, it also asks for marks around pasted text.
// The terminal is put back by leave, or by a signal that ends the program.
func enterRawMode(markPastes bool) (leave func(), err error) {
	keyboard := int(os.Stdin.Fd())
	if err := awaitForeground(keyboard); err != nil {
		return nil, err
	}
	var marksOn, marksOff string
	if markPastes {
		marksOn, marksOff = ansi.SetModeBracketedPaste, ansi.ResetModeBracketedPaste
	}
	var normal *term.State
	change := func() (err error) {
		normal, err = term.MakeRaw(keyboard)
		if err == nil {
			os.Stdout.WriteString(marksOn)
		}
		return err
	}
	restore := func() {
		term.Restore(keyboard, normal)
		os.Stdout.WriteString(marksOff)
	}
	release, err := cleanup.Guard(change, func() {
		restore()
		os.Stderr.WriteString("\n") // the shell's prompt gets a line of its own
	})
	if err != nil {
		return nil, err
	}
	return func() {
		restore()
		release()
	}, nil
}

// awaitForeground waits while the program is a background job. The system pauses
// any such job that sets the terminal's mode, so we set the mode that it already has.
// This must come before cleanup.Guard: a paused program cannot act on the signals
// that it has asked to catch, so kill could not end it.
func awaitForeground(keyboard int) error {
	mode, err := term.GetState(keyboard)
	if err != nil {
		return err
	}
	return term.Restore(keyboard, mode)
}
