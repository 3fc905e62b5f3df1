package plots

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// An occupancy remembers which small squares of an area have been drawn on.
type occupancy struct {
	area          vg.Rectangle
	columns, rows int
	taken         []bool // row after row
}

const squareSide = 2

func newOccupancy(area vg.Rectangle) *occupancy {
	columns, rows := max(int(area.Size().X/squareSide), 1), max(int(area.Size().Y/squareSide), 1)
	return &occupancy{area, columns, rows, make([]bool, columns*rows)}
}

func (o *occupancy) square(p vg.Point) (column, row int) {
	p = p.Sub(o.area.Min).Scale(1.0 / squareSide)
	return clamp(int(p.X), 0, o.columns-1), clamp(int(p.Y), 0, o.rows-1)
}

func (o *occupancy) add(r vg.Rectangle) {
	left, bottom := o.square(r.Min)
	right, top := o.square(r.Max)
	for row := bottom; row <= top; row++ {
		for column := left; column <= right; column++ {
			o.taken[row*o.columns+column] = true
		}
	}
}

func (o *occupancy) addLine(line []vg.Point) {
	for i := 1; i < len(line); i++ {
		steps := 1 + int(distance(line[i-1], line[i])/squareSide)
		step := line[i].Sub(line[i-1]).Scale(1 / vg.Length(steps))
		for n := range steps + 1 {
			o.add(around(line[i-1].Add(step.Scale(vg.Length(n))), squareSide, squareSide))
		}
	}
}

// isFree reports whether r is inside the area and has nothing drawn on it.
func (o *occupancy) isFree(r vg.Rectangle) bool {
	left, bottom := o.square(r.Min)
	right, top := o.square(r.Max)
	for row := bottom; row <= top; row++ {
		if slices.Contains(o.taken[row*o.columns:][left:right+1], true) {
			return false
		}
	}
	return r.Min.X >= o.area.Min.X && r.Min.Y >= o.area.Min.Y && r.Max.X <= o.area.Max.X && r.Max.Y <= o.area.Max.Y
}
