package wordlists

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A columnReader gives a key for each cell of one column that is not blank.
type columnReader struct {
	*File
	layout
	rows *csv.Reader
	feed *feed
}

func openColumn(file *File, column string, tabs bool) (Reader, error) {
	// The start of the file shows how the table is laid out.
	var start []byte
	var err error
	for err == nil && len(start) < blockBytes {
		var block []byte
		block, err = file.Block(nil)
		start = append(start, block...)
	}
	found, layoutErr := findLayout(start, file.name, column, tabs)
	if layoutErr != nil {
		if err != nil && err != io.EOF {
			return nil, err
		}
		return nil, layoutErr
	}
	feed := &feed{text: file.Text, block: start, err: err}
	for range found.skip {
		_, feed.block, _ = bytes.Cut(feed.block, newline)
	}
	return &columnReader{file, found, newRows(feed, found.separator), feed}, nil
}

func newRows(text io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(text)
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord = separator, -1, true
	rows.TrimLeadingSpace = separator != '\t'
	return rows
}

func (r *columnReader) Read(into *Chunk) error {
	into.reset()
	for len(into.Keys) < chunkKeys && len(into.text) < 4*blockBytes {
		r.feed.sinceRow = 0
		row, err := r.rows.Read()
		if err != nil {
			return r.explain(err)
		}
		if r.columns != 0 && len(row) > r.columns && slices.ContainsFunc(row[r.columns:], hasText) {
			return r.fault(fmt.Sprintf("this row has %d cells and the header %d: put quotes around a cell that holds %q", len(row), r.columns, r.separator))
		}
		if r.index >= len(row) {
			continue // spreadsheets leave out empty cells at the end of a row
		}
		key := strings.TrimSpace(row[r.index])
		if len(key) > MaxLine {
			return r.fault("this cell is longer than the limit of 1 MiB")
		}
		if key != "" {
			into.add(key)
		}
	}
	return nil
}

func hasText(cell string) bool { return strings.TrimSpace(cell) != "" }

func (r *columnReader) fault(problem string) error {
	line, _ := r.rows.FieldPos(0)
	return &TextError{r.name, r.skip + line, problem}
}

func (r *columnReader) explain(err error) error {
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		return &TextError{r.name, r.skip + parse.StartLine,
			`a quote in this row is stray or never closed: a cell that holds " must be in quotes, with that one doubled`}
	}
	return err
}

// A feed is a Text as an io.Reader.
type feed struct {
	text          *Text
	buffer, block []byte
	err           error
	sinceRow      int
}

func (f *feed) Read(p []byte) (int, error) {
	// One unclosed quote would otherwise pull the whole file into memory.
	if f.sinceRow > 4*MaxLine {
		return 0, fmt.Errorf("%s has a row of over 4 MiB, before line %d: is a quote never closed?", f.text.name, f.text.lines)
	}
	for len(f.block) == 0 {
		if f.err != nil {
			return 0, f.err
		}
		f.buffer, f.err = f.text.Block(f.buffer)
		f.block = f.buffer
	}
	n := copy(p, f.block)
	f.block, f.sinceRow = f.block[n:], f.sinceRow+n
	return n, nil
}
