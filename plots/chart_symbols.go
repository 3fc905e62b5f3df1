package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// symbolEntries explains each sort of mark and line that the figure has, and no other.
func (f figure) symbolEntries(width, height vg.Length) (entries legend) {
	var colour color.Color = ink
	if len(f.Series) == 1 {
		colour = f.symbols[0].colour
	}
	if f.Style != Paper {
		width = min(width, 100)
	}
	for _, item := range slices.Concat(f.pointItems(colour, height), f.lineItems(colour), f.ratioItems(colour)) {
		if item.text != "" {
			entries = append(entries, legendEntry{legendLettering().wrap(item.text, width, 5), item.sample})
		}
	}
	return entries
}

func intervalSample(m symbol, mark func(symbol, draw.Canvas, vg.Point, vg.Length)) sample {
	return func(c draw.Canvas, centre vg.Point) {
		low, high := centre.Sub(pt(0, 5.2)), centre.Add(pt(0, 5.2))
		drawInterval(c, m.colour, low, high, markerRadius, []vg.Point{low, high})
		mark(m, c, centre, markerRadius)
	}
}

// pointItems is given a height that no axis exceeds.
func (f figure) pointItems(colour color.Color, height vg.Length) (items []legendItem) {
	points, round := f.points(), symbol{colour: colour}
	dot := func(c draw.Canvas, centre vg.Point) { round.draw(c, centre, markerRadius) }
	hasInterval := func(p Point) bool { return p.Low < p.High }
	sticksOut := func(p Point) bool {
		return vg.Length(max(f.y.at(p.High)-f.y.at(p.Y), f.y.at(p.Y)-f.y.at(p.Low)))*height > markerRadius
	}
	switch {
	case slices.ContainsFunc(points, sticksOut) || f.Ratio && slices.ContainsFunc(points, hasInterval):
		items = append(items, legendItem{"measured, with 95%\u00a0interval", intervalSample(round, symbol.draw)})
	case slices.ContainsFunc(points, hasInterval):
		items = append(items, legendItem{"measured; covers its 95%\u00a0interval", dot})
	case slices.ContainsFunc(points, func(p Point) bool { return !p.UpperLimit }):
		items = append(items, legendItem{"measured", dot})
	}
	if slices.ContainsFunc(points, isUpperLimit) {
		items = append(items, legendItem{"no hits: upper limit", func(c draw.Canvas, centre vg.Point) {
			drawUpperLimit(c, colour, centre.Add(pt(0, 5)), markerRadius)
		}})
	}
	if slices.ContainsFunc(f.panels, func(l lineChart) bool { return len(l.crowds(tooClose)) > 0 }) {
		items = append(items, legendItem{"same x, set side\u00a0by\u00a0side", func(c draw.Canvas, centre vg.Point) {
			round.draw(c, centre.Sub(pt(3.6, 0)), markerRadius)
			symbol{colour, 1}.draw(c, centre.Add(pt(3.6, 0)), markerRadius)
		}})
	}
	return items
}

func (f figure) lineItems(colour color.Color) (items []legendItem) {
	anyPanel := f.panels[0] // they all give a name the same pattern
	for _, name := range curveNames(f.seriesCurves()) {
		items = append(items, legendItem{name + f.offScaleNote(name), lineSample(anyPanel.curvePen(name, colour))})
	}
	for _, name := range curveNames(f.References) {
		items = append(items, legendItem{name + f.offScaleNote(name), lineSample(anyPanel.curvePen(name, grey))})
	}
	if slices.ContainsFunc(f.panels, func(l lineChart) bool { return slices.ContainsFunc(l.Series, l.isJoined) }) {
		items = append(items, legendItem{"only joins the measurements", lineSample(joinPen(colour))})
	}
	return items
}

// offScaleNote tells the reader when a curve lies wholly below the axis, and so is not drawn.
func (f figure) offScaleNote(name string) string {
	for _, curve := range append(f.seriesCurves(), f.References...) {
		if curve.Name == name && slices.ContainsFunc(curve.Points, func(p XY) bool { return f.y.at(p.Y) >= 0 }) {
			return ""
		}
	}
	return " (below\u00a0the\u00a0axis)"
}

func (f figure) ratioItems(colour color.Color) (items []legendItem) {
	if !f.Ratio {
		return nil
	}
	ratios := f.ratios()
	marginShows := func(r ratio) bool { return f.ratioY.at(r.most)-f.ratioY.at(r.least) > tooClose }
	if slices.ContainsFunc(ratios, marginShows) {
		items = append(items, legendItem{"margin of the approximate theory", func(c draw.Canvas, centre vg.Point) {
			fill(c, marginGrey, around(centre, 7, 11))
		}})
	}
	if slices.ContainsFunc(ratios, func(r ratio) bool { return r.misses() && !r.isBeyond(f.ratioY) }) {
		text := "interval misses the\u00a0theory"
		if f.MissNote != "" {
			text += "; " + f.MissNote
		}
		items = append(items, legendItem{text, intervalSample(symbol{colour: colour}, symbol.drawHollow)})
	}
	if slices.ContainsFunc(ratios, func(r ratio) bool { return r.isBeyond(f.ratioY) }) {
		items = append(items, legendItem{"ratio beyond the\u00a0panel", func(c draw.Canvas, centre vg.Point) {
			arrow(c, pen(colour, 0.9), centre.Sub(pt(0, 5)), centre.Add(pt(0, 5)), 4.4)
		}})
	}
	if len(ratios) < len(f.points()) {
		items = append(items, legendItem{text: "no ratio where the theory is 0 or does not apply"})
	}
	return items
}
