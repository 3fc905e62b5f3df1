// Package plots draws pictures of plain data as PNG, SVG, PDF or text: a Chart of a
// sweep, a Diagram of a small filter, the Density of a large one, and Panels
// that expose a weak hash. The same data always gives the same bytes.
package plots

import (
	"fmt"
	"slices"
)

// Format is a picture's file format. The zero value means PNG.
type Format string

// The formats, named as their files end.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// The limits on a picture's width and height, in pixels.
const (
	MinSide = 200
	MaxSide = 8000
)

// Options choose a picture's format and its size in pixels. A zero Width means
// 1600; a zero Height means 1000, or as much as the picture needs.
type Options struct {
	Format        Format
	Width, Height int
}

const defaultWidth, defaultHeight = 1600, 1000

// Validate reports why no picture can be drawn with these options, so that a
// caller can find out before it does long work.
func (o Options) Validate() error {
	if !slices.Contains([]Format{"", PNG, SVG, PDF}, o.Format) {
		return fmt.Errorf("a picture can be %s, %s or %s, not %q", PNG, SVG, PDF, o.Format)
	}
	for _, side := range []int{o.Width, o.Height} {
		if side != 0 && (side < MinSide || side > MaxSide) {
			return fmt.Errorf("each side of a picture must be %d to %d pixels, not %d", MinSide, MaxSide, side)
		}
	}
	return nil
}
