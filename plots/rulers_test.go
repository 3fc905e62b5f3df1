package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
)

// A ruler is an axis or a colour key, read back from its ticks and their labels.
type ruler struct {
	frame  vg.Rectangle // around the line or the box that the ticks stand on
	labels []string
	places []vg.Length
}

// rulersAcross returns the level rulers, in the order drawn.
func (d drawing) rulersAcross() []ruler { return d.rulers(func(p vg.Point) vg.Point { return p }) }

// rulersUp returns the upright rulers, in the order drawn.
func (d drawing) rulersUp() []ruler {
	return d.rulers(func(p vg.Point) vg.Point { return pt(p.Y, p.X) })
}

// rulers looks for long grey lines that short ones touch at a right angle.
// Once a point is turned, its X runs along the ruler.
func (d drawing) rulers(turn func(vg.Point) vg.Point) (found []ruler) {
	const shortestTick, longestTick, labelReach = 3, 4, 6 // minor ticks are shorter
	greys := d.lines.coloured(grey)
	ticks := greys.where(func(s shape) bool {
		size := turn(s.box().Size())
		return near(size.X, 0) && between(size.Y, shortestTick, longestTick)
	})
	for _, spine := range greys.where(func(s shape) bool { return turn(s.box().Size()).X > longestTick }) {
		r := ruler{frame: spine.box()}
		touches := func(tick shape) bool { return inside(tick.start(), r.frame) || inside(tick.end(), r.frame) }
		for _, tick := range ticks.where(touches) {
			at := turn(tick.centre())
			for _, w := range d.texts {
				low, high := turn(w.box.Min), turn(w.box.Max)
				if near((low.X+high.X)/2, at.X) && between(at.Y, low.Y-labelReach, high.Y+labelReach) {
					r.labels, r.places = append(r.labels, w.text), append(r.places, at.X)
				}
			}
		}
		ticks = slices.DeleteFunc(ticks, touches)
		if len(r.labels) > 0 {
			found = append(found, r)
		}
	}
	return found
}

// at returns the place of the tick with that label.
func (r ruler) at(t *testing.T, label string) vg.Length {
	t.Helper()
	i := slices.Index(r.labels, label)
	if i < 0 {
		t.Fatalf("no tick says %q, only %q", label, r.labels)
	}
	return r.places[i]
}

// A scaling gives the place of a value along a ruler.
type scaling func(value float64) vg.Length

// scaling goes by two of the labels, and fails unless all the others agree.
func (r ruler) scaling(t *testing.T, scale Scale) scaling {
	t.Helper()
	stretch, first, last := func(v float64) float64 { return v }, 0, len(r.labels)-1
	ownZero := scale == Log && r.labels[0] == "0"
	if scale == Log {
		stretch = math.Log
	}
	if ownZero {
		first = 1
	}
	if last-first < 2 {
		t.Fatalf("the ticks %q are too few to tell the scale", r.labels)
	}
	low, high := stretch(readNumber(t, r.labels[first])), stretch(readNumber(t, r.labels[last]))
	place := func(v float64) vg.Length {
		if ownZero && v == 0 {
			return r.places[0]
		}
		return r.places[first] + vg.Length((stretch(v)-low)/(high-low))*(r.places[last]-r.places[first])
	}
	for i, label := range r.labels {
		if !near(place(readNumber(t, label)), r.places[i]) || i > 0 && r.places[i] <= r.places[i-1] {
			t.Fatalf("the ticks %q at %.1f are not on a rising %s scale", r.labels, r.places, scale)
		}
	}
	return place
}

// readNumber understands 0.5, 5%, 20k and 2×10⁻⁹.
func readNumber(t *testing.T, label string) float64 {
	t.Helper()
	exponents := strings.NewReplacer("%", "e-2", "k", "e3", "M", "e6", "G", "e9", "T", "e12")
	v, err := strconv.ParseFloat(exponents.Replace(eNotation(label)), 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// A graph is the part of a drawing that lies between two rulers.
type graph struct {
	drawing
	area vg.Rectangle
	x, y scaling
}

// graph reads a pair of axes. On an axis of names, a value is a name's index.
func (d drawing) graph(t *testing.T, across, up ruler, x Axis, y Scale) graph {
	t.Helper()
	g := graph{drawing: d, y: up.scaling(t, y)}
	g.area = vg.Rectangle{Min: pt(across.frame.Min.X, up.frame.Min.Y), Max: pt(across.frame.Max.X, up.frame.Max.Y)}
	g.lines, g.fills = d.lines.within(g.area), d.fills.within(g.area)
	if x.Names == nil {
		g.x = across.scaling(t, x.Scale)
	} else {
		g.x = func(index float64) vg.Length { return across.at(t, x.Names[int(index)]) }
	}
	return g
}

func (g graph) place(x, y float64) vg.Point { return pt(g.x(x), g.y(y)) }

// keyShows reports whether a colour key has that colour at that height, give
// or take one of its shades.
func (d drawing) keyShows(key ruler, height vg.Length, colour rgb) bool {
	step := key.frame.Size().Y / vg.Length(len(newRamp()))
	return slices.ContainsFunc([]vg.Length{height - step, height, height + step}, func(y vg.Length) bool {
		return d.colourAt(pt(middle(key.frame).X, clamp(y, key.frame.Min.Y, key.frame.Max.Y))) == colour
	})
}

// legendSample returns the lines and markers that stand before a legend's text.
func (d drawing) legendSample(t *testing.T, text string) shapes {
	t.Helper()
	box := d.find(t, text).box
	sample := slices.Concat(d.fills, d.lines).within(around(pt(box.Min.X-legendIndent/2, middle(box).Y), legendIndent, 1))
	if len(sample) == 0 {
		t.Fatalf("the legend has no sample for %q", text)
	}
	return sample
}
