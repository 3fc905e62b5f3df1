package terminal

import (
	"os"
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// A display shows the line being edited, over as many rows as it needs.
type display struct {
	shown line // what is on the screen now
}

// draw replaces what was shown with l, and puts the cursor at its split.
func (d *display) draw(l line) {
	width, height := size()
	erase := d.erase(width)
	l.after += " " // a cell for the cursor, even when the text just fills a row
	text, cursor := l.text(), len(l.before)
	starts, cursorRow := wrap(l, width)

	// Rows that scroll off the screen cannot be erased, so show only those that fit.
	top := max(0, cursorRow-height+1)
	bottom := min(len(starts), top+height) - 1
	end := len(text)
	if bottom+1 < len(starts) {
		end = starts[bottom+1]
	}
	d.shown = line{text[starts[top]:cursor], text[cursor:end]}

	column := ansi.StringWidth(text[starts[cursorRow]:cursor])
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
	// Erasing from the very corner would make tmux save the screen to its scrollback.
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
// fit moves whole to the next row. It returns each row's offset in the text.
func wrap(l line, width int) (starts []int, cursorRow int) {
	text := l.text()
	starts = []int{0}
	for offset, column := 0, 0; offset < len(text); {
		_, cells, length, _ := ansi.DecodeSequence(text[offset:], ansi.NormalState, nil)
		if column > 0 && column+cells > width {
			starts = append(starts, offset)
			column = 0
		}
		column += cells
		offset += length
	}
	rowsUpToCursor, _ := slices.BinarySearch(starts, len(l.before)+1)
	return starts, rowsUpToCursor - 1
}
