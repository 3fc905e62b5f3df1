package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const markerRadius, curveWidth = 3.1, 1.4

// A lineChart is one panel's series, between one pair of axes.
type lineChart struct {
	Chart
	title    string
	symbols  []symbol // of each series
	x, y     span
	patterns []string // curve names, in order of first appearance

	area   draw.Canvas // inside the axes
	inked  *occupancy
	shifts map[seriesAt]vg.Length // of markers that have made room for each other
}

// drawIn draws the series in an area that has its axes already.
func (l lineChart) drawIn(area draw.Canvas) {
	l.area, l.inked = area, newOccupancy(area.Rectangle)
	l.shifts = l.spread(l.crowds(tooClose), 2.3*markerRadius)
	l.drawCurves()
	for i, s := range l.Series {
		if l.isJoined(s) {
			l.join(i)
		}
	}
	// Points come after every line, so that no line hides one.
	for i, s := range l.Series {
		l.drawPoints(i)
		if len(s.Points) == 0 && len(l.Series) > 1 {
			l.tagCurve(i)
		}
	}
	l.markBest()
}

func curveNames(curves []Curve) (names []string) {
	for _, curve := range curves {
		if !slices.Contains(names, curve.Name) {
			names = append(names, curve.Name)
		}
	}
	return names
}

func (l lineChart) xTicks(length vg.Length) plot.ConstantTicks {
	if l.hasNames() {
		return columnTicks(l.X.Names, length)
	}
	if ticks := l.x.label(l.powersOfTwo()); l.x.log && len(ticks) > 1 && !crowded(ticks, length) {
		return ticks
	}
	return l.x.ticksAcross(length)
}

func (l lineChart) curvePen(name string, colour color.Color) draw.LineStyle {
	// None is dotted, since dots only join measurements.
	dashes := [][]vg.Length{nil, {6, 3.5}, {8, 2.5, 1.5, 2.5}, {13, 4}, {3, 6}, {8, 2, 1.5, 2, 1.5, 2}}
	style := pen(colour, curveWidth, dashes[slices.Index(l.patterns, name)%len(dashes)]...)
	if style.Dashes != nil {
		style.Width *= 0.75 // or it makes a solid line that it nearly matches look lumpy
	}
	return style
}

// lane is the width that each series has to itself beside a name.
func (l lineChart) lane() vg.Length {
	slot := l.area.Size().X / vg.Length(max(len(l.X.Names), 1))
	return min(0.8*slot/vg.Length(max(len(l.Series), 1)), 34)
}

// sideShift is how far a series is moved left or right of a name on the x axis,
// so that the series do not cover each other.
func (l lineChart) sideShift(series int) vg.Length {
	if !l.hasNames() {
		return 0
	}
	return l.lane() * (vg.Length(series) - vg.Length(len(l.Series)-1)/2)
}

func (l lineChart) place(x, y float64, sideShift vg.Length) vg.Point {
	return pt(l.area.X(l.x.at(x))+sideShift, l.area.Y(l.y.at(y)))
}

func (l lineChart) markerPlace(series int, x, y float64) vg.Point {
	return l.place(x, y, l.sideShift(series)+l.shifts[seriesAt{series, x}])
}

func (l lineChart) drawCurves() {
	for _, curve := range l.References {
		l.drawCurve(curve.Points, l.curvePen(curve.Name, grey), 0, l.lane()*vg.Length(max(len(l.Series), 1)))
	}
	for i, s := range l.Series {
		for _, curve := range s.Curves {
			style := l.curvePen(curve.Name, l.symbols[i].colour)
			// A line that others will cover is drawn wider, so that it shows on both sides of them.
			style.Width *= vg.Length(1 + 2*min(l.coloursOver(i, curve), 2))
			l.drawCurve(curve.Points, style, l.sideShift(i), 0.85*l.lane())
		}
	}
}

// drawCurve draws a line, or level dashes where there is nothing to join.
func (l lineChart) drawCurve(points []XY, style draw.LineStyle, sideShift, dashWidth vg.Length) {
	line := make([]vg.Point, len(points))
	for i, p := range points {
		line[i] = l.place(p.X, p.Y, sideShift)
	}
	if !l.hasNames() && len(line) > 1 {
		l.drawLine(style, line...)
		return
	}
	half := pt(dashWidth/2, 0)
	for _, p := range line {
		l.drawLine(style, p.Sub(half), p.Add(half))
	}
}

