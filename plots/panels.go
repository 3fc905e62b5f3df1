package plots

import (
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Panels are two-dimensional histograms on one colour scale.
type Panels struct {
	Title, Footer  string
	XLabel, YLabel string
	Panels         []Panel
}

// A Panel is one histogram. Counts[x][y] is the observed count over the
// expected one, so that 1 is even; x runs to the right and y upwards.
type Panel struct {
	Title, Caption string
	Counts         [][]float64
}

const (
	panelGap, panelTitleRoom, panelCaptionRoom = 16, 18, 32
	largestPanel                               = 300
)

// Render draws the panels in rows of up to four. Given a height, it arranges
// them to fill it instead, so that their text does not have to shrink.
func (p Panels) Render(w io.Writer, o Options) error {
	if o.Height == 0 {
		return p.page().render(w, o)
	}
	return page{title: p.Title, footer: p.Footer, drawBody: p.drawToFit, zoom: 1.15}.render(w, o)
}

func (p Panels) page() page {
	rows, columns, side := p.arrangement()
	height := vg.Length(rows)*(panelTitleRoom+side+panelCaptionRoom) + p.xLabel().height()
	drawBody := func(c draw.Canvas) { p.draw(c, columns, side) }
	return page{title: p.Title, footer: p.Footer, bodyHeight: height, drawBody: drawBody}
}

// ratioDarkness puts an even count in the middle of the ramp, and half and
// double equally far from it. The scale is the same in every picture.
func ratioDarkness(ratio float64) float64 { return 1 - 1/(1+math.Max(ratio, 0)) }

func ratioKey() colourKey {
	key := colourKey{title: "observed / expected"}
	for _, ratio := range []float64{0, 0.2, 0.5, 1, 2, 5, 50} {
		key.ticks = append(key.ticks, plot.Tick{Value: ratioDarkness(ratio), Label: decimal(ratio)})
	}
	return key
}

func (p Panels) xLabel() label { return axisLettering().wrap(p.XLabel, bodyWidth/2, 1) }

func (p Panels) yLabel(room vg.Length) label {
	return axisLettering().upright().wrap(p.YLabel, room, 1)
}

func (p Panels) arrangement() (rows, columns int, side vg.Length) {
	n := max(len(p.Panels), 1)
	rows = (n + 3) / 4
	columns = (n + rows - 1) / rows
	width := bodyWidth - ratioKey().width() - p.yLabel(bodyWidth).room()
	return rows, columns, min((width+panelGap)/vg.Length(columns)-panelGap, largestPanel)
}

// drawToFit takes the number of columns that gives the largest panels.
func (p Panels) drawToFit(c draw.Canvas) {
	width := c.Size().X - ratioKey().width() - p.yLabel(bodyWidth).room()
	height := c.Size().Y - p.xLabel().height()
	bestColumns, bestSide := 1, vg.Length(1)
	for columns := 1; columns <= len(p.Panels); columns++ {
		rows := (len(p.Panels) + columns - 1) / columns
		side := min((width+panelGap)/vg.Length(columns)-panelGap, height/vg.Length(rows)-panelTitleRoom-panelCaptionRoom)
		if side > bestSide {
			bestColumns, bestSide = columns, side
		}
	}
	rows := (len(p.Panels) + bestColumns - 1) / bestColumns
	spare := height - vg.Length(rows)*(panelTitleRoom+bestSide+panelCaptionRoom)
	p.draw(draw.Crop(c, 0, 0, spare/2, -spare/2), bestColumns, bestSide)
}

func (p Panels) draw(c draw.Canvas, columns int, side vg.Length) {
	width := vg.Length(columns)*(side+panelGap) - panelGap
	spare := c.Size().X - p.yLabel(bodyWidth).room() - width - ratioKey().width()
	c = draw.Crop(c, spare/2, -spare/2, 0, 0)
	grid := draw.Crop(c, p.yLabel(bodyWidth).room(), 0, p.xLabel().height()+panelCaptionRoom, -panelTitleRoom)

	shades := newRamp()
	for i, panel := range p.Panels {
		square := grid
		square.Min.X += vg.Length(i%columns) * (side + panelGap)
		square.Max.Y -= vg.Length(i/columns) * (panelTitleRoom + side + panelCaptionRoom)
		square.Max.X, square.Min.Y = square.Min.X+side, square.Max.Y-side
		panel.draw(square, shades)
	}
	p.xLabel().draw(c, grid.Min.X+width/2, c.Min.Y, draw.XCenter, draw.YBottom)
	p.yLabel(grid.Size().Y).draw(c, c.Min.X, grid.Center().Y, draw.XCenter, draw.YTop)
	ratioKey().draw(grid, shades)
}

func (p Panel) draw(square draw.Canvas, shades ramp) {
	tiles := make(mosaic, len(p.Counts))
	for x, column := range p.Counts {
		for _, ratio := range column {
			tiles[x] = append(tiles[x], ratioDarkness(ratio))
		}
	}
	tiles.draw(square, shades)
	side := square.Size().X
	bold(11, ink).wrap(p.Title, side, 1).draw(square, square.Min.X, square.Max.Y+2, draw.XLeft, draw.YBottom)
	regular(9, grey).wrap(p.Caption, side, 2).draw(square, square.Min.X, square.Min.Y-3, draw.XLeft, draw.YTop)
}
