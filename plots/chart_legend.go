package plots

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A legend is a column of entries, to the right of the axes.
type legend []legendEntry

// A legendEntry is one item of a legend. With no sample it is a heading or a note,
// and with no text either it is a gap.
type legendEntry struct {
	label  label
	sample sample
}

// A sample draws a little of what an entry explains.
type sample func(c draw.Canvas, centre vg.Point)

const legendGap, sampleWidth, legendIndent = 14, 22, 28

// legend lists the series, as many as there is room for, and then the symbols.
func (l lineChart) legend(body vg.Point) legend {
	textWidth := min(0.29*body.X, 190) - legendIndent
	symbols := l.symbolEntries(min(textWidth, 100))
	for len(symbols) > 0 && symbols.height() > 0.7*body.Y {
		symbols = symbols[:len(symbols)-1]
	}
	if !slices.ContainsFunc(l.Series, func(s Series) bool { return s.Name != "" }) {
		return symbols
	}
	room := body.Y - symbols.height()
	for maxLines := 3; ; maxLines-- {
		if names, all := l.seriesEntries(textWidth, maxLines, room); all || maxLines == 1 {
			return append(names, symbols...)
		}
	}
}

func legendLettering() lettering { return regular(9.5, ink) }

func (l lineChart) seriesEntries(width vg.Length, maxLines int, room vg.Length) (entries legend, all bool) {
	if l.SeriesLabel != "" {
		entries = legend{{label: bold(9.5, ink).wrap(l.SeriesLabel, width+legendIndent, 2)}}
	}
	gap := legendEntry{label: legendLettering().label("")}
	for i, s := range l.Series {
		entries = append(entries, legendEntry{legendLettering().wrap(s.Name, width, maxLines), l.seriesSample(i)})
		if entries.height()+gap.height() > room {
			shown := max(i-1, 0)
			more := legendEntry{label: regular(9.5, grey).label(fmt.Sprintf("and %d more", len(l.Series)-shown))}
			return append(entries[:len(entries)-(i+1-shown)], more, gap), false
		}
	}
	return append(entries, gap), true
}

func (l lineChart) seriesSample(series int) sample {
	s, m := l.Series[series], marker(series)
	return func(c draw.Canvas, centre vg.Point) {
		if len(s.Curves) > 0 {
			lineSample(pen(m.colour(), curveWidth))(c, centre)
		}
		if len(s.Points) > 0 {
			m.draw(c, centre, markerRadius)
		} else if len(l.Series) > 1 {
			m.drawHollow(c, centre, markerRadius)
		}
	}
}

func lineSample(style draw.LineStyle) sample {
	return func(c draw.Canvas, centre vg.Point) {
		c.StrokeLine2(style, centre.X-sampleWidth/2, centre.Y, centre.X+sampleWidth/2, centre.Y)
	}
}

func (l lineChart) symbolEntries(width vg.Length) (entries legend) {
	add := func(text string, s sample) {
		if text != "" {
			entries = append(entries, legendEntry{legendLettering().wrap(text, width, 2), s})
		}
	}
	var colour color.Color = ink
	if len(l.Series) == 1 {
		colour = marker(0).colour()
	}
	points := l.points()
	dot := func(c draw.Canvas, centre vg.Point) { c.FillPolygon(colour, circle(centre, markerRadius)) }
	if slices.ContainsFunc(points, func(p Point) bool { return p.Low < p.High }) {
		add("measured, with 95%\u00a0interval", func(c draw.Canvas, centre vg.Point) {
			low, high := centre.Sub(pt(0, 6)), centre.Add(pt(0, 6))
			drawInterval(c, colour, low, high, markerRadius, []vg.Point{low, high})
			dot(c, centre)
		})
	} else if slices.ContainsFunc(points, func(p Point) bool { return !p.UpperLimit }) {
		add("measured", dot)
	}
	if slices.ContainsFunc(points, isUpperLimit) {
		add("no hits: upper limit", func(c draw.Canvas, centre vg.Point) {
			drawUpperLimit(c, colour, centre.Add(pt(0, 5)), markerRadius)
		})
	}
	for _, name := range curveNames(l.seriesCurves()) {
		add(name+l.offScaleNote(name), lineSample(l.curvePen(name, colour)))
	}
	for _, name := range curveNames(l.References) {
		add(name+l.offScaleNote(name), lineSample(l.curvePen(name, grey)))
	}
	return entries
}

// offScaleNote tells the reader when a curve lies wholly below the axis, and so is not drawn.
func (l lineChart) offScaleNote(name string) string {
	for _, curve := range append(l.seriesCurves(), l.References...) {
		if curve.Name == name && slices.ContainsFunc(curve.Points, func(p XY) bool { return l.y.at(p.Y) >= 0 }) {
			return ""
		}
	}
	return " (below\u00a0the\u00a0axis)"
}

func (e legendEntry) height() vg.Length {
	if e.sample == nil && e.label.text == "" {
		return 8
	}
	return max(e.label.height(), lineHeight*legendLettering().Font.Size) + 2.2
}

func (e legendEntry) indent() vg.Length {
	if e.sample == nil {
		return legendGap
	}
	return legendGap + legendIndent
}

func (l legend) height() (total vg.Length) {
	for _, e := range l {
		total += e.height()
	}
	return total
}

func (l legend) width() (widest vg.Length) {
	for _, e := range l {
		widest = max(widest, e.indent()+e.label.width())
	}
	return widest
}

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	for _, e := range l {
		y := topLeft.Y - e.height()/2
		if e.sample != nil {
			e.sample(c, pt(topLeft.X+legendGap+sampleWidth/2, y))
		}
		e.label.draw(c, topLeft.X+e.indent(), y, draw.XLeft, draw.YCenter)
		topLeft.Y -= e.height()
	}
}
