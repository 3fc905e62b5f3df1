package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A mosaic is a grid of shades: mosaic[column][row] is a darkness from 0 to 1,
// and row 0 is the lowest.
type mosaic [][]float64

func (m mosaic) tile(c draw.Canvas, column, row int) vg.Rectangle {
	columns, rows := float64(len(m)), float64(len(m[column]))
	return vg.Rectangle{
		Min: pt(c.X(float64(column)/columns), c.Y(float64(row)/rows)),
		Max: pt(c.X(float64(column+1)/columns), c.Y(float64(row+1)/rows)),
	}
}

func (m mosaic) draw(c draw.Canvas, shades ramp) {
	// Each tile reaches under the later ones, or the background would show between them.
	const overlap = 2
	for column := range m {
		for row, darkness := range m[column] {
			tile := m.tile(c, column, row)
			tile.Max = pt(min(tile.Max.X+overlap, c.Max.X), min(tile.Max.Y+overlap, c.Max.Y))
			fill(c, shades.at(darkness), tile)
		}
	}
	stroke(c, pen(grey, 0.6), c.Rectangle.Path())
}

// A colourKey is an upright bar that says what the shades mean.
type colourKey struct {
	title string
	ticks []plot.Tick // each Value is a darkness
}

const keyGap, keyBarWidth, keyTickLength = 14, 11, 3

func (k colourKey) width() vg.Length {
	return keyGap + keyBarWidth + 2*keyTickLength + widestTick(k.ticks) + axisLettering().label(k.title).room()
}

// draw puts the key at the right of c.
func (k colourKey) draw(c draw.Canvas, shades ramp) {
	title := axisLettering().upright().wrap(k.title, c.Size().Y, 1)
	title.draw(c, c.Max.X, c.Center().Y, draw.XCenter, draw.YBottom)

	c.Min.X = c.Max.X - k.width() + keyGap
	c.Max.X = c.Min.X + keyBarWidth
	steps := make([]float64, len(shades))
	for i := range steps {
		steps[i] = float64(i) / float64(len(steps)-1)
	}
	mosaic{steps}.draw(c, shades)
	for _, tick := range k.ticks {
		if y := c.Y(tick.Value); !tick.IsMinor() {
			c.StrokeLine2(pen(grey, 0.6), c.Max.X, y, c.Max.X+keyTickLength, y)
			tickLettering().label(tick.Label).draw(c, c.Max.X+2*keyTickLength, y, draw.XLeft, draw.YCenter)
		}
	}
}
