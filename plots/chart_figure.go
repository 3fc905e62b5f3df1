package plots

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// MostPanels is how many panels are still large enough to read.
const MostPanels = 12

// A figure is a Chart laid out as one or more panels, which share their scales
// and one legend. Its own Series and References are those of all the panels.
type figure struct {
	Chart
	symbols   []symbol // of each series
	panels    []lineChart
	y, ratioY span
}

func newFigure(c Chart) figure {
	f := figure{Chart: c, y: c.ySpan(), ratioY: ratioSpan(c.ratios())}
	f.Ratio = c.Ratio && len(c.ratios()) > 0
	f.panels = c.splitIntoPanels()
	f.Series, f.References = nil, nil
	for i := range f.panels {
		panel := &f.panels[i]
		if len(f.panels) > 1 && len(panel.Series) > 1 && len(panel.References) == 0 {
			panel.ShareCurves()
		}
		panel.Chart = panel.withoutHiddenCurves(f.y)
		f.Series, f.symbols = append(f.Series, panel.Series...), append(f.symbols, panel.symbols...)
		f.References = append(f.References, panel.References...)
	}
	const padding = 0.04
	x, patterns := c.xSpan(padding), curveNames(append(f.seriesCurves(), f.References...))
	for i := range f.panels {
		f.panels[i].x, f.panels[i].y, f.panels[i].patterns = x, f.y, patterns
	}
	return f
}

// splitIntoPanels returns at least one.
func (c Chart) splitIntoPanels() []lineChart {
	titles, panelOf := numberNames(c.Series, func(g Group) string { return g.Panel })
	panels := make([]lineChart, max(len(titles), 1))
	for i := range panels {
		panels[i].Chart = c
		panels[i].Series = nil
	}
	for i, symbol := range c.symbols() {
		panel := &panels[panelOf[i]]
		panel.title = titles[panelOf[i]]
		panel.Series, panel.symbols = append(panel.Series, c.Series[i]), append(panel.symbols, symbol)
	}
	return panels
}

// numberNames lists the different names in one part of the series' groups, and says which each series has.
func numberNames(series []Series, part func(Group) string) (names []string, numbers []int) {
	for _, s := range series {
		if !slices.Contains(names, part(s.Group)) {
			names = append(names, part(s.Group))
		}
		numbers = append(numbers, slices.Index(names, part(s.Group)))
	}
	return names, numbers
}

func (c Chart) symbols() []symbol {
	colours, colourOf := numberNames(c.Series, func(g Group) string { return g.Colour })
	_, shapeOf := numberNames(c.Series, func(g Group) string { return g.Shape })
	symbols := make([]symbol, len(c.Series))
	for i, s := range c.Series {
		colour, count := colourOf[i], len(colours)
		if s.Group == (Group{}) {
			colour, count = i, len(c.Series)
		}
		symbols[i] = symbol{distinctColours[colour%MostColours], marker(colour)}
		if s.Group.Shape != "" {
			symbols[i].shape = marker(shapeOf[i])
		}
		if c.Style == Paper {
			symbols[i].colour = greyShade(colour, count)
		}
	}
	return symbols
}

func (f figure) grid() (rows, columns int) {
	n := len(f.panels)
	switch {
	case f.Style == Paper && n <= 3:
		columns = 1
	case f.Style == Paper || n == 4:
		columns = 2
	default:
		columns = min(n, 3)
	}
	return (n + columns - 1) / columns, columns
}

// rowHeight is the least that a row of panels is comfortable in.
func (f figure) rowHeight() vg.Length {
	if f.Ratio {
		return 215
	}
	return 150
}

// legendRows is the legend of a figure in a column, where there is no room beside the axes.
func (f figure) legendRows(width vg.Length) []legend {
	const asIfHigh = 450
	return f.legend(width-legendIndent, asIfHigh).rows(width)
}

func (f figure) heightInColumn() vg.Length {
	const xAxis = 45
	rows, _ := f.grid()
	return vg.Length(rows)*f.rowHeight() + xAxis + heightOfRows(f.legendRows(columnBodyWidth))
}

