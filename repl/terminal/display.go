package terminal

import (
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
)

// A display shows the line being edited, over as many rows as it needs.
type display struct {
	shown line // what is on the screen now
}

// draw replaces what was shown with l, and puts the cursor between l.before and l.after.
func (d *display) draw(l line) {
	width, height := size()
	erase := d.erase(width)
	l.after += " " // a cell for the cursor, even when the text just fills a row
	text, cursor := l.text(), len(l.before)
	starts, cursorRow := wrap(l, width)

	// Rows that scroll off the screen cannot be erased, so show only those that fit.
	top := max(0, cursorRow-height+1)
	bottom := min(len(starts), top+height) - 1
	starts = append(starts, len(text)) // where the last row ends
	d.shown = line{text[starts[top]:cursor], text[cursor:starts[bottom+1]]}

	column := lipgloss.Width(text[starts[cursorRow]:cursor])
	os.Stdout.WriteString(erase + d.shown.text() + moveTo(bottom-cursorRow, column))
}

// finish replaces what was shown with text that stays, and moves below it.
func (d *display) finish(text string) {
	os.Stdout.WriteString(d.erase(Width()) + text + "\r\n")
	d.shown = line{}
}

func (d *display) clearScreen() {
	os.Stdout.WriteString(ansi.CursorHomePosition + ansi.EraseEntireScreen)
	d.shown = line{}
}

// erase returns the sequence that removes what is shown. It counts the rows
// afresh, because terminals rewrap their text when the window is resized.
func (d *display) erase(width int) string {
	_, cursorRow := wrap(d.shown, width)
	// The space moves the cursor off the top left corner. Erasing from there
	// would make tmux copy the whole screen into its scrollback.
	return moveTo(cursorRow, 0) + " " + ansi.EraseScreenBelow + "\r"
}

// moveTo returns the sequence that moves the cursor up some rows and to a column.
func moveTo(rowsUp, column int) string {
	move := "\r"
	if rowsUp > 0 {
		move += ansi.CursorUp(rowsUp)
	}
	if column > 0 {
		move += ansi.CursorForward(column)
	}
	return move
}

// wrap breaks l into rows as a terminal does: a wide character that does not
// fit moves whole to the next row. It returns the byte offset at which each row starts.
func wrap(l line, width int) (starts []int, cursorRow int) {
	offset := 0
	for row, text := range strings.Split(ansi.Hardwrap(l.text(), width, true), "\n") {
		if offset <= len(l.before) {
			cursorRow = row
		}
		starts = append(starts, offset)
		offset += len(text)
	}
	return starts, cursorRow
}
