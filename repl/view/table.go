package view

import "strings"

// A Table is rows of cells that line up. The last column wraps.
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
	for _, row := range rows {
		p.row(t, row, widths)
	}
}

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
		right := i < len(t.Align) && t.Align[i] == 'r'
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