func (f figure) draw(body draw.Canvas) {
	const aboveRows, lastTickOverhang = 5, 8
	if f.Style == Paper {
		rows := f.legendRows(body.Size().X)
		drawRows(body, rows, pt(body.Min.X, body.Min.Y+heightOfRows(rows)))
		f.drawPanels(draw.Crop(body, 0, -lastTickOverhang, heightOfRows(rows)+aboveRows, 0))
		return
	}
	key := f.legend(min(0.29*body.Size().X, 190)-legendIndent, body.Size().Y)
	body = draw.Crop(body, 0, -max(key.width(), lastTickOverhang), 0, 0)
	key.draw(body, body.Max)
	f.drawPanels(body)
}

// The room, in points, around the parts of a panel.
const tickRoom, nameGap, ratioGap, columnGap, titleRoom = 8, 4, 11, 14, 17

// A panelLayout is what all the panels of a figure have alike.
type panelLayout struct {
	mainHeight, ratioHeight vg.Length
	across, up, ratioUp     plot.ConstantTicks
	yName, ratioName        label
}

// layOutUp shares the height between a plot and its ratio panel.
func (f figure) layOutUp(height vg.Length) panelLayout {
	p := panelLayout{ratioName: regular(10, ink).upright().label("")}
	if f.Ratio {
		p.ratioHeight = 0.3 * height
		height -= p.ratioHeight + ratioGap
		p.ratioUp = f.ratioY.ticks(clamp(int(p.ratioHeight/12), 3, 7))
		p.ratioName = p.ratioName.lettering.wrap("measured ÷\u00a0theory", max(p.ratioHeight, 50), 2)
	}
	p.mainHeight, p.up = height, f.y.ticksUp(height)
	p.yName = axisLettering().upright().wrap(f.Y.Label, max(height, 60), 2)
	return p
}

func (f figure) drawPanels(c draw.Canvas) {
	rows, columns := f.grid()
	xName := axisLettering().wrap(f.X.Label, 0.7*c.Size().X, 2)
	bottom, top := c.Min.Y, vg.Length(0)
	if xName.text != "" {
		c.Min.Y += xName.height() + nameGap
	}
	if f.panels[0].title != "" {
		top = titleRoom
	}
	rowHeight := c.Size().Y / vg.Length(rows)

	// The ticks of each axis take room from the other. So the layout is made
	// once for x ticks of one line, and again for those that there really are.
	var p panelLayout
	var left, width vg.Length
	below := tickLettering().Height("0")
	for range 2 {
		p = f.layOutUp(max(rowHeight-top-tickRoom-below, 30))
		left = c.Min.X + max(p.yName.height(), p.ratioName.height()) + nameGap
		left += max(widestTick(p.up), widestTick(p.ratioUp)) + tickRoom
		width = max((c.Max.X-left+columnGap)/vg.Length(columns)-columnGap, 20)
		p.across = lineChart{Chart: f.Chart, x: f.panels[0].x}.xTicks(width)
		below = tallestTick(p.across)
	}
	xName.draw(c, (left+c.Max.X)/2, bottom, draw.XCenter, draw.YBottom)

	for i, panel := range f.panels {
		row, column := i/columns, i%columns
		area := c
		area.Min.X, area.Max.Y = left+vg.Length(column)*(width+columnGap), c.Max.Y-vg.Length(row)*rowHeight-top
		area.Max.X, area.Min.Y = area.Min.X+width, area.Max.Y-p.mainHeight
		f.drawPanel(panel, p, area, column == 0, c.Min.X)
	}
}

// drawPanel labels the upright axes only in the first panel of a row.
func (f figure) drawPanel(panel lineChart, p panelLayout, main draw.Canvas, startsRow bool, namesAt vg.Length) {
	frame := func(area draw.Canvas, name label, up plot.ConstantTicks, isLowest bool) {
		across := p.across
		if f.hasNames() {
			drawGrid(area, nil, up)
		} else {
			drawGrid(area, across, up)
		}
		if startsRow {
			name.draw(area, namesAt, area.Center().Y, draw.XCenter, draw.YTop)
		} else {
			up = nil
		}
		if !isLowest {
			across = nil
		}
		drawAxes(area, across, up)
	}
	bold(10.5, ink).wrap(panel.title, main.Size().X, 1).draw(main, main.Min.X, main.Max.Y+2, draw.XLeft, draw.YBottom)
	frame(main, p.yName, p.up, !f.Ratio)
	panel.drawIn(main)
	if f.Ratio {
		low := main
		low.Max.Y, low.Min.Y = main.Min.Y-ratioGap, main.Min.Y-ratioGap-p.ratioHeight
		frame(low, p.ratioName, p.ratioUp, true)
		panel.drawRatiosIn(low, f.ratioY)
	}
}
