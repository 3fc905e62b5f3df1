package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const crossRoom = 12

func (d Diagram) verdict() label {
	if d.stackKeys != nil {
		return bold(10.5, d.Outcome.colour()).wrap(d.Query.name()+": "+d.Verdict, bodyWidth, 2)
	}
	return bold(12, d.Outcome.colour()).wrap(d.Verdict, bodyWidth, 2)
}

func (d Diagram) queryHasArrows(g cellGrid) bool { return g.oneLine() && d.stackKeys == nil }

// A look is one place that the query reads: a cell, or a whole group.
type look struct {
	stretch
	fails bool
}

func (d Diagram) looks(g cellGrid) (all []look) {
	cells := g.existing(d.Query.Cells)
	if !d.ByGroup {
		for _, cell := range cells {
			all = append(all, look{stretch{cell, g.box(cell)}, slices.Contains(d.Misses, cell)})
		}
		return all
	}
	for _, s := range g.stretches(cells) {
		holds := slices.ContainsFunc(g.existing(d.Found), func(found Cell) bool { return g.sameGroup(found, s.first) })
		all = append(all, look{s, !holds})
	}
	return all
}

// drawQuery frames each place that the query reads, and puts a cross by those that say no.
func (d Diagram) drawQuery(c draw.Canvas, g cellGrid) {
	colour, looks := d.Outcome.colour(), d.looks(g)
	frameWidth := func(l look) vg.Length { return min(2, l.box.Size().X/6) }
	for _, l := range looks {
		stroke(c, pen(white, 1.7*frameWidth(l)), l.box.Path()) // sets the frame off from a dark cell
	}
	for _, l := range looks {
		stroke(c, pen(colour, frameWidth(l)), l.box.Path())
		switch {
		case !l.fails:
		case g.oneLine():
			cross(c, pen(colour, 1.9), g.under(l.box).Sub(pt(0, 4.5)), 5)
		case d.ByGroup: // keys' markers are above its cells
			cross(c, pen(colour, 1.4), l.box.Max.Add(pt(2, 4.8)), 3.8)
		default:
			cross(c, pen(colour, 1.4), pt(middle(l.box).X, l.box.Max.Y+4.8), 3.8)
		}
	}

	verdict := d.verdict()
	if d.stackKeys != nil {
		verdict.draw(c, c.Center().X, c.Min.Y, draw.XCenter, draw.YBottom)
		return
	}
	name, x := chipLabel(*d.Query, bodyWidth/2, ink), c.Center().X
	if half := max(name.width()+2*chipPadding, verdict.width()) / 2; g.oneLine() {
		x = clamp(g.meanX(d.Query.Cells), c.Min.X+half, c.Max.X-half)
	}
	chip := drawChip(c, name, colour, pt(x, c.Min.Y+verdict.room()+chipHeight/2), 0)
	verdict.draw(c, x, chip.Min.Y-5, draw.XCenter, draw.YTop)
	if d.queryHasArrows(g) {
		d.drawQueryArrows(c, g, pt(x, chip.Max.Y), looks)
	}
}

// drawQueryArrows leads a dashed line to each cross, and an arrow to every other place.
func (d Diagram) drawQueryArrows(c draw.Canvas, g cellGrid, from vg.Point, looks []look) {
	colour := d.Outcome.colour()
	for _, l := range looks {
		if l.fails {
			stroke(c, pen(colour, 1.5, 4, 2.5), bend(from, g.under(l.box).Sub(pt(0, 10))))
		} else {
			curvedArrow(c, pen(colour, 1.5), from, g.under(l.box))
		}
	}
	for _, l := range looks {
		drawTag(c, timesChosen(d.Query.Cells, l.first), colour, g.under(l.box).Sub(pt(0, 16)))
	}
}

// under is the point below some cells, clear of their numbers.
func (g cellGrid) under(box vg.Rectangle) vg.Point { return pt(middle(box).X, box.Min.Y-g.below()) }

// timesChosen is "×2" for a cell that is listed twice, and "" for one that is listed once.
func timesChosen(cells []Cell, cell Cell) string {
	times := 0
	for _, other := range cells {
		if other == cell {
			times++
		}
	}
	if times < 2 {
		return ""
	}
	return fmt.Sprint("×", times)
}

// drawTag writes a short note across an arrow.
func drawTag(c draw.Canvas, note string, colour rgb, centre vg.Point) {
	if note != "" {
		text := bold(9, colour).label(note)
		fill(c, white, around(centre, text.width()+1, 9))
		text.centre(c, centre)
	}
}
