package plots

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
)

const (
	mostOnOneLine = 160
	mostPerLine   = 64   // once the cells wrap
	groupGap      = 0.4  // of a cell's width, or a line's height
	digitWidth    = 0.56 // of the font size
	largestCell   = 34
)

// A cellGrid says where each cell of a Diagram goes.
type cellGrid struct {
	rows   []Row
	places map[Cell]place
	lines  float64 // how many lines of cells there are, counting a gap as part of a line
	across float64 // the longest line, in cells

	gutter        vg.Length // for the rows' labels
	groupRoom     vg.Length // under each line, for the names of groups
	cell          vg.Point  // width and height
	valueSize     vg.Length
	valuesUpright bool // long values in narrow cells read upwards

	left, top vg.Length
}

// A place is a line, and a distance along it in cells.
type place struct {
	line, column float64
}

func arrange(rows []Row) cellGrid {
	g := cellGrid{rows: rows, places: map[Cell]place{}, across: 1}
	var largest uint64
	for r, row := range rows {
		perLine := row.perLine(len(rows) == 1)
		column := 0.0
		for i, value := range row.Values {
			startsGroup := row.Group > 1 && i%row.Group == 0
			if row.startsLine(i, perLine) {
				if startsGroup && row.Group > perLine && i > 0 {
					g.lines += groupGap
				}
				g.lines, column = g.lines+1, 0
			} else if startsGroup {
				// Thin cells need a wider gap for it to show.
				column += groupGap * max(1, float64(min(len(row.Values), perLine))/48)
			}
			g.places[Cell{r, i}] = place{g.lines - 1, column}
			column++
			g.across, largest = max(g.across, column), max(largest, value)
		}
		if row.Label != "" {
			g.gutter = max(g.gutter, row.label().width()+8)
		}
	}
	g.sizeCells(len(strconv.FormatUint(largest, 10)))
	if slices.ContainsFunc(rows, func(r Row) bool { return r.GroupName != "" }) {
		g.groupRoom = lineHeight*g.indexSize() + 3
	}
	return g
}

func (r Row) label() label { return regular(9.5, ink).wrap(r.Label, 80, 2) }

// perLine returns how many cells go on a line. It keeps a group on one line if it
// can, and otherwise splits it into equal lines. alone means that this is the only row.
func (r Row) perLine(alone bool) int {
	group := max(r.Group, 1)
	most := mostOnOneLine
	if slices.ContainsFunc(r.Values, func(value uint64) bool { return value > 99 }) {
		most /= 2 // long values need wider cells
	}
	switch {
	case alone && len(r.Values) <= most:
		return mostOnOneLine
	case group <= mostPerLine:
		return mostPerLine / group * group
	}
	lines := (group-1)/mostPerLine + 1
	return (group-1)/lines + 1
}

func (r Row) startsLine(index, perLine int) bool {
	if r.Group > perLine {
		index %= r.Group
	}
	return index%perLine == 0
}

func (g *cellGrid) sizeCells(digits int) {
	width := min((bodyWidth-g.gutter)/vg.Length(g.across), largestCell)
	height := clamp(width, 13, largestCell)
	if g.oneLine() {
		height = max(height, 22)
	}
	length := digitWidth * vg.Length(digits) // of the longest value, at size 1
	g.valueSize = min(0.84*width/length, 0.62*height, 15)
	g.valuesUpright = digits > 1 && g.valueSize < 6.5
	if g.valuesUpright {
		g.valueSize = min(0.9*width, 9)
		height = max(height, length*g.valueSize+5)
	}
	g.cell = pt(width, height)
}

func (g cellGrid) oneLine() bool { return g.lines <= 1 }

func (g cellGrid) indexSize() vg.Length {
	if g.oneLine() {
		return clamp(0.5*g.cell.X, 7, 10)
	}
	return 6.5
}

// above and below are the room that a line leaves for markers and indexes.
func (g cellGrid) above() vg.Length {
	if g.oneLine() {
		return 0
	}
	return 12
}

func (g cellGrid) below() vg.Length     { return g.indexRoom() + g.groupRoom }
func (g cellGrid) indexRoom() vg.Length { return lineHeight*g.indexSize() + 3 }

func (g cellGrid) pitch() vg.Length  { return g.above() + g.cell.Y + g.below() }
func (g cellGrid) height() vg.Length { return vg.Length(g.lines) * g.pitch() }
func (g cellGrid) width() vg.Length  { return g.gutter + vg.Length(g.across)*g.cell.X }

func (g cellGrid) box(cell Cell) vg.Rectangle {
	p := g.places[cell]
	left := g.left + g.gutter + vg.Length(p.column)*g.cell.X
	top := g.top - vg.Length(p.line)*g.pitch() - g.above()
	return vg.Rectangle{Min: pt(left, top-g.cell.Y), Max: pt(left+g.cell.X, top)}
}

func (g cellGrid) value(cell Cell) uint64 { return g.rows[cell.Row].Values[cell.Index] }
