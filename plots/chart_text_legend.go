package plots

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bloomlab/plots/escape"
)

func (s span) caption() string {
	if s.log {
		return strings.TrimSpace(escape.ForPicture(s.Label) + " (log scale)")
	}
	return escape.ForPicture(s.Label)
}

// heading returns the lines above the grid: what y is, and the legend.
func (t textChart) heading() []string {
	if t.roomy() {
		lines := flow(append([]string{t.y.caption()}, t.symbolEntries()...), t.Width)
		return append(lines, flow(t.seriesEntries(), t.Width)...)
	}
	// A low chart names x here too, and explains only the symbols that fit on the same line.
	caption := t.y.caption()
	if t.X.Label != "" {
		caption += " by " + t.x.caption()
	}
	if ansi.StringWidth(caption) > t.Width {
		caption = strings.ReplaceAll(caption, " (log scale)", "")
	}
	lines := flow(append([]string{caption}, t.symbolEntries()...), t.Width)[:1]
	return append(lines, flow(t.seriesEntries(), t.Width)...)
}

// symbolEntries says what letters and lines stand for.
func (t textChart) symbolEntries() (entries []string) {
	paint := func(symbol string) string {
		if len(t.Series) == 1 {
			return t.Paint(0, symbol)
		}
		return symbol
	}
	letters := ""
	for i, s := range t.Series {
		if slices.ContainsFunc(s.Points, func(p Point) bool { return !p.UpperLimit }) {
			letters += t.Paint(i, seriesLetters[i:i+1])
		}
	}
	if letters != "" {
		entries = append(entries, letters+" measured")
	}
	if names := curveNames(t.seriesCurves()); len(names) > 0 {
		entries = append(entries, paint(t.glyph("⠒⠒⠒", "---"))+" "+escape.ForPicture(strings.Join(names, " or ")))
	}
	for _, curve := range t.References {
		entries = append(entries, t.glyph("⠒ ⠒", "- -")+" "+escape.ForPicture(curve.Name))
	}
	if slices.ContainsFunc(t.points(), isUpperLimit) {
		entries = append(entries, paint(string(upperLimitLetter))+" no hits: upper limit")
	}
	return entries
}

// seriesEntries names each series beside its letter, if there are several.
func (t textChart) seriesEntries() (entries []string) {
	if len(t.Series) < 2 {
		return nil
	}
	if t.SeriesLabel != "" {
		entries = append(entries, escape.ForPicture(t.SeriesLabel)+":")
	}
	for i, s := range t.Series {
		entries = append(entries, t.Paint(i, seriesLetters[i:i+1]+" "+escape.ForPicture(s.Name)))
	}
	return entries
}

// flow puts as many entries on each line as fit.
func flow(entries []string, width int) (lines []string) {
	for _, entry := range entries {
		if last := len(lines) - 1; last >= 0 && ansi.StringWidth(lines[last]+"   "+entry) <= width {
			lines[last] += "   " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines
}
