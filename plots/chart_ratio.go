package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The ratio panel divides each measurement by its theory. A gap of 1% is too small
// to see on an axis that spans decades, and plain beside a line at 1.

const marginGrey rgb = 0xd4d4d4

// A ratio is a point and its theory's margin, all divided by the theory.
type ratio struct {
	Point
	least, most float64 // both 1 if the theory is exact
}

func (r ratio) hasMargin() bool { return r.least < r.most }

// misses reports whether there is an interval, and it lies clear of the margin.
func (r ratio) misses() bool {
	const rounding = 1e-12
	return r.Low < r.High && (r.High < r.least-rounding || r.Low > r.most+rounding)
}

func (s Series) ratios() (all []ratio) {
	expected := map[float64]Expectation{}
	for _, e := range s.Expected {
		expected[e.X] = e
	}
	for _, p := range s.Points {
		e := expected[p.X]
		r := ratio{Point{p.X, p.Y / e.Y, p.Low / e.Y, p.High / e.Y, p.UpperLimit}, e.Low / e.Y, e.High / e.Y}
		if e.Y > 0 && finite(r.Y) && finite(r.Low) && finite(r.High) && finite(r.least) && finite(r.most) {
			all = append(all, r)
		}
	}
	return all
}

func (c Chart) ratios() (all []ratio) {
	for _, s := range c.Series {
		all = append(all, s.ratios()...)
	}
	return all
}

// HasRatios reports whether any point has a theory to be divided by.
func (c Chart) HasRatios() bool { return len(c.tidy().ratios()) > 0 }

func (r ratio) holds() bool { return r.Low < r.High && !r.misses() }

// worthRoom leaves out the ratios that would squeeze the rest into a line:
// a few very wide intervals, and gaps so large that the plot above shows them.
func worthRoom(ratios []ratio) []ratio {
	const farOff, timesWider = 2, 4
	var widths []float64
	for _, r := range ratios {
		if r.holds() {
			widths = append(widths, r.High-r.Low)
		}
	}
	if 4*len(widths) <= len(ratios) {
		return ratios // so few hold that the gaps are what there is to see
	}
	slices.Sort(widths)
	usual := widths[len(widths)*3/4]
	return slices.DeleteFunc(slices.Clone(ratios), func(r ratio) bool {
		return r.Low > farOff || r.holds() && r.High-r.Low > timesWider*usual
	})
}

// isBeyond reports whether the marker would lie outside the panel.
func (r ratio) isBeyond(y span) bool { return !r.UpperLimit && (y.at(r.Y) < 0 || y.at(r.Y) > 1) }

// ratioSpan leaves room on both sides of 1. It is a log scale if some point is several times off.
func ratioSpan(ratios []ratio) span {
	values := []float64{1}
	for _, r := range worthRoom(ratios) {
		// No hits where hardly any were expected give a huge limit, which says nothing.
		if !r.UpperLimit || r.High < 2 {
			values = append(values, r.Y, r.Low, r.High, r.least, r.most)
		}
	}
	const padding = 0.08
	low, high := slices.Min(values), slices.Max(values)
	if high > 4 {
		if slices.ContainsFunc(ratios, func(r ratio) bool { return r.Y == 0 }) {
			return newSpan(Axis{}, append(positive(values), 0), true, padding)
		}
		return newSpan(Axis{}, positive(values), true, padding)
	}
	leastRoom := max(high-1, 1-low, 1e-4) / 2
	return newSpan(Axis{}, []float64{low, high, max(1-leastRoom, 0), 1 + leastRoom}, false, padding)
}

// drawRatiosIn draws the panel's ratios in an area that has its axes already.
// All series lie near 1, so those at one x always stand side by side.
func (l lineChart) drawRatiosIn(area draw.Canvas, y span) {
	const widestStep = 7.5
	l.y, l.area, l.inked = y, area, newOccupancy(area.Rectangle)
	l.shifts = l.spread(l.crowds(math.Inf(1)), widestStep)
	radius := func(series int) vg.Length {
		return min(l.radius(series), clamp(area.Size().X/vg.Length(2.6*float64(len(l.points()))), 1.3, 2.2))
	}
	for i, s := range l.Series {
		for _, r := range slices.DeleteFunc(s.ratios(), func(r ratio) bool { return !r.hasMargin() }) {
			side := pt(1.5*radius(i), 0)
			box := vg.Rectangle{Min: l.markerPlace(i, r.X, r.least).Sub(side), Max: l.markerPlace(i, r.X, r.most).Add(side)}
			box.Min.Y, box.Max.Y = max(box.Min.Y, area.Min.Y), min(box.Max.Y, area.Max.Y)
			fill(area, marginGrey, box)
		}
	}
	one := area.Y(y.at(1))
	area.StrokeLine2(pen(ink, 0.8), area.Min.X, one, area.Max.X, one)
	for i, s := range l.Series {
		for _, r := range s.ratios() {
			l.drawRatio(i, r, radius(i))
		}
	}
}

func (l lineChart) drawRatio(series int, r ratio, radius vg.Length) {
	switch {
	case r.UpperLimit && l.y.at(r.High) > 1:
		// The limit is above the panel, so its arrow comes in from the top.
		x := l.markerPlace(series, r.X, 1).X
		style := pen(l.symbols[series].colour, 0.38*radius)
		arrow(l.area, style, pt(x, l.area.Max.Y), pt(x, l.area.Max.Y-4.5*radius), 2*radius)
	case r.isBeyond(l.y):
		l.drawPoint(series, r.Point, radius, symbol.draw) // as much of its bar as is in sight
		tip, length := l.markerPlace(series, r.X, r.Y), pt(0, 4.5*radius)
		if tip.Y < l.area.Min.Y {
			length.Y = -length.Y
		}
		tip.Y = clamp(tip.Y, l.area.Min.Y, l.area.Max.Y)
		arrow(l.area, pen(l.symbols[series].colour, 0.38*radius), tip.Sub(length), tip, 2*radius)
	case r.misses():
		l.drawPoint(series, r.Point, 1.15*radius, symbol.drawHollow)
	default:
		l.drawPoint(series, r.Point, radius, symbol.draw)
	}
}
