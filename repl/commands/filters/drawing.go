package filters

import (
	"fmt"

	"bloomlab/engine"
	"bloomlab/repl/view"
)

// The most cells that are drawn one by one: unasked, and by show.
const (
	smallFilter    = 256
	drawableFilter = 1024
	stripColumns   = 512
)

// A drawing is a snapshot of a filter's arrays, with some cells marked.
type drawing struct {
	arrays      []drawnArray
	marks       map[uint64]view.Mark
	cells, used uint64
	cellName    string
}

// A drawnArray has its values if the filter is small, and otherwise the share
// of each stretch that is in use.
type drawnArray struct {
	label        string
	first, cells uint64
	width, group int
	values       []uint64
	shares       []float64
}

func cellValues(f engine.Filter) []uint64 {
	values := make([]uint64, 0, engine.CellCount(f))
	for _, array := range f.Arrays() {
		for i := range array.Len() {
			values = append(values, array.Get(i))
		}
	}
	return values
}

// partName tells one of a filter's arrays from the others. It is "" for a kind that has just one.
func partName(kind *engine.Kind, i int) string {
	return view.When(kind.Part != "", fmt.Sprint(kind.Part, " ", i+1))
}

func draw(f engine.Filter, marks map[uint64]view.Mark) *drawing {
	d := &drawing{marks: marks, cellName: f.Design().KindInfo().Cell}
	var values []uint64
	if engine.CellCount(f) <= drawableFilter {
		values = cellValues(f)
	}
	for part, array := range f.Arrays() {
		drawn := drawnArray{label: partName(f.Design().KindInfo(), part), first: d.cells, cells: array.Len(),
			width: array.Width(), group: int(array.Group)}
		if values != nil {
			drawn.values = values[d.cells:][:array.Len()]
		}
		stretches := min(stripColumns, array.Len())
		for i := range stretches {
			from, to := i*array.Len()/stretches, (i+1)*array.Len()/stretches
			used := array.Used(from, to)
			d.used += used
			drawn.shares = append(drawn.shares, float64(used)/float64(to-from))
		}
		d.arrays, d.cells = append(d.arrays, drawn), d.cells+array.Len()
	}
	return d
}

// Text draws the cells. A nil drawing draws nothing.
func (d *drawing) Text(p *view.Page) {
	if d == nil || d.cells == 0 {
		return
	}
	scale := ""
	for _, array := range d.arrays {
		if array.values == nil {
			p.Strip(array.label, array.first, array.cells, squeeze(array.shares, min(64, p.Width-4)), d.marks)
			scale = p.Glyph("▁ is nearly empty, █ is full", ", is nearly empty, # is full")
		} else {
			p.Cells(array.asCells(d.marks))
		}
	}
	summary := fmt.Sprintf("%s of %s in use (%s)", view.Count(d.used), view.Plural(d.cells, d.cellName),
		view.Rate(float64(d.used)/float64(d.cells)))
	p.Hanging("  ", p.Facts(p.Paint(view.Faint, summary), p.Paint(view.Faint, scale), p.Legend(d.marks)))
}

func (a drawnArray) asCells(marks map[uint64]view.Mark) view.Cells {
	cells := view.Cells{Label: a.label, First: a.first, Values: a.values, Bits: a.width == 1, Marks: marks}
	const word, longestRow, mostRows = 32, 64, 32
	switch {
	case a.group == 0:
	case a.width > 1:
		cells.Box = a.group
	case a.group > longestRow && a.group%word == 0:
		cells.Row = word
	case len(a.values)/a.group <= mostRows:
		cells.Row = a.group
	}
	return cells
}

// squeeze averages shares down to at most so many.
func squeeze(shares []float64, columns int) []float64 {
	squeezed := make([]float64, min(columns, len(shares)))
	for i := range squeezed {
		part := shares[i*len(shares)/len(squeezed) : (i+1)*len(shares)/len(squeezed)]
		for _, share := range part {
			squeezed[i] += share / float64(len(part))
		}
	}
	return squeezed
}

// probeMarks marks the cells that a lookup reads.
func probeMarks(trace engine.Trace) map[uint64]view.Mark {
	marks := map[uint64]view.Mark{}
	for _, probe := range trace.Probes {
		marks[probe.Cell] = view.Missed
		if probe.Matches {
			marks[probe.Cell] = view.Matched
		}
	}
	return marks
}
