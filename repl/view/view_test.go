package view

import (
	"math"
	"strings"
	"testing"
)

func TestSafeLeavesOnlyText(t *testing.T) {
	for text, want := range map[string]string{
		"布隆 café": "布隆 café", "\x1b[2Ja\tb": `\x1b[2Ja\tb`, "\u009b1m": `\u009b1m`,
		"a\u202eb\u200b": `a\u202eb\u200b`, "\xff": `\ufffd`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestNumbersRead(t *testing.T) {
	for _, pair := range [][2]string{
		{Rate(0.0819), "8.19%"}, {Rate(0.01), "1.00%"}, {Rate(1), "100%"}, {Rate(0.9996), "99.96%"}, {Rate(0), "0%"},
		{Rate(2.5e-5), "0.00250%"}, {Rate(1.234e-7), "1.23e-7"}, {Rate(math.NaN()), "-"}, {Target(0.001), "0.1%"},
		{Count(1234567), "1,234,567"}, {Plural(2, "hash"), "2 hashes"}, {Bytes(999_999), "1.00 MB"}, {Bytes(1), "1 byte"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s, want %s", pair[0], pair[1])
		}
	}
}

func TestTablesLineUpWithChinese(t *testing.T) {
	p := Page{Theme: Theme{Width: 24}}
	p.Table(Table{Align: "lr", Rows: [][]string{{"布隆", "1", "one"}, {"ant", "100", "a longer last cell"}}})
	if want := "布隆    1  one\nant   100  a longer last\n           cell\n"; p.String() != want {
		t.Errorf("\n%s", &p)
	}
}

func TestEverythingFitsThePage(t *testing.T) {
	for width := 30; width <= 100; width += 7 {
		for _, cells := range []int{1, 32, 77, 1024} {
			for _, value := range []uint64{1, 15, 65535} {
				p := Page{Theme: Theme{Width: width}}
				values := make([]uint64, cells)
				values[0] = value
				p.Cells(Cells{Values: values, Marks: map[uint64]Mark{uint64(cells - 1): New}})
				p.Cells(Cells{Values: values, Row: min(cells, 50), First: 1000})
				p.Hanging("lead: ", strings.Repeat("布隆", cells)+" and "+strings.Repeat("word ", cells))
				for line := range strings.Lines(p.String()) {
					if Width(strings.TrimSuffix(line, "\n")) > width {
						t.Fatalf("wider than %d:\n%s", width, line)
					}
				}
			}
		}
	}
}
