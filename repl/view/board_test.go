package view

import (
	"slices"
	"strings"
	"testing"
)

func TestABoardStaysWithinItsRoom(t *testing.T) {
	drawn := 0
	for _, shape := range []Cells{{Bits: true}, {Bits: true, Row: 8}, {Box: 2}, {Box: 8, Label: "stage 2", First: 96}} {
		for _, count := range []int{8, 32, 200} {
			for columns := 40; columns <= 100; columns += 4 {
				shape.Values = slices.Repeat([]uint64{255 - 254*uint64(oneIf(shape.Bits))}, count)
				lines := Theme{}.Board([]Cells{shape}, columns, 12)
				if len(lines) > 12 || slices.ContainsFunc(lines, func(line string) bool { return Width(line) > columns }) {
					t.Fatalf("not within %d by 12:\n%s", columns, strings.Join(lines, "\n"))
				}
				drawn += oneIf(lines != nil)
			}
		}
	}
	if drawn == 0 {
		t.Error("nothing was drawn")
	}
}

func TestABoardPutsNumbersAndMarksByTheirCells(t *testing.T) {
	cells := Cells{Bits: true, Row: 3, Values: []uint64{1, 0, 0, 0, 1, 0}, Marks: map[uint64]Mark{1: Missed, 4: Matched}}
	want := []string{
		" 0   1   2",
		" 1   0   . ",
		"     x     ",
		" 3   4   5",
		" .   1   . ",
		"     ^     ",
	}
	if got := (Theme{}).Board([]Cells{cells}, 40, 6); !slices.Equal(got, want) {
		t.Errorf("\n%s", strings.Join(got, "\n"))
	}
}