func (l lineChart) drawLine(style draw.LineStyle, points ...vg.Point) {
	for _, part := range l.area.ClipLinesXY(points) {
		l.inked.addLine(part)
		// The time to draw a jagged line grows as the square of its length, so it goes in pieces.
		const piece = 200
		for i := 0; i < len(part)-1; i += piece {
			l.area.StrokeLines(style, part[i:min(i+piece+1, len(part))])
		}
	}
}

func joinPen(colour color.Color) draw.LineStyle { return pen(colour, 0.9, 0.9, 2.2) }

// join draws a dotted line through the points of a series that has no theory.
// An upper limit is not a value, so the line breaks there.
func (l lineChart) join(series int) {
	style := joinPen(l.symbols[series].colour)
	var line []vg.Point
	for _, p := range l.Series[series].Points {
		if p.UpperLimit {
			l.drawLine(style, line...)
			line = nil
		} else {
			line = append(line, l.markerPlace(series, p.X, p.Y))
		}
	}
	l.drawLine(style, line...)
}

// radius shrinks the markers of a series that has many.
func (l lineChart) radius(series int) vg.Length {
	return clamp(l.area.Size().X/vg.Length(3*len(l.Series[series].Points)+1), 1, markerRadius)
}

func (l lineChart) drawPoints(series int) {
	for _, p := range l.Series[series].Points {
		l.drawPoint(series, p, l.radius(series), symbol.draw)
	}
}

func (l lineChart) drawPoint(series int, p Point, radius vg.Length, mark func(symbol, draw.Canvas, vg.Point, vg.Length)) {
	m, at := l.symbols[series], l.markerPlace(series, p.X, p.Y)
	if p.UpperLimit {
		drawUpperLimit(l.area, m.colour, at, radius)
		l.inked.add(around(at.Sub(pt(0, 2*radius)), 2*radius, 4*radius))
		return
	}
	l.drawBar(m.colour, l.markerPlace(series, p.X, p.Low), l.markerPlace(series, p.X, p.High), radius)
	if at.Y >= l.area.Min.Y && at.Y <= l.area.Max.Y {
		mark(m, l.area, at, radius)
		l.inked.add(around(at, 2*radius, 2*radius))
	}
}

// drawBar draws as much of an interval as is in sight. An end beyond the axis,
// such as 0 on a log scale, gets no cap: a cap says that the interval ends there.
func (l lineChart) drawBar(colour color.Color, low, high vg.Point, radius vg.Length) {
	capped := slices.DeleteFunc([]vg.Point{low, high}, func(end vg.Point) bool {
		return end.Y < l.area.Min.Y || end.Y > l.area.Max.Y
	})
	low.Y, high.Y = max(low.Y, l.area.Min.Y), min(high.Y, l.area.Max.Y)
	if high.Y-low.Y > radius {
		drawInterval(l.area, colour, low, high, radius, capped)
		l.inked.addLine([]vg.Point{low, high})
	}
}

// tagCurve puts a few hollow markers on a theory that has no points, so that
// it can be told from the others without colour.
func (l lineChart) tagCurve(series int) {
	points := l.Series[series].mainPoints()
	for i := 0; i < len(points); i += len(points)/17 + 1 {
		if at := l.markerPlace(series, points[i].X, points[i].Y); l.area.Contains(at) {
			l.symbols[series].drawHollow(l.area, at, markerRadius)
			l.inked.add(around(at, 2*markerRadius, 2*markerRadius))
		}
	}
}

func drawInterval(c draw.Canvas, colour color.Color, low, high vg.Point, capRadius vg.Length, capped []vg.Point) {
	side, lines := pt(0.9*capRadius, 0), [][]vg.Point{{low, high}}
	for _, end := range capped {
		lines = append(lines, []vg.Point{end.Sub(side), end.Add(side)})
	}
	c.StrokeLines(pen(colour, min(0.9, 0.45*capRadius)), lines...)
}

// drawUpperLimit hangs an arrow from a bar at the limit.
func drawUpperLimit(c draw.Canvas, colour color.Color, at vg.Point, radius vg.Length) {
	style := pen(colour, 0.38*radius)
	c.StrokeLine2(style, at.X-1.2*radius, at.Y, at.X+1.2*radius, at.Y)
	arrow(c, style, at, at.Sub(pt(0, 3.6*radius)), 2*radius)
}
