package termtest

import (
	"bufio"
	"cmp"
	"io"
	"strings"
	"sync"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// A screen is a terminal emulator that one goroutine writes while another looks.
type screen struct {
	mu       sync.Mutex
	emulator *vt.Emulator
	rowFull  bool // a wide character has just filled the row
}

// newScreen makes a screen that sends its answers to a program's queries to replies.
func newScreen(width, height int, replies io.Writer) *screen {
	s := &screen{emulator: vt.NewEmulator(cmp.Or(width, 80), cmp.Or(height, 24))}
	s.emulator.SetScrollbackSize(1)
	go io.Copy(replies, s.emulator)
	return s
}

// show displays a program's output until it ends.
func (s *screen) show(output io.Reader) {
	defer s.emulator.Close()
	for reader := bufio.NewReader(output); ; {
		r, _, err := reader.ReadRune()
		if err != nil {
			return
		}
		s.put(r)
	}
}

// put wraps wide characters as real terminals do. The emulator loses them at the right edge.
func (s *screen) put(r rune) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wide := ansi.StringWidth(string(r)) == 2
	if s.rowFull && !unicode.IsControl(r) || wide && s.cellsLeft() < 2 {
		s.emulator.WriteString("\r\n")
	}
	s.rowFull = wide && s.cellsLeft() == 2
	s.emulator.WriteString(string(r))
}

func (s *screen) cellsLeft() int {
	return s.emulator.Width() - s.emulator.CursorPosition().X
}

func (s *screen) snapshot() (text string, column, row int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	cursor := s.emulator.CursorPosition()
	return strings.TrimRight(s.emulator.String(), " \n"), cursor.X, cursor.Y
}
