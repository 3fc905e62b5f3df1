package plots

import (
	"image/color"
	"slices"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// A drawing is what a picture put on its canvas, in order. Tests look at it as
// a reader would, and never ask the layout where something should be.
type drawing struct {
	lines, fills shapes
	texts        []writing
}

// A shape is a line or a filled outline. A curve is known by its two ends.
type shape struct {
	colour rgb
	dashed bool
	points []vg.Point
}

type shapes []shape

// A writing is one line of text.
type writing struct {
	text   string
	colour rgb
	box    vg.Rectangle
}

// record draws a picture on a canvas that remembers every call.
func record(p picture, o Options) drawing {
	var canvas recorder.Canvas
	width, height := p.page().size(o).points()
	p.page().draw(draw.NewCanvas(&canvas, width, height))

	var d drawing
	var colour rgb
	var dashed bool
	// Only text is ever moved or turned, and it is put back at once.
	var origin vg.Point
	var angle float64
	for _, action := range canvas.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			colour = toRGB(a.Color)
		case *recorder.SetLineDash:
			dashed = len(a.Dashes) > 0
		case *recorder.Stroke:
			d.lines = append(d.lines, shape{colour, dashed, pathPoints(a.Path)})
		case *recorder.Fill:
			d.fills = append(d.fills, shape{colour, false, pathPoints(a.Path)})
		case *recorder.Translate:
			origin = a.Point
		case *recorder.Rotate:
			angle = a.Angle
		case *recorder.Pop:
			origin, angle = vg.Point{}, 0
		case *recorder.FillString:
			d.write(writing{a.String, colour, textBox(a, origin, angle)})
		}
	}
	return d
}

func toRGB(c color.Color) rgb {
	r, g, b, _ := c.RGBA()
	return rgb(r>>8<<16 | g>>8<<8 | b>>8)
}

func pathPoints(path vg.Path) (points []vg.Point) {
	for _, step := range path {
		if step.Type != vg.CloseComp {
			points = append(points, step.Pos)
		}
	}
	return points
}

func textBox(a *recorder.FillString, origin vg.Point, angle float64) vg.Rectangle {
	start := a.Point.Sub(pt(0, baseline*a.Size))
	end := start.Add(pt(advance(font.DefaultCache.Lookup(a.Font, a.Size), a.String), lineHeight*a.Size))
	along := polar(1, angle)
	onPage := func(p vg.Point) vg.Point {
		return origin.Add(along.Scale(p.X)).Add(pt(-along.Y, along.X).Scale(p.Y))
	}
	return shape{points: []vg.Point{onPage(start), onPage(end)}}.box()
}

// write joins a raised exponent to the text before it, as in 10⁻⁹.
func (d *drawing) write(w writing) {
	if len(d.texts) > 0 {
		last := &d.texts[len(d.texts)-1]
		if near(last.box.Max.X, w.box.Min.X) && between(w.box.Min.Y, last.box.Min.Y+1, last.box.Max.Y-1) {
			last.text += translate(w.text, lowered, superscripts)
			last.box.Max.X = w.box.Max.X
			return
		}
	}
	d.texts = append(d.texts, w)
}

// hair is how far apart two places may be, and still count as the same.
const hair vg.Length = 0.01

func near(a, b vg.Length) bool            { return between(a, b, b) }
func between(v, low, high vg.Length) bool { return low-hair <= v && v <= high+hair }
func samePlace(a, b vg.Point) bool        { return near(a.X, b.X) && near(a.Y, b.Y) }

func inside(p vg.Point, r vg.Rectangle) bool {
	return between(p.X, r.Min.X, r.Max.X) && between(p.Y, r.Min.Y, r.Max.Y)
}

func (s shape) start() vg.Point { return s.points[0] }
func (s shape) end() vg.Point   { return s.points[len(s.points)-1] }
func (s shape) level() bool     { return near(s.box().Size().Y, 0) }

func (s shape) centre() (sum vg.Point) {
	for _, p := range s.points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / vg.Length(len(s.points)))
}

func (s shape) box() vg.Rectangle {
	box := vg.Rectangle{Min: s.start(), Max: s.start()}
	for _, p := range s.points {
		box.Min = pt(min(box.Min.X, p.X), min(box.Min.Y, p.Y))
		box.Max = pt(max(box.Max.X, p.X), max(box.Max.Y, p.Y))
	}
	return box
}

func (all shapes) where(keep func(shape) bool) shapes {
	return slices.DeleteFunc(slices.Clone(all), func(s shape) bool { return !keep(s) })
}

func (all shapes) coloured(colour rgb) shapes {
	return all.where(func(s shape) bool { return s.colour == colour })
}

func (all shapes) within(r vg.Rectangle) shapes {
	return all.where(func(s shape) bool { return inside(s.centre(), r) })
}

// passingThrough keeps the shapes that have just these points, in this order.
func (all shapes) passingThrough(points ...vg.Point) shapes {
	return all.where(func(s shape) bool { return slices.EqualFunc(s.points, points, samePlace) })
}

// colourAt is the colour of the last rectangle that was filled over p.
func (d drawing) colourAt(p vg.Point) rgb {
	for _, s := range slices.Backward(d.fills) {
		if inside(p, s.box()) {
			return s.colour
		}
	}
	return white
}

// textAt is what is written over p, if anything.
func (d drawing) textAt(p vg.Point) string {
	for _, w := range d.texts {
		if inside(p, w.box) {
			return w.text
		}
	}
	return ""
}

// find returns the text, which must be written exactly once.
func (d drawing) find(t *testing.T, text string) writing {
	t.Helper()
	found := slices.DeleteFunc(slices.Clone(d.texts), func(w writing) bool { return w.text != text })
	return only(t, found, "the text "+text)
}

func only[T any](t *testing.T, found []T, what string) T {
	t.Helper()
	if len(found) != 1 {
		t.Fatalf("%s is drawn %d times, want once", what, len(found))
	}
	return found[0]
}
