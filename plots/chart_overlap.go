package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// This file keeps marks and lines that coincide from hiding each other.

// How near two things may be, as shares of the y axis.
const (
	tooClose    = 0.02  // one marker would hide much of the other
	sameLine    = 0.004 // two lines look like one
	followsLine = 0.012 // a marker or a dashed line runs along another line
)

// A seriesAt names one marker.
type seriesAt struct {
	series int
	x      float64
}

// crowds returns the groups of markers that share an x, and whose intervals
// overlap or whose centres are within a distance of the next.
func (l lineChart) crowds(distance float64) (all [][]seriesAt) {
	if l.hasNames() {
		return nil // each series has a lane of its own
	}
	type placed struct {
		seriesAt
		bottom, top float64
	}
	var markers []placed
	for i, s := range l.Series {
		for _, p := range slices.CompactFunc(slices.Clone(s.mainPoints()), func(a, b Point) bool { return a.X == b.X }) {
			m := placed{seriesAt{i, p.X}, l.y.at(p.Y) - distance/2, l.y.at(p.Y) + distance/2}
			if p.Low < p.High {
				m.bottom, m.top = min(m.bottom, l.y.at(p.Low)), max(m.top, l.y.at(p.High))
			}
			markers = append(markers, m)
		}
	}
	slices.SortFunc(markers, func(a, b placed) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.bottom, b.bottom)) })
	var crowdTop float64
	for i, m := range markers {
		if i == 0 || m.x != markers[i-1].x || m.bottom > crowdTop {
			all, crowdTop = append(all, nil), m.top
		}
		crowdTop = max(crowdTop, m.top)
		all[len(all)-1] = append(all[len(all)-1], m.seriesAt)
	}
	return slices.DeleteFunc(all, func(crowd []seriesAt) bool { return len(crowd) < 2 })
}

// spread sets each crowd in a row around its x, in the order of the series.
// A row never reaches the next x, or the end of the axis.
func (l lineChart) spread(crowds [][]seriesAt, widestStep vg.Length) map[seriesAt]vg.Length {
	xs, _ := l.mainCoordinates()
	xs = distinct(xs)
	shifts := map[seriesAt]vg.Length{}
	for _, crowd := range crowds {
		at := l.x.at(crowd[0].x)
		room := 2 * min(at, 1-at)
		i, _ := slices.BinarySearch(xs, crowd[0].x)
		for _, neighbour := range []int{i - 1, i + 1} {
			if neighbour >= 0 && neighbour < len(xs) {
				room = min(room, 0.8*math.Abs(l.x.at(xs[neighbour])-at))
			}
		}
		step := min(widestStep, vg.Length(room)*l.area.Size().X/vg.Length(len(crowd)))
		slices.SortFunc(crowd, func(a, b seriesAt) int { return a.series - b.series })
		for place, m := range crowd {
			shifts[m] = step * (vg.Length(place) - vg.Length(len(crowd)-1)/2)
		}
	}
	return shifts
}

// passesNear reports whether a curve has a point at p's x, within a distance of it.
func (s span) passesNear(curve Curve, p XY, distance float64) bool {
	i, found := slices.BinarySearchFunc(curve.Points, p.X, func(q XY, x float64) int { return cmp.Compare(q.X, x) })
	return found && math.Abs(s.at(curve.Points[i].Y)-s.at(p.Y)) <= distance
}

// covers reports whether each of the points is near one of the curves.
func (s span) covers(curves []Curve, points []XY, distance float64) bool {
	return !slices.ContainsFunc(points, func(p XY) bool {
		return !slices.ContainsFunc(curves, func(curve Curve) bool { return s.passesNear(curve, p, distance) })
	})
}

// withoutHiddenCurves drops a formula that lies under another all along, so that the
// legend does not promise a line which cannot be found. A series' first curve stays.
func (c Chart) withoutHiddenCurves(y span) Chart {
	var firsts []Curve
	for _, s := range c.Series {
		firsts = append(firsts, s.Curves[:min(1, len(s.Curves))]...)
	}
	visible := func(curves, over []Curve) []Curve {
		if len(curves) < 2 {
			return curves
		}
		isHidden := func(curve Curve) bool { return y.covers(over, curve.Points, followsLine) }
		return append(curves[:1:1], slices.DeleteFunc(slices.Clone(curves[1:]), isHidden)...)
	}
	c.Series = slices.Clone(c.Series)
	for i := range c.Series {
		c.Series[i].Curves = visible(c.Series[i].Curves, firsts)
	}
	c.References = visible(c.References, c.References[:min(1, len(c.References))])
	return c
}

// coloursOver counts the other colours in which a series' curve will be drawn over, all along.
func (l lineChart) coloursOver(series int, curve Curve) int {
	if l.hasNames() {
		return 0
	}
	colours := map[color.Color]bool{}
	for later := series + 1; later < len(l.Series); later++ {
		if l.y.covers(l.Series[later].Curves, curve.Points, sameLine) {
			colours[l.symbols[later].colour] = true
		}
	}
	delete(colours, l.symbols[series].colour)
	return len(colours)
}

// isJoined reports whether a series needs a line to lead the eye, since no theory does.
func (l lineChart) isJoined(s Series) bool {
	var measured []XY
	for _, p := range slices.DeleteFunc(slices.Clone(s.Points), isUpperLimit) {
		measured = append(measured, XY{p.X, p.Y})
	}
	onSharedLine := l.y.covers(l.References, measured, followsLine)
	return len(s.Curves) == 0 && len(measured) > 1 && !l.hasNames() && !onSharedLine
}

// ShareCurves draws once, in grey, the curves that all series have alike. If a
// series has no points, each keeps its first curve, which stands for them.
func (c *Chart) ShareCurves() {
	unmeasured := slices.ContainsFunc(c.Series, func(s Series) bool { return len(s.Points) == 0 })
	own := func(series Series) int {
		if unmeasured {
			return min(1, len(series.Curves))
		}
		return 0
	}
	same := func(a, b Curve) bool { return a.Name == b.Name && slices.Equal(a.Points, b.Points) }
	var shared []Curve
	for _, series := range c.Series {
		curves := series.Curves[own(series):]
		if len(shared) == 0 {
			shared = curves
		} else if len(curves) > 0 && !slices.EqualFunc(shared, curves, same) {
			return
		}
	}
	c.References = shared
	for i, series := range c.Series {
		c.Series[i].Curves = series.Curves[:own(series)]
	}
}
