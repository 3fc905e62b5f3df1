package plots

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"bloomlab/plots/escape"
)

// drawData draws every line before any letter, so that no line hides a measurement.
func (t textChart) drawData() {
	for _, curve := range t.References {
		t.drawCurve(curve, noSeries)
	}
	hasTheory := len(t.seriesCurves())+len(t.References) > 0
	for i, s := range t.Series {
		for _, curve := range s.Curves {
			t.drawCurve(curve, i)
		}
		if !hasTheory { // or this line could be taken for a theory
			t.joinPoints(i)
		}
	}
	for i := range t.Series {
		t.ringBest(i)
	}
	for i := range t.Series {
		t.drawPoints(i)
		t.tagCurve(i)
	}
	for i := range t.Series {
		t.labelBest(i)
	}
}

func (t textChart) place(x, y float64) dot { return t.grid.dotAt(t.x.at(x), t.y.at(y)) }

// drawCurve draws a series' curve solid, and a reference dashed.
func (t textChart) drawCurve(curve Curve, series int) {
	from := t.place(curve.Points[0].X, curve.Points[0].Y)
	for _, p := range curve.Points {
		to := t.place(p.X, p.Y)
		if t.grid.holds(from) || t.grid.holds(to) { // a theory may dive far below the axis
			t.grid.join(from, to, series, series == noSeries)
		}
		from = to
	}
}

// joinPoints draws a line through a series' points. An upper limit is not a value, so the line breaks there.
func (t textChart) joinPoints(series int) {
	points := t.Series[series].Points
	for i := 1; i < len(points); i++ {
		if a, b := points[i-1], points[i]; !a.UpperLimit && !b.UpperLimit {
			t.grid.join(t.place(a.X, a.Y), t.place(b.X, b.Y), series, false)
		}
	}
}

func letterOf(p Point, series int) string {
	if p.UpperLimit {
		return string(upperLimitLetter)
	}
	return seriesLetters[series : series+1]
}

// drawPoints puts a letter on each point. It skips a point that would touch
// the one before, so that the curve shows between crowded points.
func (t textChart) drawPoints(series int) {
	last := dot{x: -10}
	for _, p := range t.Series[series].Points {
		at := t.place(p.X, p.Y)
		touches := at.column()-last.column() < 2 && max(at.row()-last.row(), last.row()-at.row()) < 2
		if !touches {
			t.drawLetter(p, series)
			last = at
		}
	}
}

// drawLetter draws one point. It steps aside if another series has taken its place.
func (t textChart) drawLetter(p Point, series int) {
	at := t.place(p.X, p.Y)
	if !t.grid.holds(at) {
		return
	}
	if cell := t.grid.cell(at.column(), at.row()); cell.letter != 0 && cell.series == series {
		return
	}
	for _, aside := range []int{0, 1, -1} {
		if t.grid.write(at.column()+aside, at.row(), letterOf(p, series), series) {
			return
		}
	}
}

// tagCurve ends a theory that has no points with its series' letter, so that
// it can be told from the others without colour.
func (t textChart) tagCurve(series int) {
	s := t.Series[series]
	if len(s.Points) > 0 || len(s.Curves) == 0 || len(t.Series) == 1 {
		return
	}
	for _, p := range slices.Backward(s.Curves[0].Points) {
		at := t.place(p.X, p.Y)
		if t.grid.holds(at) && t.grid.write(at.column()+1, at.row(), letterOf(Point{}, series), series) {
			return
		}
	}
}

// bestPoint returns the measurement that a series' Best stands on, if there is one.
func (t textChart) bestPoint(series int) (Point, bool) {
	best := t.Series[series].Best
	for _, p := range t.Series[series].Points {
		if p.X == best.X && (p.Y == best.Y || p.UpperLimit && best.Y == 0) {
			return p, true
		}
	}
	return Point{X: best.X, Y: best.Y}, false
}

// bestPlace is where the ring goes. It returns false if the series has no Best, or if that lies beyond the axes.
func (t textChart) bestPlace(series int) (dot, bool) {
	if t.Series[series].Best == nil {
		return dot{}, false
	}
	p, _ := t.bestPoint(series)
	at := t.place(p.X, p.Y)
	return at, t.grid.holds(at)
}

// ringBest puts brackets round the best place, and round its letter if it was measured.
func (t textChart) ringBest(series int) {
	at, inSight := t.bestPlace(series)
	if !inSight {
		return
	}
	if p, measured := t.bestPoint(series); measured {
		t.drawLetter(p, series)
	}
	t.grid.write(at.column()-1, at.row(), "(", series)
	t.grid.write(at.column()+1, at.row(), ")", series)
}

// labelBest writes the label in a blank place next to the ring or, failing
// that, over a curve. In a chart too crowded for either, the ring stands alone.
func (t textChart) labelBest(series int) {
	at, inSight := t.bestPlace(series)
	if !inSight {
		return
	}
	label := escape.ForPicture(t.Series[series].Best.Label)
	length := len([]rune(label))
	if ansi.StringWidth(label) != length {
		return // the grid holds only letters of one column
	}
	centred := max(0, min(at.column()-(length-1)/2, t.grid.columns-length))
	places := []struct{ column, row int }{
		{centred, at.row() + 1}, {centred, at.row() - 1}, {at.column() + 2, at.row()}, {at.column() - 1 - length, at.row()},
	}
	for _, mustBeBlank := range []bool{true, false} {
		for _, p := range places {
			if mustBeBlank && !t.grid.isBlank(p.column, p.row, length) {
				continue
			}
			if t.grid.write(p.column, p.row, label, series) {
				return
			}
		}
	}
}
