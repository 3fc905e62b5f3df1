package lab

import (
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/plots"
	"bloomlab/repl/options"
	"bloomlab/repl/report"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
)

type swept struct {
	report.Report
	Files []string `json:"files"`

	chart bool
}

// maxRowsAtTerminal keeps a huge sweep from scrolling everything else away.
const maxRowsAtTerminal = 200

func (s *swept) Text(p *view.Page) {
	p.Indented("", 2, view.Safe(p.Facts(s.constants()...)))
	rows := 0
	for _, series := range s.Series() {
		if s.chart && rows+len(series.Points) > maxRowsAtTerminal {
			p.Prose(fmt.Sprintf("%s are not shown; export all.csv writes them all", view.Plural(uint64(len(s.Points)-rows), "point")))
			break
		}
		rows += len(series.Points)
		s.showSeries(p, series)
	}
	if s.chart && !s.Partial {
		if chart := s.Chart().Text(plots.TextOptions{Width: min(72, p.Width), Height: 18, ASCII: p.ASCII,
			Paint: p.PaintSeries}); chart != "" {
			p.Line("\n" + chart + "\n")
		}
	}
	s.showVerdict(p)
	options.Wrote(p, s.Files)
}

// constants lists what all points have in common.
func (s *swept) constants() (facts []string) {
	facts = append(facts, s.Metric().Label)
	for _, name := range s.Settings {
		value, same := s.Common(name)
		switch {
		case !same || name == "n" && !s.Metric().UsesN():
		case name == "kind":
			facts = append(facts, value.Name)
		case name != "hash" || value.Name != "murmur3":
			facts = append(facts, name+"="+showValue(name, value))
		}
	}
	return facts
}

func showValue(name string, value experiments.Value) string {
	setting, _ := experiments.FindSetting(name)
	switch {
	case value.Name != "":
		return view.Safe(value.Name)
	case setting.Bytes:
		return engine.FormatSize(uint64(value.Number))
	case setting.Max == 1:
		return view.Target(value.Number)
	case setting.Whole && name != "seed":
		return view.Count(uint64(value.Number))
	}
	return value.String()
}

// derived picks a setting that was worked out and changes along a series. There
// is room for one.
func (s *swept) derived(series experiments.Series) []string {
	for _, name := range []string{"k", "fingerprint", "m", "n"} {
		first := series.Points[0].Settings[name]
		varies := slices.ContainsFunc(series.Points, func(p *experiments.Point) bool { return p.Settings[name] != first })
		if varies && name != s.X && s.X != "kind" {
			return []string{name}
		}
	}
	return nil
}

func (s *swept) showSeries(p *view.Page, series experiments.Series) {
	if series.Name != "" {
		p.Line("")
		p.Prose(p.Paint(view.Accent, view.Safe(series.Name)))
	}
	digits := view.Digits{Rate: s.Metric().Rate, Count: 3}
	if slices.ContainsFunc(series.Points, func(p *experiments.Point) bool {
		return p.High-p.Low > p.Measured/5000 && digits.Of(float64(p.Low)) == digits.Of(float64(p.High))
	}) {
		digits.Count++ // or the interval's ends would look the same
	}
	show := func(n shell.Number) string { return digits.Of(float64(n)) }
	derived, references := s.derived(series), s.References(series.Points)
	measured := slices.ContainsFunc(series.Points, func(p *experiments.Point) bool { return p.Trials > 0 })

	table := view.Table{Header: slices.Concat([]string{s.X}, derived), Align: strings.Repeat("r", 10)}
	if series.Points[0].At.Name != "" {
		table.Align = "l" + table.Align
	}
	if measured {
		table.Header = append(table.Header, "measured", "95% interval")
	}
	table.Header = append(table.Header, shell.Names(references, func(c report.Column) string { return c.Name })...)
	for _, point := range series.Points {
		row := []string{showValue(s.X, point.At)}
		for _, name := range derived {
			row = append(row, showValue(name, point.Settings[name]))
		}
		switch {
		case report.UpperLimit(point):
			row = append(row, "none seen", "under "+show(point.High))
		case measured:
			row = append(row, show(point.Measured),
				view.When(point.High.Known(), p.Interval(digits, float64(point.Low), float64(point.High))))
		}
		for _, column := range references {
			row = append(row, column.Lead(point)+show(column.Of(point)))
		}
		if point.Departs {
			row = append(row, p.Paint(view.Bad, "!"))
		}
		table.Add(row...)
	}
	p.Table(table)
	if best := s.Best(series); best != nil {
		p.Line("lowest at k=" + best.At.String())
	}
}

// tally says how many intervals hold the theory, and what to make of the rest.
func (s *swept) tally() string {
	theory := "the theory"
	switch {
	case experiments.Approximate(s.Points):
		theory = "the theory, within its margin where it is approximate"
	case s.Metric().CountsProbes():
		theory = "the exact rate"
	}
	line := fmt.Sprintf("%d of %d intervals hold %s", s.Holding, s.Judged, theory)
	switch {
	case s.Holding == s.Judged || len(s.Departs) > 0:
		return line
	case s.Chance:
		return line + "; chance explains the rest"
	}
	return line + "; that is unusual, but no proof of a departure: more trials, or another seed, would tell"
}

func (s *swept) showVerdict(p *view.Page) {
	if s.Judged > 0 {
		p.Prose(s.tally())
	}
	if len(s.Departs) > 0 {
		p.Indented(p.Paint(view.Bad, "departs from theory (!):")+" ", 2, view.Safe(s.departing()))
	}
	for _, note := range s.Notes {
		p.Hanging(p.Paint(view.Faint, "note: "), note)
	}
	if s.Partial {
		p.Prose(p.Paint(view.Notable, "partial:") +
			" these are the trials that had finished. No file was written; plot FILE and export FILE would.")
	}
}

// departing names the series or, along an axis of names, the points.
func (s *swept) departing() string {
	names := s.Departs
	if s.Points[0].At.Name != "" && s.Points[0].Series == "" {
		names = nil
		for _, point := range s.Points {
			if point.Departs {
				names = append(names, point.At.Name)
			}
		}
	}
	return view.List(names, "and")
}
