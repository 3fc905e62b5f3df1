package report

import (
	"slices"

	"bloomlab/plots"
)

const targetCurve = "rate asked for"

// shareTarget draws the rate that systems were asked for once, if it is the same
// for all. Their other curves differ, since each sizes its filter in its own way.
func shareTarget(chart *plots.Chart) {
	isTarget := func(c plots.Curve) bool { return c.Name == targetCurve }
	var targets []plots.Curve
	for _, series := range chart.Series {
		if i := slices.IndexFunc(series.Curves, isTarget); i >= 0 {
			targets = append(targets, series.Curves[i])
		}
	}
	targets = slices.CompactFunc(targets, func(a, b plots.Curve) bool { return slices.Equal(a.Points, b.Points) })
	if len(targets) != 1 {
		return
	}
	chart.References = append(chart.References, targets[0])
	for i, series := range chart.Series {
		chart.Series[i].Curves = slices.DeleteFunc(series.Curves, isTarget)
	}
}
