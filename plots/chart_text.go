package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/guptarohit/asciigraph"
	"gonum.org/v1/plot"

	"bloomlab/plots/escape"
)

const (
	textRows         = 10
	leastTextColumns = 16
	mostTextColumns  = 64
	seriesLetters    = "ox*#@%"
	upperLimitLetter = 'v'
)

// A textChart is a Chart drawn on a grid of characters.
type textChart struct {
	Chart
	x, y    span
	columns int
}

// Text draws the chart for a terminal, in lines no wider than width and with no
// final newline. It shows each series' points, or else its first curve. It
// returns "" if so small a chart would say nothing.
func (c Chart) Text(width int, ascii bool) string {
	c = c.tidy()
	xs, ys := c.mainCoordinates()
	if len(distinct(xs)) < 2 || c.hasNames() || len(c.Series) > len(seriesLetters) {
		return ""
	}
	t := textChart{Chart: c}
	t.x = newSpan(c.X, xs, c.X.wantsLog(geometric(xs)), 0)
	t.y = newSpan(c.Y, ys, c.Y.wantsLog(spansDecades(ys)), 0)
	rowLabels := t.rowLabels()
	indent := len(slices.MaxFunc(rowLabels, func(a, b string) int { return len(a) - len(b) })) + 1
	t.columns = min(width-indent-1, mostTextColumns)
	if t.columns < leastTextColumns {
		return ""
	}

	var graph []string
	for i, row := range t.grid() {
		axis := " │"
		if rowLabels[i] != "" {
			axis = " ┤"
		}
		graph = append(graph, fmt.Sprintf("%*s%s%s", indent-1, rowLabels[i], axis, string(row)))
	}
	rule, numbers := t.xAxis()
	blank := strings.Repeat(" ", indent)
	drawing := strings.Join(append(graph, blank+"└"+rule, blank+" "+numbers), "\n")
	if ascii {
		drawing = translate(drawing, "─│╭╮╰╯╴╶┤└┬", "-|..''--+++")
	}
	lines := slices.Concat([]string{t.y.caption()}, strings.Split(drawing, "\n"),
		[]string{blank + " " + t.x.caption()}, t.legend(width))
	return fitLines(lines, width)
}

// fitLines joins the lines that are not blank, each cut to a width.
func fitLines(lines []string, width int) string {
	var kept []string
	for _, line := range lines {
		line = strings.TrimRight(line, " ")
		if line != "" {
			kept = append(kept, ansi.Truncate(line, width, "..."))
		}
	}
	return strings.Join(kept, "\n")
}

func (s span) caption() string {
	if s.log {
		return strings.TrimSpace(escape.ForPicture(s.Label) + " (log scale)")
	}
	return escape.ForPicture(s.Label)
}

// nearest turns a share from 0 to 1 into the nearest of so many rows or columns.
func nearest(share float64, places int) int {
	return clamp(int(math.Round(share*float64(places-1))), 0, places-1)
}

// rowLabels puts each round value beside the row nearest to it, top row first.
func (t textChart) rowLabels() []string {
	labels, most := make([]string, textRows), 4
	if t.y.log {
		most = 6
	}
	for _, tick := range slices.DeleteFunc(t.y.ticks(most), plot.Tick.IsMinor) {
		labels[textRows-1-nearest(tick.Value, textRows)] = eNotation(tick.Label)
	}
	return labels
}

// grid has asciigraph draw the lines, and then puts each series' letter on its points.
func (t textChart) grid() [][]rune {
	var heights [][]float64
	for _, s := range t.Series {
		heights = append(heights, t.heights(s.mainPoints()))
	}
	lines := asciigraph.PlotMany(heights, asciigraph.Height(textRows-1),
		asciigraph.LowerBound(0), asciigraph.UpperBound(textRows-1))
	var grid [][]rune
	for line := range strings.SplitSeq(lines, "\n") {
		afterAxis := []rune(line[strings.IndexAny(line, "┤┼"):])[1:]
		grid = append(grid, append(afterAxis, []rune(strings.Repeat(" ", t.columns-len(afterAxis)))...))
	}
	for i, s := range t.Series {
		nextFree := 0 // letters stay apart, so that the line shows between them
		for _, p := range s.mainPoints() {
			if column := nearest(t.x.at(p.X), t.columns); column >= nextFree {
				letter := rune(seriesLetters[i])
				if p.UpperLimit {
					letter = upperLimitLetter
				}
				grid[textRows-1-nearest(t.y.at(p.Y), textRows)][column] = letter
				nextFree = column + 3
			}
		}
	}
	return grid
}

// heights returns, for each column, the row of the line that joins the points.
func (t textChart) heights(points []Point) []float64 {
	heights := slices.Repeat([]float64{math.NaN()}, t.columns)
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if a.UpperLimit || b.UpperLimit {
			continue
		}
		left, right := nearest(t.x.at(a.X), t.columns), nearest(t.x.at(b.X), t.columns)
		for column := left; column <= right; column++ {
			along := float64(column-left) / float64(max(right-left, 1))
			heights[column] = float64(nearest((1-along)*t.y.at(a.Y)+along*t.y.at(b.Y), textRows))
		}
	}
	return heights
}

func (t textChart) xAxis() (rule, numbers string) {
	marks := []rune(strings.Repeat("─", t.columns))
	ticks := slices.DeleteFunc(t.x.ticks(t.columns/5), plot.Tick.IsMinor)
	if exact := t.x.label(t.powersOfTwo()); t.x.log && len(exact) > 1 {
		ticks = exact
	}
	for _, tick := range ticks {
		column, text := nearest(tick.Value, t.columns), eNotation(tick.Label)
		start := min(max(column-len(text)/2, 0), t.columns-len(text))
		if start > len(numbers) || start == 0 && numbers == "" {
			marks[column] = '┬'
			numbers += strings.Repeat(" ", start-len(numbers)) + text
		}
	}
	return string(marks), numbers
}

func (t textChart) legend(width int) []string {
	var entries []string
	if len(t.Series) > 1 {
		if t.SeriesLabel != "" {
			entries = append(entries, escape.ForPicture(t.SeriesLabel)+":")
		}
		for i, s := range t.Series {
			entries = append(entries, seriesLetters[i:i+1]+" "+escape.ForPicture(s.Name))
		}
	}
	if slices.ContainsFunc(t.points(), isUpperLimit) {
		entries = append(entries, string(upperLimitLetter)+" no hits: upper limit")
	}
	var lines []string
	for _, entry := range entries {
		if last := len(lines) - 1; last >= 0 && lipgloss.Width(lines[last]+"   "+entry) <= width {
			lines[last] += "   " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines
}
