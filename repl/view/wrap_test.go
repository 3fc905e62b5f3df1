package view

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestNumbersStayWholeWhereverTheyFall(t *testing.T) {
	numbers := []string{"1,052,633,157,896", "0x2374e0a1f3c715b2", "6.13e-29", "0.0100%", "2^64", "9.59 MB", "418 – 431"}
	for _, number := range numbers {
		for before := range 70 {
			p := Page{Theme: Theme{Width: 30, Columns: 30}}
			p.Prose(strings.Repeat("x", before) + " " + number + " end")
			p.Hanging("a lead of some length: ", strings.Repeat("布", before)+" "+number)
			p.Line(strings.Repeat("x", before) + " " + number + " end")
			p.Line(strings.Repeat("布", before) + " " + number)
			p.Table(Table{Rows: [][]string{{"key", strings.Repeat("x", before), number}}})
			if screen := ansi.Hardwrap(p.String(), 30, true); strings.Count(screen, number) != 5 {
				t.Fatalf("%s is broken:\n%s", number, screen)
			}
		}
	}
}

func TestALongWordBreaksBetweenItsNumbers(t *testing.T) {
	for before := range 30 {
		p := Page{Theme: Theme{Width: 30}}
		p.Prose(strings.Repeat("布", before) + "m=" + strings.Repeat("100000,", 9) + "隆1,234,567隆6.13e-29")
		text := p.String()
		if strings.Count(text, "100000") != 9 || !strings.Contains(text, "1,234,567") || !strings.Contains(text, "6.13e-29") {
			t.Fatalf("\n%s", text)
		}
	}
}

func TestAWideTableGoesOnBelow(t *testing.T) {
	table := Table{Header: []string{"k", "measured", "exact"}, Align: "rrr", Rows: [][]string{{"1", "9.50%", "9.52%"}}}
	for columns, want := range map[int]string{
		0:  "k  measured  exact\n1     9.50%  9.52%\n",
		18: "k  measured  exact\n1     9.50%  9.52%\n",
		17: "k  measured\n1     9.50%\n\nk  exact\n1  9.52%\n",
	} {
		p := Page{Theme: Theme{Width: 30, Columns: columns}}
		p.Table(table)
		if p.String() != want {
			t.Errorf("at %d columns:\n%s", columns, &p)
		}
	}
}

func TestAWideBucketGoesOnBelow(t *testing.T) {
	p := Page{Theme: Theme{Width: 30, ASCII: true}}
	p.Cells(Cells{Values: []uint64{1034324524, 0, 3514073526, 0}, Box: 4, Marks: map[uint64]Mark{2: New}})
	if want := "  0 [ 1034324524          .\n      3514073526          . ]\n               +\n"; p.String() != want {
		t.Errorf("\n%s", &p)
	}
}

func TestAQuotedKeyGainsNoSpaces(t *testing.T) {
	p := Page{Theme: Theme{Width: 30, Columns: 12}}
	p.Line(`add "route 66" 12345678901`)
	if want := `add "route 66"          12345678901` + "\n"; p.String() != want {
		t.Errorf("%q", &p)
	}
}
