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

// A picture for a paper is laid out on a narrow page, and printed a column wide.
// Its 10-point labels then come out at 7.5 points.
const (
	columnPageWidth, columnMargin = 320.0, 4.0
	columnBodyWidth               = columnPageWidth - 2*columnMargin
	printedColumnWidth            = 240.0 // 85 mm
)

// A page is a title, a body and a footer.
type page struct {
	title, footer string
	drawBody      func(draw.Canvas)
	bodyHeight    vg.Length // 0 if the body stretches to fill the page
	zoom          float64   // enlarges the text and lines of a body that stretches; 0 means 1
	extraHeight   vg.Length // what a body that stretches would like beyond the usual page
	inColumn      bool      // the page is narrow, and bodyHeight is only what the body would like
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
	if o.Format == PDF && p.inColumn {
		return p.printInColumn(w, o)
	}
	return o.write(w, p.size(o), p.draw)
}

// printInColumn shrinks the page to a column's width, so that the PDF needs no scaling.
func (p page) printInColumn(w io.Writer, o Options) error {
	laidOut := p.size(o)
	printed := laidOut
	printed.dpi = int(math.Round(float64(printed.width) * float64(vg.Inch) / printedColumnWidth))
	shrink := float64(laidOut.dpi) / float64(printed.dpi)
	return o.write(w, printed, func(c draw.Canvas) {
		c.Scale(shrink, shrink)
		c.Max = pt(laidOut.points())
		p.draw(c)
	})
}

func (p page) size(o Options) pixels {
	width, height := float64(cmp.Or(o.Width, defaultWidth)), float64(cmp.Or(o.Height, defaultHeight))
	var perPoint float64
	if p.inColumn {
		title, footer := p.captions(columnBodyWidth)
		wanted := float64(2*columnMargin + title.room() + p.bodyHeight + footer.room())
		if o.Height == 0 {
			height = clamp(math.Ceil(wanted*width/columnPageWidth), MinSide, MaxSide)
		}
		const mostSqueezed = 0.7
		perPoint = min(width/columnPageWidth, height/(mostSqueezed*wanted))
	} else if p.bodyHeight == 0 {
		if o.Height == 0 {
			height = min(math.Round(height*(1+float64(p.extraHeight)/pageHeight)), MaxSide)
		}
		perPoint = min(width/pageWidth, height/(pageHeight+float64(p.extraHeight)))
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
	if p.inColumn {
		return bold(12, ink).wrap(p.title, width, 3), regular(8, grey).wrap(p.footer, width, 4)
	}
	return bold(15, ink).wrap(p.title, width, 3), regular(7.5, grey).wrap(p.footer, width, 3)
}

func (p page) draw(c draw.Canvas) {
	edge := vg.Length(margin)
	if p.inColumn {
		edge = columnMargin
	}
	c = draw.Crop(c, edge, -edge, edge, -edge)
	title, footer := p.captions(c.Size().X)
	title.draw(c, c.Min.X, c.Max.Y, draw.XLeft, draw.YTop)
	footer.draw(c, c.Min.X, c.Min.Y, draw.XLeft, draw.YBottom)
	c = draw.Crop(c, 0, 0, footer.room(), -title.room())
	if p.bodyHeight != 0 && !p.inColumn {
		c.Rectangle = around(c.Center(), bodyWidth, p.bodyHeight)
	}
	p.drawBody(c)
}

func clamp[T cmp.Ordered](v, low, high T) T { return max(low, min(v, high)) }
