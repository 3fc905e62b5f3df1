package plots

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/plot/vg"
)

// catAndDog has two members that share a cell, and a query with one empty cell.
// The second row, if there is one, has the last cell of each key.
func catAndDog(group int, count uint64, lengths ...int) Diagram {
	last := len(lengths) - 1
	d := Diagram{
		Keys: []Key{
			{Text: "cat", Cells: []Cell{{0, 9}, {0, 4}, {last, lengths[last] - 1}}},
			{Text: "dog", Cells: []Cell{{0, 0}, {0, 4}, {last, 7}}},
		},
		Query:  &Key{Text: "yak", Cells: []Cell{{0, 9}, {0, 2}, {last, 7}}},
		Misses: []Cell{{0, 2}}, Outcome: Absent,
	}
	for _, length := range lengths {
		d.Rows = append(d.Rows, Row{Values: make([]uint64, length), Group: group})
	}
	for _, key := range d.Keys {
		for _, cell := range key.Cells {
			d.Rows[cell.Row].Values[cell.Index] += count
		}
	}
	return d
}

func diagramsOnOneLine() map[string]Diagram {
	return map[string]Diagram{
		"counters": catAndDog(0, 1, 16), "slices": catAndDog(40, 1, 160), "fingerprints": catAndDog(4, 20481, 64),
	}
}

func diagramsOnManyLines() map[string]Diagram {
	return map[string]Diagram{"blocks": catAndDog(128, 1, 256), "stages": catAndDog(0, 1, 20, 96)}
}

// A board is a drawn diagram, with its cells counted in reading order.
type board struct {
	drawing
	cells []Cell
	boxes map[Cell]vg.Rectangle
}

func forEachDiagram(t *testing.T, diagrams map[string]Diagram, test func(*testing.T, Diagram, board)) {
	for name, diagram := range diagrams {
		t.Run(name, func(t *testing.T) {
			b := board{drawing: record(diagram, Options{}), boxes: map[Cell]vg.Rectangle{}}
			for r, row := range diagram.Rows {
				for i := range row.Values {
					b.cells = append(b.cells, Cell{r, i})
				}
			}
			outlines := b.lines.coloured(lightGrey).where(func(s shape) bool { return len(s.points) == 4 })
			if len(outlines) != len(b.cells) {
				t.Fatalf("%d cells are drawn, want %d", len(outlines), len(b.cells))
			}
			slices.SortFunc(outlines, func(a, b shape) int {
				return cmp.Or(cmp.Compare(b.start().Y, a.start().Y), cmp.Compare(a.start().X, b.start().X))
			})
			for i, cell := range b.cells {
				b.boxes[cell] = outlines[i].box()
			}
			test(t, diagram, b)
		})
	}
}

// cellNear returns the cell that p is in, or just above or below. It is
// {-1, -1} if there is none.
func (b board) cellNear(p vg.Point, above, below vg.Length) Cell {
	for _, cell := range b.cells {
		if box := b.boxes[cell]; between(p.X, box.Min.X, box.Max.X) && between(p.Y, box.Min.Y-below, box.Max.Y+above) {
			return cell
		}
	}
	return Cell{-1, -1}
}

// chip returns the box that is drawn around a key.
func (b board) chip(t *testing.T, key Key) shape {
	t.Helper()
	centre := middle(b.find(t, key.Text).box)
	return only(t, b.lines.where(func(s shape) bool { return inside(centre, s.box()) }), "a box around "+key.Text)
}

// inShadesOf keeps the shapes that have a key's colour, in full or pale.
func (all shapes) inShadesOf(colour rgb) shapes {
	return all.where(func(s shape) bool { return s.colour == colour || s.colour == tint(colour, 0.4) })
}

// leads returns the lines that start at the edge of a chip.
func (b board) leads(chip shape) shapes {
	return b.lines.inShadesOf(chip.colour).where(func(s shape) bool {
		return len(s.points) == 2 && inside(s.start(), chip.box())
	})
}

// arrowTip follows a curve and then its short shaft to the arrowhead.
func (b board) arrowTip(t *testing.T, curve shape) vg.Point {
	t.Helper()
	shafts := b.lines.coloured(curve.colour).where(func(s shape) bool { return samePlace(s.start(), curve.end()) })
	shaft := only(t, shafts, "a shaft")
	heads := b.fills.coloured(curve.colour).where(func(s shape) bool { return inside(shaft.end(), s.box()) })
	return only(t, heads, "an arrowhead").start()
}

// crosses returns the place of each, going by its rising stroke.
func (b board) crosses() (centres []vg.Point) {
	for _, s := range b.lines.coloured(Absent.colour()) {
		if step := s.end().Sub(s.start()); len(s.points) == 2 && near(step.X, step.Y) {
			centres = append(centres, s.centre())
		}
	}
	return centres
}

