package plots

import (
	"io"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Diagram shows a small filter cell by cell, with arrows from keys to the
// cells that they touch.
type Diagram struct {
	Title, Footer string
	Rows          []Row // usually one; a scalable filter has one for each stage
	Keys          []Key // members, drawn above the cells
	Query         *Key  // drawn below the cells
	Verdict       string
}

// A Row is an array of bits, counters or fingerprints.
type Row struct {
	Label  string
	Values []uint64
	Group  int // cells in a slice, block or bucket; 0 if there are none
}

// A Key is some text and the cells that it touches.
type Key struct {
	Text  string
	Cells []Cell
}

// A Cell is a place in a Diagram's Rows.
type Cell struct{ Row, Index int }

// Render draws the diagram. If the cells fit on one line, arrows lead from the
// keys to them. On several lines arrows would cross other cells, so each key's
// marker sits on its cells instead.
func (d Diagram) Render(w io.Writer, o Options) error { return d.page().render(w, o) }

func (d Diagram) page() page {
	cells := arrange(d.Rows)
	above, below := d.keysHeight(cells), d.queryHeight(cells)
	drawBody := func(c draw.Canvas) {
		cells.top = c.Max.Y - above
		cells.left = c.Min.X + (bodyWidth-cells.width())/2
		var asked []Cell
		if d.Query != nil {
			asked = cells.existing(d.Query.Cells)
		}
		cells.draw(c, asked)
		d.drawKeys(c, cells)
		if d.Query != nil {
			d.drawQuery(c, cells, asked)
		}
	}
	height := above + cells.height() + below
	return page{title: d.Title, footer: d.Footer, bodyHeight: height, drawBody: drawBody}
}

// existing returns the cells that the rows have, each once.
func (g cellGrid) existing(cells []Cell) []Cell {
	var kept []Cell
	for _, cell := range cells {
		if _, ok := g.places[cell]; ok && !slices.Contains(kept, cell) {
			kept = append(kept, cell)
		}
	}
	return kept
}

const arrowReach = 74 // from a key to the line of cells

func (d Diagram) keysHeight(cells cellGrid) vg.Length {
	switch {
	case len(d.Keys) == 0:
		return 10
	case cells.oneLine():
		return chipHeight + arrowReach
	}
	return chipHeight + 12
}

func (d Diagram) queryHeight(cells cellGrid) vg.Length {
	switch {
	case d.Query == nil:
		return 4
	case cells.oneLine():
		return 0.7*arrowReach + chipHeight + d.verdict().room()
	}
	return 8 + chipHeight + d.verdict().room()
}
