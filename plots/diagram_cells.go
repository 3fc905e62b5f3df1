package plots

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// draw shows the cells, and frames those that were asked about.
func (g cellGrid) draw(c draw.Canvas, asked []Cell) {
	for r, row := range g.rows {
		if len(row.Values) > 0 {
			first := g.box(Cell{r, 0})
			row.label().draw(c, first.Min.X-8, middle(first).Y, draw.XRight, draw.YCenter)
		}
		for i := range row.Values {
			g.drawCell(c, Cell{r, i}, slices.Contains(asked, Cell{r, i}))
		}
	}
	for _, cell := range asked {
		stroke(c, pen(vermilion, min(2, g.cell.X/4)), g.box(cell).Path())
	}
	g.drawIndexes(c, asked)
}

func (g cellGrid) drawCell(c draw.Canvas, cell Cell, asked bool) {
	background, digits := white, regular(g.valueSize, lightGrey)
	if g.value(cell) != 0 {
		background, digits = slate, bold(g.valueSize, white)
	} else if asked {
		background, digits = paleVermilion, bold(g.valueSize, vermilion)
	}
	if g.valuesUpright && g.value(cell) != 0 {
		digits = digits.upright()
	}
	box := g.box(cell)
	fill(c, background, box)
	stroke(c, pen(lightGrey, 0.5), box.Path())
	digits.label(strconv.FormatUint(g.value(cell), 10)).centre(c, middle(box))
}

// drawIndexes numbers the cells that were asked about, and then every few of
// the others, wherever there is still room.
func (g cellGrid) drawIndexes(c draw.Canvas, asked []Cell) {
	inked := newOccupancy(around(c.Center(), pageWidth, c.Size().Y))
	number := func(cell Cell, style lettering) {
		index, box := style.label(strconv.Itoa(cell.Index)), g.box(cell)
		centre := pt(middle(box).X, box.Min.Y-g.below()/2-0.5)
		if room := around(centre, index.width()+1, 1); inked.isFree(room) {
			inked.add(room)
			index.centre(c, centre)
		}
	}
	for _, cell := range asked {
		number(cell, bold(g.indexSize(), vermilion))
	}
	for r, row := range g.rows {
		for i, step := 0, g.indexStep(row); i < len(row.Values); i += step {
			number(Cell{r, i}, regular(g.indexSize(), grey))
		}
	}
}

func (g cellGrid) indexStep(row Row) int {
	needed := digitWidth*g.indexSize()*vg.Length(len(strconv.Itoa(len(row.Values)-1))) + 1 + squareSide
	step := 1
	for vg.Length(step)*g.cell.X < needed {
		step *= 2
	}
	if !g.oneLine() && step > 1 {
		return max(step, 8)
	}
	return step
}
