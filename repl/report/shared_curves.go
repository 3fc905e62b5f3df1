package report

import (
	"slices"

	"bloomlab/plots"
)

const targetCurve, boundCurve = "rate asked for", "bound"

// shareCurve draws the curves of some name once, if they are the same for all
// series, whose other curves may differ.
func shareCurve(chart *plots.Chart, name string) {
	hasName := func(c plots.Curve) bool { return c.Name == name }
	var curves []plots.Curve
	for _, series := range chart.Series {
		if i := slices.IndexFunc(series.Curves, hasName); i >= 0 {
			curves = append(curves, series.Curves[i])
		}
	}
	curves = slices.CompactFunc(curves, func(a, b plots.Curve) bool { return slices.Equal(a.Points, b.Points) })
	if len(curves) != 1 {
		return
	}
	chart.References = append(chart.References, curves[0])
	for i, series := range chart.Series {
		chart.Series[i].Curves = slices.DeleteFunc(series.Curves, hasName)
	}
}
