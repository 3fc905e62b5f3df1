package plots

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func onBoard(t *testing.T, d Diagram, test func(board)) {
	forEachDiagram(t, map[string]Diagram{"slide": d}, func(_ *testing.T, _ Diagram, b board) { test(b) })
}

// twoBuckets is a lookup that searches buckets 0 and 2, and finds cell 9.
func twoBuckets(slots int) Diagram {
	d := Diagram{
		Rows:  []Row{{Values: make([]uint64, slots), Group: 4, GroupName: "bucket"}},
		Query: &Key{Text: "yak"}, ByGroup: true, Found: []Cell{{0, 9}}, Outcome: Absent,
	}
	d.Rows[0].Values[9] = 77
	for _, index := range []int{8, 9, 10, 11, 0, 1, 2, 3} {
		d.Query.Cells = append(d.Query.Cells, Cell{0, index})
	}
	return d
}

func TestBucketsAreNamedAndBothOfAQuerysAreFramed(t *testing.T) {
	diagrams := map[string]Diagram{"one line": twoBuckets(16), "many lines": twoBuckets(256)}
	forEachDiagram(t, diagrams, func(t *testing.T, d Diagram, b board) {
		colour := d.Outcome.colour()
		for bucket := range len(b.cells) / 4 {
			box := vg.Rectangle{Min: b.boxes[Cell{0, 4 * bucket}].Min, Max: b.boxes[Cell{0, 4*bucket + 3}].Max}
			name := b.find(t, fmt.Sprint("bucket ", bucket))
			if at := middle(name.box); !near(at.X, middle(box).X) || !between(at.Y, box.Min.Y-26, box.Min.Y) {
				t.Errorf("%s is at %v, not under %v", name.text, at, box)
			}
			framed := slices.ContainsFunc(b.lines.coloured(colour), func(s shape) bool { return s.box() == box })
			if searched := bucket == 0 || bucket == 2; framed != searched || (name.colour == colour) != searched {
				t.Errorf("%s: framed is %v, and its name has the colour %06x", name.text, framed, name.colour)
			}
		}
		if x := only(t, b.crosses(), "a cross").X; !between(x, b.boxes[Cell{0, 0}].Min.X, b.boxes[Cell{0, 4}].Min.X) {
			t.Errorf("the cross is at %v, not at bucket 0", x)
		}
		if got := b.colourAt(middle(b.boxes[Cell{0, 9}])); got != colour {
			t.Errorf("the cell that was found has the colour %06x", got)
		}
	})
}

func TestCopiesAndRepeatedCellsAreCounted(t *testing.T) {
	for _, d := range []Diagram{catAndDog(0, 1, 16), catAndDog(0, 1, 256)} {
		d.Keys[0].Copies = 4
		d.Keys[1].Cells = append(d.Keys[1].Cells, Cell{0, 0})
		d.Query.Cells = append(d.Query.Cells, Cell{0, 9}, Cell{0, 9})
		onBoard(t, d, func(b board) {
			chip, copies := b.chip(t, d.Keys[0]).box(), b.find(t, "4 copies").box
			if !near(middle(copies).X, middle(chip).X) || !between(copies.Min.Y, chip.Max.Y, chip.Max.Y+2) {
				t.Errorf("the copies are at %v, not above %v", copies, chip)
			}
			wantCells(t, "×2", []Cell{b.cellNear(b.find(t, "×2").box.Min, 20, 0)}, Cell{0, 0})
			thrice := "×3"
			if len(b.cells) > mostOnOneLine {
				thrice = "9 (×3)"
			}
			wantCells(t, thrice, []Cell{b.cellNear(middle(b.find(t, thrice).box), 0, 36)}, Cell{0, 9})
		})
	}
}

func TestEachOutcomeHasAColourThatNoKeyHas(t *testing.T) {
	used := slices.Clone(keyColours[:])
	for _, outcome := range []Outcome{NoVerdict, Present, Absent, FalsePositive, FalseNegative} {
		d := catAndDog(0, 1, 16)
		d.Outcome, d.Verdict = outcome, "the verdict"
		onBoard(t, d, func(b board) {
			colour := b.find(t, d.Verdict).colour
			if slices.Contains(used, colour) || b.chip(t, *d.Query).colour != colour {
				t.Errorf("outcome %d has the colour %06x", outcome, colour)
			}
			used = append(used, colour)
		})
	}
}

func TestWhatDoesNotBearOnTheQueryIsFaded(t *testing.T) {
	d := catAndDog(0, 1, 16)
	d.Query.Cells = []Cell{{0, 9}, {0, 2}} // only cat has one of these
	onBoard(t, d, func(b board) {
		if cat, dog := b.find(t, "cat").colour, b.find(t, "dog").colour; cat != ink || dog != lightGrey {
			t.Errorf("cat has the colour %06x, and dog %06x", cat, dog)
		}
		chip := b.chip(t, d.Keys[0])
		strong := only(t, b.leads(chip).coloured(chip.colour), "a strong arrow from cat")
		wantCells(t, "the strong arrow", []Cell{b.cellNear(b.arrowTip(t, strong), 2, 0)}, Cell{0, 9})
	})
}

func TestZeroIsNoMissWhereItIsAValue(t *testing.T) {
	d := catAndDog(0, 1, 16)
	d.Rows[0].NoEmpty, d.Misses = true, nil
	onBoard(t, d, func(b board) {
		if got := b.colourAt(middle(b.boxes[Cell{0, 2}])); got != slate || len(b.crosses()) > 0 {
			t.Errorf("a 0 has the colour %06x, and there are %d crosses", got, len(b.crosses()))
		}
	})
}

func TestAStackHasItsCellsInColumnsAndOneColourForAKey(t *testing.T) {
	upper, lower := catAndDog(0, 1, 16), catAndDog(0, 1, 16)
	upper.Title, lower.Title, lower.Keys = "upper", "lower", lower.Keys[1:]
	drawn := record(Stack{Layers: []Layer{upper, lower}}, Options{})

	cells := drawn.lines.coloured(lightGrey)
	if len(cells) != 32 {
		t.Fatalf("%d cells are drawn, want 32", len(cells))
	}
	heading := drawn.find(t, "lower").box
	for i := range 16 {
		above, below := cells[i].box(), cells[16+i].box()
		if !near(above.Min.X, below.Min.X) || heading.Max.Y > above.Min.Y || heading.Min.Y < below.Max.Y {
			t.Errorf("cell %d is at %v and %v, with a heading at %v", i, above, below, heading)
		}
	}
	var colours []rgb
	for _, w := range drawn.texts {
		if w.text == "dog" {
			frames := drawn.lines.where(func(s shape) bool { return inside(middle(w.box), s.box()) })
			colours = append(colours, only(t, frames, "a box around dog").colour)
		}
	}
	if len(colours) != 2 || colours[0] != colours[1] {
		t.Errorf("dog has the colours %06x", colours)
	}
}

func TestManyLongValuesTakeSeveralLines(t *testing.T) {
	d := catAndDog(4, 1000, 160)
	onBoard(t, d, func(b board) {
		if width := b.boxes[Cell{0, 0}].Size().X; width < 7 {
			t.Errorf("a cell is %.1f points wide, too narrow to read", width)
		}
	})
}
