package plots

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"pgregory.net/rapid"
)

func TestTextFitsItsWidth(t *testing.T) {
	for name, chart := range sampleCharts() {
		for _, width := range []int{-1, 0, 24, 40, 80} {
			for line := range strings.Lines(chart.Text(width, false)) {
				if lipgloss.Width(line) > width {
					t.Errorf("%s is wider than %d: %s", name, width, line)
				}
			}
		}
	}
}

func TestTextDrawing(t *testing.T) {
	chart := Chart{X: Axis{Label: "k", Whole: true}, Y: Axis{Label: "rate", Rate: true}, Series: []Series{
		{Name: "a", Points: []Point{{X: 1, Y: 0.1}, {X: 2, Y: 0.01}, {X: 3, High: 0.0001, UpperLimit: true}}},
		{Name: "b", Points: []Point{{X: 1, Y: 0.001}, {X: 3, Y: 0.001}}},
	}}
	const want = `
rate (log scale)
  10% +o.
      | '--.
      |    '---.
   1% +        '-o
      |
      |
 0.1% +x-------------------x
      |
      |
0.01% +                    v
      ++---------+---------+
       1         2         3
       k
o a   x b
v no hits: upper limit`
	if got := "\n" + chart.Text(28, true); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
	if text := sweepOfK(6, 10, 14).Text(80, true); strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("not ASCII:\n%s", text)
	}
}

func TestTextIsEmptyWhenItWouldSayNothing(t *testing.T) {
	charts := sampleCharts()
	for _, name := range []string{"empty", "one point", "names", "twenty long names"} {
		if text := charts[name].Text(80, false); text != "" {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func anyChart(t *rapid.T) Chart {
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(0, 1),
		rapid.SampledFrom([]float64{0, 1, 2, 1 + 1e-15, -1, 5e-324, 1e-300, 9e299, -9e299, math.NaN(), math.Inf(1)}))
	axis := func() Axis {
		return Axis{Label: rapid.String().Draw(t, "label"), Scale: rapid.SampledFrom([]Scale{Auto, Linear, Log}).Draw(t, "scale"),
			Rate: rapid.Bool().Draw(t, "rate"), Whole: rapid.Bool().Draw(t, "whole")}
	}
	c := Chart{X: axis(), Y: axis(), Style: rapid.SampledFrom([]Style{Lines, Heat, Slide}).Draw(t, "style")}
	if rapid.IntRange(0, 4).Draw(t, "names") == 4 {
		c.X.Names = []string{"a", "", "c"}
	}
	for range rapid.IntRange(0, 3).Draw(t, "series") {
		s := Series{Name: rapid.String().Draw(t, "name"), Curves: []Curve{{Name: "theory"}}}
		for range rapid.IntRange(0, 3).Draw(t, "points") {
			v := rapid.SliceOfN(number, 5, 5).Draw(t, "values")
			s.Points = append(s.Points, Point{v[0], v[1], v[2], v[3], rapid.Bool().Draw(t, "limit")})
			s.Curves[0].Points = append(s.Curves[0].Points, XY{v[0], v[4]})
			s.Best = &Mark{v[0], v[1], "best"}
		}
		c.Series = append(c.Series, s)
	}
	return c
}

func TestAnyChartDraws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chart := anyChart(t)
		var svg bytes.Buffer
		for _, format := range []Format{PNG, SVG} {
			svg.Reset()
			if err := chart.Render(&svg, Options{format, MinSide, MinSide}); err != nil {
				t.Fatal(err)
			}
		}
		if text := svg.String() + chart.Text(60, true); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Fatal("a coordinate or a label is not a number")
		}
	})
}
