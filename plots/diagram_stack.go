package plots

import (
	"io"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Stack shows several filters, one above another. Those of one size have
// their cells in columns, and a key has the same colour in all of them.
type Stack struct {
	Title  string
	Layers []Layer
}

// A Layer is a Diagram or a Density. It can also be drawn alone.
type Layer interface {
	Render(io.Writer, Options) error
	page() page
}

const layerHeadingRoom, layerGap = 20, 8

// Render draws the layers, each under its own title and footer.
func (s Stack) Render(w io.Writer, o Options) error { return s.page().render(w, o) }

func (s Stack) page() page {
	var pages []page
	var height vg.Length
	keys := []string{}
	for _, layer := range s.Layers {
		if diagram, ok := layer.(Diagram); ok {
			for _, key := range diagram.Keys {
				if !slices.Contains(keys, key.Text) {
					keys = append(keys, key.Text)
				}
			}
			diagram.stackKeys = keys
			layer = diagram
		}
		p := layer.page()
		pages, height = append(pages, p), height+layerHeadingRoom+p.bodyHeight+layerGap
	}
	drawBody := func(c draw.Canvas) {
		for _, p := range pages {
			c.Min.Y = c.Max.Y - layerHeadingRoom - p.bodyHeight
			drawLayer(c, p)
			c.Max.Y = c.Min.Y - layerGap
		}
	}
	return page{title: s.Title, bodyHeight: height, drawBody: drawBody}
}

func drawLayer(c draw.Canvas, layer page) {
	c.StrokeLine2(pen(paleGrey, 0.8), c.Min.X, c.Max.Y, c.Max.X, c.Max.Y)
	y := c.Max.Y - layerHeadingRoom/2
	note := regular(8.5, grey).wrap(layer.footer, bodyWidth/2, 1)
	note.draw(c, c.Max.X, y, draw.XRight, draw.YCenter)
	bold(11, ink).wrap(layer.title, bodyWidth-note.width()-12, 1).draw(c, c.Min.X, y, draw.XLeft, draw.YCenter)
	layer.drawBody(draw.Crop(c, 0, 0, 0, -layerHeadingRoom))
}
