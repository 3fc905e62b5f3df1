package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A chip is a key's text in a box.
const chipHeight, chipPadding = 22, 6

// mostKeys is how many keys can each have a colour, with one kept for the query.
const mostKeys = len(distinctColours) - 1

// keyMarker skips vermilion, which is the colour of the query.
func keyMarker(key int) marker {
	if key >= slices.Index(distinctColours[:], vermilion) {
		key++
	}
	return marker(key)
}

// drawChip writes a key in a box, after some room for its marker.
func drawChip(c draw.Canvas, name label, colour color.Color, centre vg.Point, markerRoom vg.Length) vg.Rectangle {
	box := around(centre, max(name.width()+markerRoom+2*chipPadding, chipHeight), chipHeight)
	stroke(c, pen(colour, 1.5), box.Path())
	name.centre(c, centre.Add(pt(markerRoom/2, 0)))
	return box
}

// chipLabel fits a long key in width: first with a smaller font, and then by shortening it.
func chipLabel(key Key, width vg.Length) label {
	text := cmp.Or(key.Text, `""`)
	size := clamp(13*width/(bold(13, ink).wrap(text, bodyWidth, 1).width()+0.1), 8, 13)
	return bold(size, ink).wrap(text, width, 1)
}

func (d Diagram) drawKeys(c draw.Canvas, cells cellGrid) {
	order := d.keyOrder(cells)
	if more := len(d.Keys) - len(order); more > 0 {
		note := regular(9.5, grey).label(fmt.Sprintf("and %d more", more))
		note.draw(c, c.Max.X, c.Max.Y-chipHeight/2, draw.XRight, draw.YCenter)
		c.Max.X -= note.width() + 4
	}
	width := min(c.Size().X, max(cells.width(), 110*vg.Length(len(order))))
	pitch := width / vg.Length(len(order))
	markers := map[Cell][]marker{}
	for i, k := range order {
		m, touched := keyMarker(k), cells.existing(d.Keys[k].Cells)
		centre := pt(c.Center().X-width/2+(vg.Length(i)+0.5)*pitch, c.Max.Y-chipHeight/2)
		for _, cell := range touched {
			markers[cell] = append(markers[cell], m)
		}
		var markerRoom vg.Length
		if !cells.oneLine() {
			markerRoom = 10
		}
		chip := drawChip(c, chipLabel(d.Keys[k], pitch-markerRoom-2*chipPadding-4), m.colour(), centre, markerRoom)
		if cells.oneLine() {
			drawKeyArrows(c, cells, m, pt(centre.X, chip.Min.Y), touched)
		} else {
			m.draw(c, pt(chip.Min.X+chipPadding+3, centre.Y), markerRadius)
		}
	}
	if !cells.oneLine() {
		drawKeyMarkers(c, cells, markers)
	}
}

// keyOrder lists the keys to show. Where there are arrows, it sorts the keys
// by where their cells lie, so that fewer arrows cross.
func (d Diagram) keyOrder(cells cellGrid) []int {
	order := make([]int, min(len(d.Keys), mostKeys))
	for i := range order {
		order[i] = i
	}
	if cells.oneLine() {
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(cells.meanX(d.Keys[a].Cells), cells.meanX(d.Keys[b].Cells))
		})
	}
	return order
}

// meanX is the average x of the cells, or the middle of the grid if there are none.
func (g cellGrid) meanX(cells []Cell) vg.Length {
	cells = g.existing(cells)
	if len(cells) == 0 {
		return g.left + g.width()/2
	}
	var sum vg.Length
	for _, cell := range cells {
		sum += middle(g.box(cell)).X
	}
	return sum / vg.Length(len(cells))
}

// drawKeyArrows aims at the side of each cell that is nearer the key, so that
// arrows from two keys to one cell stay apart.
func drawKeyArrows(c draw.Canvas, cells cellGrid, m marker, from vg.Point, touched []Cell) {
	for _, cell := range touched {
		box := cells.box(cell)
		lean := clamp((from.X-middle(box).X)/200, -1, 1) * 0.3 * cells.cell.X
		curvedArrow(c, pen(m.colour(), 1.2), from, pt(middle(box).X+lean, box.Max.Y+1))
	}
}

func drawKeyMarkers(c draw.Canvas, cells cellGrid, markers map[Cell][]marker) {
	for r, row := range cells.rows {
		for i := range row.Values {
			box, sharing := cells.box(Cell{r, i}), markers[Cell{r, i}]
			for n, m := range sharing {
				share := cells.cell.X / vg.Length(len(sharing))
				m.draw(c, pt(box.Min.X+(vg.Length(n)+0.5)*share, box.Max.Y+4.5), clamp(share/2.4, 1.5, 2.7))
			}
		}
	}
}

func (d Diagram) verdict() label { return bold(12, vermilion).wrap(d.Verdict, bodyWidth, 2) }

// drawQuery leads a dashed line to each empty cell, and ends it in a cross.
func (d Diagram) drawQuery(c draw.Canvas, cells cellGrid, asked []Cell) {
	name, verdict := chipLabel(*d.Query, bodyWidth/2), d.verdict()
	x := c.Center().X
	if half := max(name.width()+2*chipPadding, verdict.width()) / 2; cells.oneLine() {
		x = clamp(cells.meanX(asked), c.Min.X+half, c.Max.X-half)
	}
	chip := drawChip(c, name, vermilion, pt(x, c.Min.Y+verdict.room()+chipHeight/2), 0)
	verdict.draw(c, x, chip.Min.Y-5, draw.XCenter, draw.YTop)

	from := pt(x, chip.Max.Y)
	for _, cell := range asked {
		box, empty := cells.box(cell), cells.value(cell) == 0
		tip := pt(middle(box).X, box.Min.Y-cells.below())
		switch {
		case cells.oneLine() && empty:
			stroke(c, pen(vermilion, 1.5, 4, 2.5), bend(from, tip.Sub(pt(0, 10))))
			cross(c, pen(vermilion, 1.9), tip.Sub(pt(0, 4.5)), 5)
		case cells.oneLine():
			curvedArrow(c, pen(vermilion, 1.5), from, tip)
		case empty:
			cross(c, pen(vermilion, 1.4), pt(tip.X, box.Max.Y+4.8), 3.8)
		}
	}
}
