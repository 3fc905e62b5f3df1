package plots

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A chip is a key's text in a box.
const chipHeight, chipPadding = 22, 6

// keyColours leave out the colours of the outcomes.
var keyColours = [...]rgb{
	0xcc79a7, 0x3aa5dc, 0xc99700, 0x000000, 0x8c510a, 0x44aa99,
	0x882255, 0x8a8a2e, 0x332288, 0xbb44bb, 0xee7777, 0x557799,
}

// MostKeys is how many keys a Diagram has room for.
const MostKeys = len(keyColours)

func (k Key) name() string { return cmp.Or(k.Text, `""`) }

// A drawnKey is a key with its place and its looks.
type drawnKey struct {
	Key
	colour rgb
	shape  marker
	faded  bool
	centre vg.Point // of its chip
}

// drawChip writes a key in a box, after some room for its marker.
func drawChip(c draw.Canvas, name label, colour rgb, centre vg.Point, markerRoom vg.Length) vg.Rectangle {
	box := around(centre, max(name.width()+markerRoom+2*chipPadding, chipHeight), chipHeight)
	stroke(c, pen(colour, 1.5), box.Path())
	name.centre(c, centre.Add(pt(markerRoom/2, 0)))
	return box
}

// chipLabel fits a long key in width: first with a smaller font, and then by shortening it.
func chipLabel(key Key, width vg.Length, colour rgb) label {
	size := clamp(13*width/(bold(13, colour).wrap(key.name(), bodyWidth, 1).width()+0.1), 8, 13)
	return bold(size, colour).wrap(key.name(), width, 1)
}

func (d Diagram) copiesRoom() vg.Length {
	if slices.ContainsFunc(d.Keys, func(k Key) bool { return k.Copies > 1 }) {
		return 12
	}
	return 0
}

func (d Diagram) drawKeys(c draw.Canvas, g cellGrid) {
	keys, y := d.keysToDraw(g), c.Max.Y-d.copiesRoom()-chipHeight/2
	if more := d.MoreKeys + uint64(len(d.Keys)-len(keys)); more > 0 && len(keys) > 0 {
		note := regular(9.5, grey).label(fmt.Sprintf("and %d more", more))
		note.draw(c, c.Max.X, y, draw.XRight, draw.YCenter)
		c.Max.X -= note.width() + 4
	}
	width := min(c.Size().X, max(g.width(), 110*vg.Length(len(keys))))
	pitch := width / vg.Length(len(keys))
	for i := range keys {
		keys[i].centre = pt(c.Center().X-width/2+(vg.Length(i)+0.5)*pitch, y)
		keys[i].drawChip(c, pitch-4, !g.oneLine())
	}
	if g.oneLine() {
		d.drawKeyArrows(c, g, keys)
	} else {
		d.drawKeyMarkers(c, g, keys)
	}
}

// keysToDraw gives the keys their looks. Where there are arrows, it sorts the
// keys by where their cells lie, so that fewer arrows cross.
func (d Diagram) keysToDraw(g cellGrid) (keys []drawnKey) {
	for number, key := range d.Keys[:min(len(d.Keys), MostKeys)] {
		if d.stackKeys != nil {
			number = slices.Index(d.stackKeys, key.Text)
		}
		drawn := drawnKey{Key: key, colour: keyColours[number%MostKeys], shape: marker(number)}
		if d.Query != nil && key.Text != d.Query.Text && !slices.ContainsFunc(key.Cells, d.matters) {
			drawn.colour, drawn.faded = lightGrey, true
		}
		keys = append(keys, drawn)
	}
	if g.oneLine() {
		slices.SortStableFunc(keys, func(a, b drawnKey) int { return cmp.Compare(g.meanX(a.Cells), g.meanX(b.Cells)) })
	}
	return keys
}

// matters reports whether a cell bears on the query. Without a query, all do.
func (d Diagram) matters(cell Cell) bool { return d.Query == nil || slices.Contains(d.asked(), cell) }

