package terminal

import (
	"os"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"bloomlab/repl/cleanup"
)

// enterRawMode asks for each key as it is pressed, and perhaps for marks around
// a paste. The terminal is put back by leave, or by a signal that ends the program.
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
		if normal, err = term.MakeRaw(keyboard); err == nil {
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

// awaitForeground sets the mode that the terminal already has, which stops a
// background job. It must stop before it catches signals, or kill could not end it.
func awaitForeground(keyboard int) error {
	mode, err := term.GetState(keyboard)
	if err != nil {
		return err
	}
	return term.Restore(keyboard, mode)
}
