package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bloomlab/experiments"
	"bloomlab/plots"
)

// axisWords names the settings whose summary would not do on an axis.
var axisWords = map[string]string{
	"kind": "kind of filter", "like": "system", "as": "form of key", "hash": "hash", "keys": "source of keys",
	"n": "number of keys", "added": "keys added", "deleted": "share of the keys deleted",
	"wrong": "false positives deleted by force", "bits": "bits per key",
	"skew": "skew of the requests", "age": "adds since the key was added", "update": "update", "generations": "generations",
}

// Chart lays the sweep out for drawing.
func (r Report) Chart() plots.Chart {
	metric := r.Metric()
	chart := plots.Chart{
		Title: givenOr(r.Picture.Title, r.Title()), Footer: r.pictureFooter(), Style: r.Picture.Style,
		X: r.xAxis(), Y: plots.Axis{Label: givenOr(r.Picture.YLabel, metric.Label), Rate: metric.Rate, Scale: r.Picture.YScale},
		Ratio: r.Picture.wantsRatio(), MissNote: r.missNote(),
	}
	anyAboveZero := slices.ContainsFunc(r.Points, func(p *experiments.Point) bool { return p.Measured > 0 || p.Theory > 0 })
	if chart.Y.Scale == plots.Auto && (metric.Linear || !anyAboveZero) {
		chart.Y.Scale = plots.Linear
	}
	x := func(p *experiments.Point) float64 {
		if chart.X.Names != nil {
			return float64(slices.Index(chart.X.Names, p.At.String()))
		}
		return p.At.Number
	}
	by, withTextbook := r.seriesSetting(), r.TextbookShows()
	for _, series := range r.Series() {
		drawn := r.series(series, r.curves(series, withTextbook), x)
		if by != "" {
			chart.SeriesLabel, drawn.Name = r.settingWords(by), strings.TrimPrefix(drawn.Name, by+"=")
		}
		chart.Series = append(chart.Series, drawn)
	}
	r.group(&chart)
	if len(chart.Series) > 1 && r.anyMeasured() || !metric.HasTheory() {
		chart.ShareCurves()
	}
	shareCurve(&chart, targetCurve)
	if r.anyMeasured() { // otherwise a bound may be all that a series has
		shareCurve(&chart, boundCurve)
	}
	return chart
}

func (r Report) anyMeasured() bool {
	return slices.ContainsFunc(r.Points, func(p *experiments.Point) bool { return p.Measured.Known() })
}

// seriesSetting is what tells the series apart, if that is one setting.
func (r Report) seriesSetting() string {
	others := r.seriesSettings()
	if len(others) != 1 || others[0] == "kind" {
		return ""
	}
	return others[0]
}

// missNote keeps the intervals that miss from being taken for a fault, where they are none.
func (r Report) missNote() string {
	switch {
	case !r.IsOneSweep():
		return ""
	case r.Chance:
		return "by chance, about 1 in 20 does"
	case r.Judged == 0 && len(r.Departs) == 0:
		return "it leaves out one filter's own luck"
	}
	return ""
}

// expectation is the theory that a point can fairly be divided by, if there is one.
func (r Report) expectation(p *experiments.Point, x float64) (plots.Expectation, bool) {
	theory := cmp.Or(r.theoryFrom[p], p)
	if !theory.Theory.Known() || p.Distorted() {
		return plots.Expectation{}, false
	}
	e := plots.Expectation{X: x, Y: float64(theory.Theory), Low: float64(theory.Theory), High: float64(theory.Theory)}
	if theory.TheoryHigh > 0 {
		e.Low, e.High = float64(theory.TheoryLow), float64(theory.TheoryHigh)
	}
	return e, true
}

// TextbookShows is false if the textbook's curve would hide under the theory's.
func (r Report) TextbookShows() bool {
	const visible = 0.01
	return slices.ContainsFunc(r.Points, func(p *experiments.Point) bool {
		return math.Abs(float64(p.Textbook/p.Theory-1)) > visible
	})
}

func (r Report) curves(series experiments.Series, withTextbook bool) []Column {
	curves := r.References(series.Points)
	if withTextbook || len(curves) == 0 {
		return curves
	}
	if curves[0].Curve == exactCurve {
		curves[0].Curve = "theory" // there is no other to tell it from
	}
	return slices.DeleteFunc(curves, func(c Column) bool { return c.Name == "textbook" })
}

func (r Report) settingWords(name string) string {
	words := cmp.Or(axisWords[name], r.Setting(name).Summary, name)
	if len(name) == 1 && words != name {
		words += ", " + name
	}
	return words
}

func (r Report) xAxis() plots.Axis {
	setting := r.Setting(r.X)
	axis := plots.Axis{
		Label: givenOr(r.Picture.XLabel, r.settingWords(r.X)), Scale: r.Picture.XScale,
		Whole: setting.Whole, Rate: setting.Max == 1,
	}
	var values []float64
	for _, point := range r.Points {
		if name := point.At.Name; name != "" && !slices.Contains(axis.Names, name) {
			axis.Names = append(axis.Names, name)
		}
		values = append(values, point.At.Number)
	}
	// Values that span decades would huddle at the left of a linear axis.
	slices.Sort(values)
	least, middle, most := values[0], values[(len(values)-1)/2], values[len(values)-1]
	if axis.Scale == plots.Auto && least > 0 && most >= 100*least && middle < most/4 {
		axis.Scale = plots.Log
	}
	return axis
}

func (r Report) series(series experiments.Series, curves []Column, x func(*experiments.Point) float64) plots.Series {
	drawn := plots.Series{Name: series.Name}
	points := slices.Clone(series.Points)
	slices.SortStableFunc(points, func(a, b *experiments.Point) int { return cmp.Compare(x(a), x(b)) })
	for _, p := range points {
		if p.Measured.Known() {
			point := plots.Point{X: x(p), Y: float64(p.Measured), Low: float64(p.Measured), High: float64(p.Measured)}
			if p.High.Known() {
				point.Low, point.High, point.UpperLimit = float64(p.Low), float64(p.High), UpperLimit(p)
			}
			drawn.Points = append(drawn.Points, point)
			if expected, has := r.expectation(p, x(p)); has {
				drawn.Expected = append(drawn.Expected, expected)
			}
		}
	}
	for _, column := range curves {
		curve := plots.Curve{Name: column.Curve}
		for _, p := range points {
			if y := column.Of(p); y.Known() {
				curve.Points = append(curve.Points, plots.XY{X: x(p), Y: float64(y)})
			}
		}
		if len(curve.Points) >= min(2, len(points)) {
			drawn.Curves = append(drawn.Curves, curve)
		}
	}
	if best := r.Best(series); best != nil {
		y := best.Measured
		if !(y > 0) {
			y = best.Theory
		}
		drawn.Best = &plots.Mark{X: x(best), Y: float64(y), Label: "best k = " + best.At.String()}
	}
	return drawn
}
