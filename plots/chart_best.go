package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const ringRadius = 7

// markBest rings every best point first, so that no label lands on a ring.
func (l lineChart) markBest() {
	var ringed []int
	for i, s := range l.Series {
		if s.Best != nil && l.area.Contains(l.bestPlace(i)) {
			stroke(l.area, pen(l.symbols[i].colour, 1.1), polygon(circle(l.bestPlace(i), ringRadius)))
			l.inked.add(around(l.bestPlace(i), 2*ringRadius, 2*ringRadius))
			ringed = append(ringed, i)
		}
	}
	for n, i := range ringed {
		saysTheSame := func(earlier int) bool {
			touching := distance(l.bestPlace(earlier), l.bestPlace(i)) < 2*ringRadius
			return touching && l.Series[earlier].Best.Label == l.Series[i].Best.Label
		}
		if !slices.ContainsFunc(ringed[:n], saysTheSame) {
			l.labelBest(i)
		}
	}
}

// bestPlace is where the ring goes. If there were no hits at the best x, it goes on the upper limit.
func (l lineChart) bestPlace(series int) vg.Point {
	best := *l.Series[series].Best
	for _, p := range l.Series[series].Points {
		if p.X == best.X && p.UpperLimit && best.Y == 0 {
			best.Y = p.Y
		}
	}
	return l.markerPlace(series, best.X, best.Y)
}

// labelBest tries places ever further from the ring, and takes the first that
// is clear. In a chart too crowded for that, the ring stands alone.
func (l lineChart) labelBest(series int) {
	ring, colour := l.bestPlace(series), l.symbols[series].colour
	if l.Style == Paper {
		colour = ink // pale grey text is hard to read in print
	}
	name := bold(9.5, colour).wrap(l.Series[series].Best.Label, 130, 2)
	if name.text == "" {
		return
	}
	width, height := name.width()+2, name.height()
	for gap := vg.Length(5); gap < 50; gap += 6 {
		for _, degrees := range []float64{270, 90, 300, 240, 60, 120, 330, 210, 30, 150, 0, 180} {
			direction := polar(1, degrees*math.Pi/180)
			edge := ring.Add(direction.Scale(ringRadius + gap))
			centre := edge.Add(pt(clamp(2*direction.X, -1, 1)*width/2, clamp(2*direction.Y, -1, 1)*height/2))
			if box := around(centre, width, height); l.inked.isFree(box) {
				l.drawLine(pen(colour, 0.6), ring.Add(direction.Scale(ringRadius)), edge)
				l.inked.add(box)
				name.centre(l.area, centre)
				return
			}
		}
	}
}
