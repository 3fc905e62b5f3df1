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
	"kind": "kind of filter", "hash": "hash", "keys": "source of keys",
	"n": "number of keys", "added": "keys added", "deleted": "share of the keys deleted",
	"wrong": "false positives deleted by force", "bits": "bits per key",
}

// Chart lays the sweep out for drawing.
func (r Report) Chart() plots.Chart {
	metric := r.Metric()
	chart := plots.Chart{
		Title: cmp.Or(r.Picture.Title, r.Title()), Footer: r.Footer(), Style: r.Picture.Style,
		X: r.xAxis(), Y: plots.Axis{Label: metric.Label, Rate: metric.Rate, Scale: r.Picture.YScale},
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
	by, withTextbook := r.seriesSetting(), r.textbookShows()
	for _, series := range r.Series() {
		drawn := r.series(series, r.curves(series, withTextbook), x)
		if by != "" {
			chart.SeriesLabel, drawn.Name = settingWords(by), strings.TrimPrefix(drawn.Name, by+"=")
		}
		chart.Series = append(chart.Series, drawn)
	}
	if len(chart.Series) > 1 && r.Points[0].Trials > 0 || !metric.HasTheory() {
		shareCurves(&chart)
	}
	return chart
}

// seriesSetting is what tells the series apart, if that is one setting.
func (r Report) seriesSetting() string {
	others := slices.DeleteFunc(slices.Clone(r.Swept), func(name string) bool { return name == r.X })
	if len(others) != 1 || others[0] == "kind" {
		return ""
	}
	return others[0]
}

// textbookShows is false if the textbook's curve would hide under the theory's.
func (r Report) textbookShows() bool {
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

func settingWords(name string) string {
	setting, _ := experiments.FindSetting(name)
	words := cmp.Or(axisWords[name], setting.Summary, name)
	if len(name) == 1 {
		words += ", " + name
	}
	return words
}

func (r Report) xAxis() plots.Axis {
	setting, _ := experiments.FindSetting(r.X)
	axis := plots.Axis{Label: settingWords(r.X), Scale: r.Picture.XScale, Whole: setting.Whole, Rate: setting.Max == 1}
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

// shareCurves draws once, in grey, the curves that all series have alike. If a
// series has no points, each keeps its first curve, which stands for them.
func shareCurves(chart *plots.Chart) {
	unmeasured := slices.ContainsFunc(chart.Series, func(s plots.Series) bool { return len(s.Points) == 0 })
	own := func(series plots.Series) int {
		if unmeasured {
			return min(1, len(series.Curves))
		}
		return 0
	}
	same := func(a, b plots.Curve) bool { return a.Name == b.Name && slices.Equal(a.Points, b.Points) }
	var shared []plots.Curve
	for _, series := range chart.Series {
		curves := series.Curves[own(series):]
		if len(shared) == 0 {
			shared = curves
		} else if len(curves) > 0 && !slices.EqualFunc(shared, curves, same) {
			return
		}
	}
	chart.References = shared
	for i, series := range chart.Series {
		chart.Series[i].Curves = series.Curves[:own(series)]
	}
}
