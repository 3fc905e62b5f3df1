package view

import (
	"math"
	"slices"
	"strings"
)

// A Table is rows of cells that line up. The last column wraps. In a narrow
// terminal, the columns that do not fit go into a second table below.
type Table struct {
	Header []string
	Rows   [][]string
	Align  string // a letter for each column: r is right; anything else, left
	Indent int
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

const columnGap = 2

// Table draws a table.
func (p *Page) Table(t Table) {
	rows := t.Rows
	if t.Header != nil {
		header := make([]string, len(t.Header))
		for i, title := range t.Header {
			header[i] = p.Paint(Strong, title)
		}
		rows = append([][]string{header}, rows...)
	}
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if width := Width(cell); !p.standsAlone(row, i, width) {
				widths[i] = max(widths[i], width)
			}
		}
	}
	if fit := p.columnsThatFit(t, widths); fit < len(widths) {
		p.Table(t.part(1, fit))
		p.Line("")
		p.Table(t.part(fit, len(widths)))
		return
	}
	for _, row := range rows {
		p.row(t, row, widths)
	}
}

// Block draws a table as wide as it needs to be, with no final newline.
func (t Theme) Block(table Table) string {
	t.Width, t.Columns = math.MaxInt16, 0
	p := Page{Theme: t}
	p.Table(table)
	return strings.TrimSuffix(p.String(), "\n")
}

// Cut splits a table before one of its columns. The header, every row and Align must reach that far.
func (t Table) Cut(column int) (left, right Table) {
	left = Table{Header: t.Header[:column], Align: t.Align[:column]}
	right = Table{Header: t.Header[column:], Align: t.Align[column:]}
	for _, row := range t.Rows {
		left.Add(row[:column]...)
		right.Add(row[column:]...)
	}
	return left, right
}

// columnsThatFit counts the columns that the terminal has room for, but at least two.
func (p *Page) columnsThatFit(t Table, widths []int) int {
	used := t.Indent - columnGap
	for i, width := range widths {
		used += columnGap + width
		wraps := i == len(widths)-1 && !t.alignsRight(i)
		if p.Columns > 0 && used > p.Columns && i >= 2 && !wraps && t.Header != nil {
			return i
		}
	}
	return len(widths)
}

// part returns the first column, which names the rows, and a range of the others.
func (t Table) part(from, to int) Table {
	pick := func(row []string) []string {
		return slices.Concat(row[:min(1, len(row))], row[min(from, len(row)):min(to, len(row))])
	}
	part := Table{Header: pick(t.Header), Align: strings.Join(pick(strings.Split(t.Align, "")), ""), Indent: t.Indent}
	for _, row := range t.Rows {
		part.Add(pick(row)...)
	}
	return part
}

func (t Table) alignsRight(column int) bool { return column < len(t.Align) && t.Align[column] == 'r' }

// standsAlone says whether a first cell, such as a long key, gets its own line.
func (p *Page) standsAlone(row []string, column, width int) bool {
	return column == 0 && len(row) > 1 && width > max(16, p.Width*2/5)
}

func (p *Page) row(t Table, row []string, widths []int) {
	lead := strings.Repeat(" ", t.Indent)
	for i, cell := range row {
		width := Width(cell)
		if p.standsAlone(row, i, width) {
			p.Hanging(lead, cell)
			cell, width = "", 0
		}
		padding := strings.Repeat(" ", widths[i]-width)
		right := t.alignsRight(i)
		switch {
		case i == len(row)-1 && right:
			p.Line(lead + padding + cell)
		case i == len(row)-1:
			const narrowest = 20
			p.Indented(lead, min(Width(lead), max(p.Width/2, p.Width-narrowest)), cell)
		case right:
			lead += padding + cell + strings.Repeat(" ", columnGap)
		default:
			lead += cell + padding + strings.Repeat(" ", columnGap)
		}
	}
}
