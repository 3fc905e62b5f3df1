package plots

import (
	"fmt"
	"io"
	"slices"
)

// Style is a way to draw a Chart. The zero value means Lines.
type Style string

// The styles.
const (
	Lines Style = "lines"
	Heat  Style = "heat"  // a row for each series, a column for each x
	Slide Style = "slide" // Lines, with larger text for a projector
)

// Scale is how an axis spaces its values.
type Scale string

// The scales.
const (
	Auto   Scale = "" // Log if the values differ by a factor of about ten or more
	Linear Scale = "linear"
	Log    Scale = "log"
)

// A Chart sets measurements beside theory. Values that are NaN or infinite are
// left out.
type Chart struct {
	Title, Footer string
	X, Y          Axis
	Series        []Series
	References    []Curve // shared by all series, and drawn in grey
	SeriesLabel   string  // what tells the series apart; may be empty
	Style         Style
}

// An Axis says what a Chart's x or y values mean.
type Axis struct {
	Label string
	Scale Scale
	Rate  bool     // values are fractions, shown as percentages
	Whole bool     // ticks fall on integers only
	Names []string // x only: values are indexes into Names, which gives a dot plot
}

// A Series is what is drawn in one colour.
type Series struct {
	Name   string
	Points []Point // empty for theory alone
	Curves []Curve
	Best   *Mark
}

// A Point is a measurement with its 95% interval.
type Point struct {
	X, Y, Low, High float64
	UpperLimit      bool // there were no hits, so only High is known
}

// A Curve is a prediction. Curves of the same Name share a line pattern.
type Curve struct {
	Name   string
	Points []XY
}

// XY is a point on a Curve.
type XY struct{ X, Y float64 }

// A Mark is a place to circle and label.
type Mark struct {
	X, Y  float64
	Label string
}

// Render draws the chart.
func (c Chart) Render(w io.Writer, o Options) error {
	if !slices.Contains([]Style{"", Lines, Heat, Slide}, c.Style) {
		return fmt.Errorf("a chart's style can be %s, %s or %s, not %q", Lines, Heat, Slide, c.Style)
	}
	return c.page().render(w, o)
}

func (c Chart) page() page {
	c = c.tidy()
	p := page{title: c.Title, footer: c.Footer, drawBody: c.drawLines}
	switch c.Style {
	case Slide:
		p.zoom = 1.4
	case Heat:
		p.drawBody = c.drawHeat
	}
	return p
}
