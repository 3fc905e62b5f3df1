package plots

import (
	"cmp"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Every picture is laid out in points, on a page of about this size. The size
// in pixels only sets how many pixels a point is.
const (
	pageWidth, pageHeight           = 720.0, 450.0
	leastPageWidth, leastPageHeight = 480.0, 300.0
	margin                          = 16.0
	bodyWidth                       = pageWidth - 2*margin
)

// A page is a title, a body and a footer.
type page struct {
	title, footer string
	drawBody      func(draw.Canvas)
	bodyHeight    vg.Length // 0 if the body stretches to fill the page
	zoom          float64   // enlarges the text and lines of a body that stretches; 0 means 1
}

// pixels is a picture's size, and how many of them make an inch of its page.
type pixels struct{ width, height, dpi int }

func (p pixels) points() (width, height vg.Length) {
	pixel := vg.Inch / vg.Length(p.dpi)
	return vg.Length(p.width) * pixel, vg.Length(p.height) * pixel
}

func (p page) render(w io.Writer, o Options) error {
	if err := o.Validate(); err != nil {
		return err
	}
	if o.Format == SVG {
		return writeSVG(w, p.size(o), p.draw)
	}
	return writePNG(w, p.size(o), p.draw)
}

func (p page) size(o Options) pixels {
	width, height := float64(cmp.Or(o.Width, defaultWidth)), float64(cmp.Or(o.Height, defaultHeight))
	var perPoint float64
	if p.bodyHeight == 0 {
		perPoint = min(width/pageWidth, height/pageHeight)
		// In a small picture, shrink the page rather than the text, which must stay readable.
		perPoint = max(perPoint*cmp.Or(p.zoom, 1), 1)
		perPoint = min(perPoint, width/leastPageWidth, height/leastPageHeight)
	} else {
		title, footer := p.captions(bodyWidth)
		needed := float64(2*margin + title.room() + p.bodyHeight + footer.room())
		if o.Height == 0 {
			height = clamp(math.Ceil(needed*width/pageWidth), MinSide, MaxSide)
		}
		perPoint = min(width/pageWidth, height/needed)
	}
	return pixels{int(width), int(height), max(1, int(perPoint*float64(vg.Inch)+1e-9))}
}

func (p page) captions(width vg.Length) (title, footer label) {
	return bold(15, ink).wrap(p.title, width, 3), regular(7.5, grey).wrap(p.footer, width, 3)
}

func (p page) draw(c draw.Canvas) {
	c = draw.Crop(c, margin, -margin, margin, -margin)
	title, footer := p.captions(c.Size().X)
	title.draw(c, c.Min.X, c.Max.Y, draw.XLeft, draw.YTop)
	footer.draw(c, c.Min.X, c.Min.Y, draw.XLeft, draw.YBottom)
	c = draw.Crop(c, 0, 0, footer.room(), -title.room())
	if p.bodyHeight != 0 {
		c.Rectangle = around(c.Center(), bodyWidth, p.bodyHeight)
	}
	p.drawBody(c)
}

func clamp[T cmp.Ordered](v, low, high T) T { return max(low, min(v, high)) }
