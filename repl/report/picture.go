package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bloomlab/experiments"
	"bloomlab/plots"
)

// A Picture holds the settings that change only the drawing. A caption that is
// nil is chosen by bloomlab, and one that is empty is left out.
type Picture struct {
	Title  *string     `json:"title,omitempty"`
	XLabel *string     `json:"xlabel,omitempty"`
	YLabel *string     `json:"ylabel,omitempty"`
	XScale plots.Scale `json:"xscale,omitempty"`
	YScale plots.Scale `json:"yscale,omitempty"`
	Style  plots.Style `json:"style,omitempty"`
	Width  int         `json:"width,omitempty"`
	Height int         `json:"height,omitempty"`
	Ratio  Switch      `json:"ratio,omitempty"`
	Footer Switch      `json:"footer,omitempty"`
	Panels string      `json:"panels,omitempty"` // the setting whose values each get a panel
}

// A Switch is on, off, or empty for the default.
type Switch string

// The positions of a Switch.
const (
	On  Switch = "on"
	Off Switch = "off"
)

func givenOr(caption *string, usual string) string {
	if caption == nil {
		return usual
	}
	return *caption
}

// needsVersion2 reports whether a reader of version 1 would pass over some setting.
func (p Picture) needsVersion2() bool {
	noTitle := p.Title != nil && *p.Title == ""
	return noTitle || p.XLabel != nil || p.YLabel != nil || p.Style == plots.Paper || p.Ratio != "" || p.Footer != "" || p.Panels != ""
}

func (p Picture) wantsRatio() bool { return p.Ratio == On || p.Ratio == "" && p.Style != plots.Slide }

// Varied is a setting that tells series apart, and how many values it has.
type Varied struct {
	Name   string
	Values int
}

// Check reports why a sweep cannot be drawn with these settings.
func (p Picture) Check(varied []Varied, comparesWithTheory bool) error {
	switch {
	case p.Style == plots.Heat && (p.Ratio == On || p.Panels != ""):
		return errors.New("style=heat is one grid of colours, with no ratio= or panels=; for those, write style=lines")
	case p.Ratio == On && !comparesWithTheory:
		return errors.New("ratio=on needs both measurements and a theory, and one of them is missing here; write ratio=off")
	case p.Panels == "":
		return nil
	case len(varied) == 0:
		return errors.New("panels= needs a second setting with several values, as in sweep k=1..12 bits=6,10 panels=bits")
	}
	var choices []string
	for _, v := range varied {
		if v.Name == p.Panels && v.Values > plots.MostPanels {
			return fmt.Errorf("%s has %d values, and there is room for %d panels: sweep fewer, or write style=heat",
				v.Name, v.Values, plots.MostPanels)
		} else if v.Name == p.Panels {
			return nil
		}
		choices = append(choices, "panels="+v.Name)
	}
	return fmt.Errorf("%.60q does not tell the series apart; write %s", p.Panels, strings.Join(choices, " or "))
}

// CheckPicture reports why the report cannot be drawn with its settings.
func (r Report) CheckPicture() error {
	var varied []Varied
	for _, name := range r.seriesSettings() {
		varied = append(varied, Varied{name, countValues(r.traits(), name)})
	}
	hasTheory := slices.ContainsFunc(r.Points, func(p *experiments.Point) bool { return p.Theory.Known() })
	return r.Picture.Check(varied, r.anyMeasured() && (hasTheory || r.Metric().HasTheory() && r.IsOneSweep()))
}
