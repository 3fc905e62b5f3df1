package wordlists

import (
	"bytes"
	"fmt"
	"slices"
)

// A columnReader gives a key for each cell of one column that is not blank.
type columnReader struct {
	*keyFile
	layout
	cells []cell
}

func (r *columnReader) Read(into *Chunk) error {
	into.reset()
	for len(into.Keys) < chunkKeys && len(into.text) < 4*blockBytes {
		if err := r.nextRow(); err != nil {
			return err
		}
		if r.index < len(r.cells) { // spreadsheets leave out empty cells at the end of a row
			into.addKey(r.cells[r.index].value(), r.verbatim)
		}
		if r.mustWait() {
			break
		}
	}
	return nil
}

// nextRow fills r.cells. A comment has none.
func (r *columnReader) nextRow() error {
	for len(r.unread) == 0 {
		if r.readErr != nil {
			return r.readErr
		}
		r.readAhead()
	}
	if !r.verbatim && r.separator.startsComment(r.unread) {
		r.comments.Add(1)
		_, r.unread, _ = bytes.Cut(r.unread, newline)
		r.cells = r.cells[:0]
		return nil
	}
	// One unclosed quote must not pull the whole file into memory.
	const longestRow = 4 * MaxLine
	for {
		last := r.readErr != nil || len(r.unread) > longestRow
		cells, rest, err := r.separator.splitRow(r.cells[:0], r.unread, last)
		switch {
		case err == errOpenQuote && !last:
			r.readAhead()
			continue
		case err == errOpenQuote && r.failed():
			return r.readErr
		case err != nil:
			return r.fault(err.Error())
		case r.columns != 0 && len(cells) > r.columns && slices.ContainsFunc(cells[r.columns:], cell.hasText):
			return r.fault(fmt.Sprintf("this row has %d cells and the header %d: put quotes around a cell that holds %q",
				len(cells), r.columns, string(r.separator)))
		case r.index < len(cells) && len(cells[r.index].text) > MaxLine:
			return r.fault("this cell is longer than the limit of 1 MiB")
		}
		r.cells, r.unread = cells, rest
		return nil
	}
}

// fault is an error at the first line that is unread.
func (r *columnReader) fault(problem string) error {
	return faultAt(r.name, r.lines-bytes.Count(r.unread, newline)+1, problem)
}
