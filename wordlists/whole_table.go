package wordlists

import (
	"bytes"
	"cmp"
	"context"
	"slices"
)

// A Row is the cells of one row of a table, without spaces around them.
type Row struct {
	Line  int // where it starts in the file, from 1
	Cells []string
}

// ReadTable returns every row that is neither blank nor a comment, titles and
// header included, unless the file is over limit bytes.
func ReadTable(ctx context.Context, path string, o Options, limit int) ([]Row, error) {
	file, err := OpenFile(ctx, path, o)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	file.hasCells = true
	text, err := file.All(limit)
	if err != nil {
		return nil, err
	}
	line := 1
	if match := separatorLine.FindSubmatch(text); match != nil {
		text, line, o.Separator = text[len(match[0]):], 2, cmp.Or(o.Separator, Separator(match[1]))
	}
	separator, err := table{&keyFile{File: file, unread: text}, o.Separator}.findSeparator()
	if err != nil {
		return nil, err
	}
	var rows []Row
	for len(text) > 0 {
		cells, rest, err := separator.splitRow(nil, text, true)
		switch {
		case separator.startsComment(text):
			_, rest, _ = bytes.Cut(text, newline)
		case err != nil:
			return nil, faultAt(file.name, line, err.Error())
		case slices.ContainsFunc(cells, cell.hasText):
			rows = append(rows, Row{line, row{cells: cells}.names()})
		}
		line += bytes.Count(text[:len(text)-len(rest)], newline)
		text = rest
	}
	return rows, nil
}
