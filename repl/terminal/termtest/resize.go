package termtest

import "github.com/creack/pty"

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
