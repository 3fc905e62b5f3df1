package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func axisLettering() lettering { return regular(11.5, ink) }
func tickLettering() lettering { return regular(10, ink) }

// newAxes returns a plot for c whose axes both run from 0 to 1. Values go
// through a span first, so gonum never meets the zeros and NaNs that break it.
func newAxes(c draw.Canvas, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	styleAxis(&p.X, axisLettering().wrap(xLabel, 0.6*c.Size().X, 2))
	styleAxis(&p.Y, axisLettering().wrap(yLabel, 0.8*c.Size().Y, 2))
	return p
}

func styleAxis(a *plot.Axis, name label) {
	a.Min, a.Max, a.Padding = 0, 1, 0
	a.LineStyle, a.Tick.LineStyle, a.Tick.Length = pen(grey, 0.7), pen(grey, 0.7), 4
	a.Label.Text, a.Label.Padding = name.text, 5
	a.Label.TextStyle.Font, a.Label.TextStyle.Color = name.lettering.Font, ink
	a.Tick.Label.Font, a.Tick.Label.Color = tickLettering().Font, ink
	a.Label.TextStyle.Handler, a.Tick.Label.Handler = typesetter{}, typesetter{}
	a.Tick.Marker = plot.ConstantTicks{}
}

// drawAxes draws two axes around an area.
func drawAxes(area draw.Canvas, across, up plot.ConstantTicks) {
	axes := newAxes(area, "", "")
	axes.X.Tick.Marker, axes.Y.Tick.Marker = across, up
	// gonum takes the room for the ticks out of the canvas that it is given. To keep
	// plots in line with each other, that canvas grows until just the area is left.
	outer := draw.Crop(area, -widestTick(up), 0, -tallestTick(across), 0)
	for range 5 {
		left := axes.DataCanvas(outer)
		outer.Min, outer.Max = outer.Min.Add(area.Min.Sub(left.Min)), outer.Max.Add(area.Max.Sub(left.Max))
	}
	axes.Draw(outer)
}

// drawGrid rules an area at its labelled ticks.
func drawGrid(area draw.Canvas, across, up plot.ConstantTicks) {
	style := pen(paleGrey, 0.6)
	for _, tick := range across {
		if !tick.IsMinor() {
			area.StrokeLine2(style, area.X(tick.Value), area.Min.Y, area.X(tick.Value), area.Max.Y)
		}
	}
	for _, tick := range up {
		if !tick.IsMinor() {
			area.StrokeLine2(style, area.Min.X, area.Y(tick.Value), area.Max.X, area.Y(tick.Value))
		}
	}
}

func tallestTick(ticks []plot.Tick) (tallest vg.Length) {
	for _, tick := range ticks {
		tallest = max(tallest, tickLettering().Height(tick.Label))
	}
	return tallest
}

func widestTick(ticks []plot.Tick) (widest vg.Length) {
	for _, tick := range ticks {
		widest = max(widest, tickLettering().Width(tick.Label))
	}
	return widest
}

// slotTicks divides an axis into equal slots, one for each name. If a name needs
// more room than one slot, only every 2nd, 5th, 10th... slot gets its name.
func slotTicks(names []string, length, needed vg.Length, fit func(name string, room vg.Length) label) plot.ConstantTicks {
	slot := length / vg.Length(len(names))
	every := int(roundUp(max(1, float64(needed/slot))))
	var ticks plot.ConstantTicks
	for i := 0; i < len(names); i += every {
		centre := (float64(i) + 0.5) / float64(len(names))
		ticks = append(ticks, plot.Tick{Value: centre, Label: fit(names[i], slot*vg.Length(every)).text})
	}
	return ticks
}

// columnTicks names equal slots along a horizontal axis.
func columnTicks(names []string, length vg.Length) plot.ConstantTicks {
	const gap, wrapBeyond = 5, 48
	var needed vg.Length
	for _, name := range names {
		needed = max(needed, min(tickLettering().Width(name), wrapBeyond)+gap+1)
	}
	return slotTicks(names, length, needed, func(name string, room vg.Length) label {
		return tickLettering().wrap(name, room-gap, 3)
	})
}
