package plots

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A legend is a column of entries to the right of the axes or, in a paper, rows below them.
type legend []legendEntry

// A legendEntry is one item of a legend. With no sample it is a heading or a note,
// and with no text either it is a gap.
type legendEntry struct {
	label  label
	sample sample
}

// A sample draws a little of what an entry explains.
type sample func(c draw.Canvas, centre vg.Point)

const legendGap, sampleWidth, legendIndent = 14, 22, 28

// legend lists the series, as many as there is room for, and then the symbols.
func (f figure) legend(textWidth, height vg.Length) legend {
	symbols := f.symbolEntries(textWidth, height)
	for len(symbols) > 0 && symbols.height() > 0.7*height {
		symbols = symbols[:len(symbols)-1]
	}
	shapes, _ := listEntries(f.ShapeLabel, f.shapeItems(), textWidth, 2, (height-symbols.height())/2)
	room := height - symbols.height() - shapes.height()
	for maxLines := 3; ; maxLines-- {
		colours, all := listEntries(cmp.Or(f.ColourLabel, f.SeriesLabel), f.colourItems(), textWidth, maxLines, room)
		if all || maxLines == 1 {
			return slices.Concat(colours, shapes, symbols)
		}
	}
}

func legendLettering() lettering { return regular(9.5, ink) }

// A legendItem is an entry whose text has not been broken into lines yet.
type legendItem struct {
	text   string
	sample sample
}

// listEntries gives a heading, the items and a gap, and reports whether all the items had room.
func listEntries(heading string, items []legendItem, width vg.Length, maxLines int, room vg.Length) (entries legend, all bool) {
	if !slices.ContainsFunc(items, func(item legendItem) bool { return item.text != "" }) {
		return nil, true
	}
	if heading != "" {
		entries = legend{{label: bold(9.5, ink).wrap(heading, width+legendIndent, 2)}}
	}
	gap := legendEntry{label: legendLettering().label("")}
	for i, item := range items {
		entries = append(entries, legendEntry{legendLettering().wrap(item.text, width, maxLines), item.sample})
		if entries.height()+gap.height() > room {
			shown := max(i-1, 0)
			more := legendEntry{label: regular(9.5, grey).label(fmt.Sprintf("and %d more", len(items)-shown))}
			return append(entries[:len(entries)-(i+1-shown)], more, gap), false
		}
	}
	return append(entries, gap), true
}

// colourItems has the first series of each colour that has anything to show.
func (f figure) colourItems() (items []legendItem) {
	var listed []string
	for i, s := range f.Series {
		if len(s.mainPoints()) == 0 || slices.Contains(listed, s.Group.Colour) {
			continue
		}
		name := s.Name
		if s.Group != (Group{}) {
			name, listed = s.Group.Colour, append(listed, s.Group.Colour)
		}
		items = append(items, legendItem{name, f.seriesSample(s, f.symbols[i])})
	}
	return items
}

func (f figure) shapeItems() (items []legendItem) {
	var listed []string
	for i, s := range f.Series {
		if s.Group.Shape != "" && !slices.Contains(listed, s.Group.Shape) {
			listed = append(listed, s.Group.Shape)
			items = append(items, legendItem{s.Group.Shape, markerSample(s, symbol{ink, f.symbols[i].shape})})
		}
	}
	return items
}

func (f figure) seriesSample(s Series, m symbol) sample {
	return func(c draw.Canvas, centre vg.Point) {
		if s.Group.Shape != "" { // then the colour has several shapes
			fill(c, m.colour, around(centre, sampleWidth, 5))
			return
		}
		if len(s.Curves) > 0 {
			lineSample(f.panels[0].curvePen(s.Curves[0].Name, m.colour))(c, centre)
		}
		if len(s.Points) > 0 || len(f.Series) > 1 {
			markerSample(s, m)(c, centre)
		}
	}
}

func markerSample(s Series, m symbol) sample {
	return func(c draw.Canvas, centre vg.Point) {
		if len(s.Points) > 0 {
			m.draw(c, centre, markerRadius)
		} else {
			m.drawHollow(c, centre, markerRadius)
		}
	}
}

func lineSample(style draw.LineStyle) sample {
	return func(c draw.Canvas, centre vg.Point) {
		c.StrokeLine2(style, centre.X-sampleWidth/2, centre.Y, centre.X+sampleWidth/2, centre.Y)
	}
}

func (e legendEntry) height() vg.Length {
	if e.sample == nil && e.label.text == "" {
		return 8
	}
	return max(e.label.height(), lineHeight*legendLettering().Font.Size) + 2.2
}

func (e legendEntry) indent() vg.Length {
	if e.sample == nil {
		return legendGap
	}
	return legendGap + legendIndent
}

func (l legend) height() (total vg.Length) {
	for _, e := range l {
		total += e.height()
	}
	return total
}

func (l legend) width() (widest vg.Length) {
	for _, e := range l {
		widest = max(widest, e.indent()+e.label.width())
	}
	return widest
}

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	for _, e := range l {
		y := topLeft.Y - e.height()/2
		if e.sample != nil {
			e.sample(c, pt(topLeft.X+legendGap+sampleWidth/2, y))
		}
		e.label.draw(c, topLeft.X+e.indent(), y, draw.XLeft, draw.YCenter)
		topLeft.Y -= e.height()
	}
}

// rows sets the entries side by side, for a legend below the axes. A gap starts a new row.
func (l legend) rows(width vg.Length) (rows []legend) {
	var row legend
	var used vg.Length
	for _, e := range l {
		isGap := e.sample == nil && e.label.text == ""
		if len(row) > 0 && (isGap || used+e.widthInRow() > width+rowGap) {
			rows, row, used = append(rows, row), nil, 0
		}
		if !isGap {
			row, used = append(row, e), used+e.widthInRow()
		}
	}
	if len(row) > 0 {
		rows = append(rows, row)
	}
	return rows
}

const rowGap = 10 // between the entries of a row

func (e legendEntry) widthInRow() vg.Length { return e.indent() - legendGap + e.label.width() + rowGap }

func (l legend) tallest() (height vg.Length) {
	for _, e := range l {
		height = max(height, e.height())
	}
	return height + 1.5
}

func heightOfRows(rows []legend) (total vg.Length) {
	for _, row := range rows {
		total += row.tallest()
	}
	return total
}

func drawRows(c draw.Canvas, rows []legend, topLeft vg.Point) {
	for _, row := range rows {
		at := topLeft.Sub(pt(legendGap, 0))
		for _, e := range row {
			legend{e}.draw(c, at)
			at.X += e.widthInRow()
		}
		topLeft.Y -= row.tallest()
	}
}