func wantCells(t *testing.T, what string, got []Cell, want ...Cell) {
	t.Helper()
	missing := slices.ContainsFunc(want, func(cell Cell) bool { return !slices.Contains(got, cell) })
	if missing || len(got) != len(want) {
		t.Errorf("%s: at %v, want %v", what, got, want)
	}
}

func TestCellsShowTheirValuesAndNumbers(t *testing.T) {
	test := func(t *testing.T, d Diagram, b board) {
		numbered := 0
		for _, cell := range b.cells {
			box, value := b.boxes[cell], d.Rows[cell.Row].Values[cell.Index]
			if got := b.textAt(middle(box)); got != fmt.Sprint(value) {
				t.Errorf("%v says %q, want %d", cell, got, value)
			}
			if dark := b.colourAt(middle(box)) == slate; dark != (value != 0) {
				t.Errorf("%v holds %d, and has the colour %06x", cell, value, b.colourAt(middle(box)))
			}
			for _, w := range b.texts {
				if centre := middle(w.box); near(centre.X, middle(box).X) && between(centre.Y, box.Min.Y-9, box.Min.Y) {
					numbered++
					if w.text != strconv.Itoa(cell.Index) {
						t.Errorf("%v is numbered %s", cell, w.text)
					}
				}
			}
		}
		if numbered < len(b.cells)/10 {
			t.Errorf("only %d of %d cells are numbered", numbered, len(b.cells))
		}
	}
	forEachDiagram(t, diagramsOnOneLine(), test)
	forEachDiagram(t, diagramsOnManyLines(), test)
}

func TestGapsFallBetweenGroups(t *testing.T) {
	forEachDiagram(t, diagramsOnOneLine(), func(t *testing.T, d Diagram, b board) {
		group := d.Rows[0].Group
		for i := 1; i < len(b.cells); i++ {
			gap := b.boxes[Cell{0, i}].Min.X - b.boxes[Cell{0, i - 1}].Max.X
			if startsGroup := group > 0 && i%group == 0; startsGroup == near(gap, 0) {
				t.Errorf("the gap before cell %d is %.1f", i, gap)
			}
		}
	})
}

func TestArrowsLeadFromEachKeyToItsCells(t *testing.T) {
	forEachDiagram(t, diagramsOnOneLine(), func(t *testing.T, d Diagram, b board) {
		for _, key := range d.Keys {
			var reached []Cell
			for _, curve := range b.leads(b.chip(t, key)) {
				reached = append(reached, b.cellNear(b.arrowTip(t, curve), 2, 0))
			}
			wantCells(t, "the arrows of "+key.Text, reached, key.Cells...)
		}
	})
}

func TestAQueryHasArrowsToSetCellsAndACrossAtAnEmptyOne(t *testing.T) {
	const reach = 28 // past the cell's number, and the cross
	forEachDiagram(t, diagramsOnOneLine(), func(t *testing.T, d Diagram, b board) {
		var solid, dashed, crossed []Cell
		for _, curve := range b.leads(b.chip(t, *d.Query)) {
			if curve.dashed {
				dashed = append(dashed, b.cellNear(curve.end(), 0, reach))
			} else {
				solid = append(solid, b.cellNear(b.arrowTip(t, curve), 0, reach))
			}
		}
		for _, centre := range b.crosses() {
			crossed = append(crossed, b.cellNear(centre, 0, reach))
		}
		wantCells(t, "arrows", solid, Cell{0, 9}, Cell{0, 7})
		wantCells(t, "dashed lines", dashed, Cell{0, 2})
		wantCells(t, "crosses", crossed, Cell{0, 2})
	})
}

func TestOnManyLinesMarkersSitOnEachKeysCells(t *testing.T) {
	const reach = 6
	forEachDiagram(t, diagramsOnManyLines(), func(t *testing.T, d Diagram, b board) {
		for _, key := range d.Keys {
			chip := b.chip(t, key)
			only(t, b.fills.coloured(chip.colour).within(chip.box()), "the marker beside "+key.Text)
			var marked []Cell
			for _, m := range b.fills.inShadesOf(chip.colour) {
				if !inside(m.centre(), chip.box()) {
					marked = append(marked, b.cellNear(m.centre(), reach, 0))
				}
			}
			wantCells(t, "the markers of "+key.Text, marked, key.Cells...)
		}
		wantCells(t, "the cross", []Cell{b.cellNear(only(t, b.crosses(), "a cross"), reach, 0)}, Cell{0, 2})
	})
}

func TestTheCellsOfAQueryAreFramed(t *testing.T) {
	test := func(t *testing.T, d Diagram, b board) {
		var framed []Cell
		for _, cell := range b.cells {
			if slices.ContainsFunc(b.lines.coloured(Absent.colour()), func(s shape) bool { return s.box() == b.boxes[cell] }) {
				framed = append(framed, cell)
			}
		}
		wantCells(t, "frames", framed, d.Query.Cells...)
	}
	forEachDiagram(t, diagramsOnOneLine(), test)
	forEachDiagram(t, diagramsOnManyLines(), test)
}
