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
	Rows          []Row  // usually one; a scalable filter has one for each stage
	Keys          []Key  // members, drawn above the cells
	MoreKeys      uint64 // how many members are left out

	// The Query is drawn below the cells. Keys that share none of its cells are faded.
	Query   *Key
	Verdict string
	Outcome Outcome
	ByGroup bool   // the query searches whole groups, and only the cells Found count as its own
	Misses  []Cell // its cells that say no, which get a cross
	Found   []Cell // its cells that hold the answer, where the others do not

	stackKeys []string // in a Stack, the keys of all its layers; otherwise nil
}

// A Row is an array of bits, counters or fingerprints.
type Row struct {
	Label   string
	Values  []uint64
	First   int  // the number of its first cell
	NoEmpty bool // 0 is a value like any other, and does not mean an empty cell

	Group      int    // cells in a slice, block or bucket; 0 if there are none
	GroupName  string // if there is one, the groups are labelled, as in "bucket 3"
	FirstGroup int    // the number of the first group
}

// A Key is some text and the cells that it touches. A cell that two of its
// hashes chose is listed twice.
type Key struct {
	Text   string
	Cells  []Cell
	Copies uint64 // shown if there are several
}

// A Cell is a place in a Diagram's Rows.
type Cell struct{ Row, Index int }

// An Outcome is the sort of answer that a query got. Each has a colour of its own.
type Outcome int

// The outcomes. NoVerdict is for an answer that is not a yes or a no, such as a count.
const (
	NoVerdict Outcome = iota
	Present
	Absent
	FalsePositive
	FalseNegative
)

func (o Outcome) colour() rgb {
	return [...]rgb{
		NoVerdict: 0x6a3fb5, Present: 0x008a5e, Absent: 0x0072b2, FalsePositive: vermilion, FalseNegative: 0xc1123f,
	}[o]
}

// tint is a colour mixed with white. It keeps the given share of its strength.
func tint(colour rgb, share float64) (pale rgb) {
	for shift := 0; shift < 24; shift += 8 {
		darkness := float64(0xff - colour>>shift&0xff)
		pale |= (0xff - rgb(share*darkness)) << shift
	}
	return pale
}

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
		d.drawCells(c, cells)
		d.drawKeys(c, cells)
		if d.Query != nil {
			d.drawQuery(c, cells)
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

// asked returns the cells that are the query's own.
func (d Diagram) asked() []Cell {
	switch {
	case d.Query == nil:
		return nil
	case d.ByGroup:
		return d.Found
	}
	return d.Query.Cells
}

// arrowReach is the way from a key to the line of cells. A stack has less room.
func (d Diagram) arrowReach() vg.Length {
	if d.stackKeys != nil {
		return 38
	}
	return 74
}

func (d Diagram) keysHeight(cells cellGrid) vg.Length {
	switch {
	case len(d.Keys) == 0:
		return 10
	case cells.oneLine():
		return d.copiesRoom() + chipHeight + d.arrowReach()
	}
	return d.copiesRoom() + chipHeight + 12
}

func (d Diagram) queryHeight(cells cellGrid) vg.Length {
	switch {
	case d.Query == nil:
		return 4
	case d.stackKeys != nil:
		return crossRoom + d.verdict().height()
	case cells.oneLine():
		return 0.7*d.arrowReach() + chipHeight + d.verdict().room()
	}
	return 8 + chipHeight + d.verdict().room()
}