// colourAt is the colour of what leads from a key to a cell: pale, unless the cell matters.
func (d Diagram) colourAt(key drawnKey, cell Cell) rgb {
	if d.matters(cell) {
		return key.colour
	}
	// The more there are, the paler each must be, or together they would drown the rest.
	const crowd = 36
	if len(d.Keys)*len(key.Cells) > crowd {
		return tint(key.colour, 0.17)
	}
	return tint(key.colour, 0.4)
}

func (k drawnKey) drawChip(c draw.Canvas, width vg.Length, withMarker bool) {
	var markerRoom vg.Length
	if withMarker {
		markerRoom = 10
	}
	letters, frame := ink, k.colour
	if k.faded {
		letters, frame = lightGrey, paleGrey
	}
	chip := drawChip(c, chipLabel(k.Key, width-markerRoom-2*chipPadding, letters), frame, k.centre, markerRoom)
	if withMarker {
		c.FillPolygon(k.colour, k.shape.corners(pt(chip.Min.X+chipPadding+3, k.centre.Y), 3))
	}
	if k.Copies > 1 {
		copies := regular(9, letters).wrap(fmt.Sprint(k.Copies, " copies"), width, 1)
		copies.draw(c, k.centre.X, chip.Max.Y+1, draw.XCenter, draw.YBottom)
	}
}

// meanX is the average x of the cells, or the middle of the grid if there are none.
func (g cellGrid) meanX(cells []Cell) vg.Length {
	cells = g.existing(cells)
	if len(cells) == 0 {
		return g.left + g.width()/2
	}
	var sum vg.Length
	for _, cell := range cells {
		sum += middle(g.box(cell)).X
	}
	return sum / vg.Length(len(cells))
}

// A landing is where a key's arrow or marker meets the top of one of its cells.
type landing struct {
	key   drawnKey
	cell  Cell
	at    vg.Point
	width vg.Length // its share of the cell
}

// landings shares the top of each cell among the keys that touch it, so that
// none hides another. Those that matter come last, to be drawn over the rest.
func (d Diagram) landings(g cellGrid, keys []drawnKey) []landing {
	sharing := map[Cell]vg.Length{}
	for _, key := range keys {
		for _, cell := range g.existing(key.Cells) {
			sharing[cell]++
		}
	}
	var behind, inFront []landing
	taken := map[Cell]vg.Length{}
	for _, key := range keys {
		for _, cell := range g.existing(key.Cells) {
			box, width := g.box(cell), g.cell.X/sharing[cell]
			l := landing{key, cell, pt(box.Min.X+(taken[cell]+0.5)*width, box.Max.Y), width}
			taken[cell]++
			if d.matters(cell) {
				inFront = append(inFront, l)
			} else {
				behind = append(behind, l)
			}
		}
	}
	return append(behind, inFront...)
}

func (d Diagram) tagColour(l landing) rgb {
	if d.matters(l.cell) {
		return l.key.colour
	}
	return lightGrey
}

func (d Diagram) drawKeyArrows(c draw.Canvas, g cellGrid, keys []drawnKey) {
	landings := d.landings(g, keys)
	for _, l := range landings {
		style := pen(d.colourAt(l.key, l.cell), 0.7)
		if d.matters(l.cell) {
			style.Width = 1.4
		}
		curvedArrow(c, style, l.key.centre.Sub(pt(0, chipHeight/2)), l.at.Add(pt(0, 1)))
	}
	for _, l := range landings {
		drawTag(c, timesChosen(l.key.Cells, l.cell), d.tagColour(l), l.at.Add(pt(0, 14)))
	}
}

func (d Diagram) drawKeyMarkers(c draw.Canvas, g cellGrid, keys []drawnKey) {
	for _, l := range d.landings(g, keys) {
		centre, radius := l.at.Add(pt(0, 4.5)), clamp(l.width/2.4, 1.5, 2.7)
		c.FillPolygon(d.colourAt(l.key, l.cell), l.key.shape.corners(centre, radius))
		if times := timesChosen(l.key.Cells, l.cell); times != "" {
			bold(5.5, d.tagColour(l)).label(times).draw(c, centre.X+radius+0.5, centre.Y, draw.XLeft, draw.YCenter)
		}
	}
}
