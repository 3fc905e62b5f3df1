package repl

import (
	"math"

	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

var estimateCommand = &Command{
	Name: "estimate", Near: []string{"cardinality", "size", "distinct"},
	Summary:  "count the distinct keys, from the cells alone",
	About:    "It works on every kind. When every cell is set, it gives only a lower bound.",
	Examples: []string{"new words n=5000", "add @english:3000", "estimate"},
	Args:     []Arg{optionalFilter},
	run: onNamed(func(_ *call, f *workspace.Filter) (Result, error) {
		estimate := f.Estimate()
		low, high := estimate.Interval()
		result := estimated{Name: f.Name, Estimate: estimate.Keys, Low: low, High: Number(high), LowerBound: estimate.AtLeast}
		if f.Truth() != nil {
			result.Keys = new(f.Truth().Len())
		}
		return result, nil
	}),
}

type estimated struct {
	Name       string  `json:"name"`
	Estimate   float64 `json:"estimate"`
	Low        float64 `json:"low"`
	High       Number  `json:"high"`
	LowerBound bool    `json:"lower_bound"`
	Keys       *uint64 `json:"keys"`
}

func (e estimated) Text(p *view.Page) {
	keys, truth := view.Plural(uint64(math.Round(e.Estimate)), "distinct key"), ""
	if e.Keys != nil {
		truth = "really " + view.Count(*e.Keys)
	}
	if e.LowerBound {
		p.Prose(p.Facts("at least "+p.Paint(view.Strong, keys), "every cell is set, so there could be any number more", truth))
		return
	}
	span := p.Span(view.Count(uint64(e.Low)), view.Count(uint64(math.Ceil(float64(e.High)))))
	p.Prose(p.Facts("about "+p.Paint(view.Strong, keys), "95% interval "+span, truth))
}
