package filters

import (
	"fmt"
	"math"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
)

var Compare = &shell.Command{
	Name: "compare", Near: []string{"diff", "jaccard"},
	Summary: "how two filters differ, and how much they overlap",
	About: "The sizes come from the cells alone. The intersection is |A| + |B| - |A or B|, " +
		"since the estimate of A AND B runs high.",
	Examples: twoSets("compare a b"),
	Args:     []shell.Arg{{Name: "A", Choices: filterNames}, {Name: "B", Choices: filterNames}},
	Run:      runCompare,
}

type comparison struct {
	Differing    uint64       `json:"differing"`
	A            shell.Number `json:"a"`
	B            shell.Number `json:"b"`
	Union        shell.Number `json:"union"`
	Intersection shell.Number `json:"intersection"`
	Jaccard      shell.Number `json:"jaccard"`
	TrueCommon   *uint64      `json:"true_intersection"`

	names     [2]string
	trueSizes [2]uint64
	cells     string
}

func runCompare(c *shell.Call) (shell.Result, error) {
	filters, err := alike(c, 0)
	if err != nil {
		return nil, err
	}
	a, b := filters[0], filters[1]
	if _, err := need[engine.Merger](a, "be compared"); err != nil {
		return nil, err
	}
	if err := c.Filters.Admit(a.Bytes()); err != nil {
		return nil, err
	}
	both, err := engine.Clone(a.Filter)
	if err == nil {
		err = both.(engine.Merger).Union(b.Filter)
	}
	if err != nil {
		return nil, err
	}
	r := comparison{names: [2]string{a.Name, b.Name}, A: size(a), B: size(b), Union: size(both)}
	r.Intersection = max(0, min(r.A+r.B-r.Union, r.A, r.B))
	r.Jaccard = r.Intersection / r.Union
	for i, array := range a.Arrays() {
		r.Differing += array.Differing(b.Arrays()[i])
		r.cells = view.Plural(array.Len(), a.Kind().Cell)
	}
	if a.Truth() != nil && b.Truth() != nil {
		r.TrueCommon, r.trueSizes = new(a.Truth().PresentIn(b.Truth())), [2]uint64{a.Truth().Len(), b.Truth().Len()}
	}
	if a.Kind().KeepsKeys {
		r.Differing, r.cells = uint64(r.Union-r.Intersection), view.Plural(uint64(r.Union), "key")
	}
	return r, nil
}

// size is unknown where the cells give only a bound.
func size(f engine.Filter) shell.Number {
	if estimate := f.Estimate(); !estimate.AtLeast && !estimate.AtMost {
		return shell.Number(estimate.Keys)
	}
	return experiments.Unknown
}

func (r comparison) Text(p *view.Page) {
	if r.Differing == 0 {
		p.Prose(fmt.Sprintf("%s and %s are %s in all %s", p.Key(r.names[0]), p.Key(r.names[1]), p.Paint(view.Good, "identical"), r.cells))
		return
	}
	p.Prose(fmt.Sprintf("%s and %s differ in %s of %s", p.Key(r.names[0]), p.Key(r.names[1]), view.Count(r.Differing), r.cells))
	if !r.Union.Known() {
		why := "their cells give only a bound on their sizes, so their overlap cannot be estimated; estimate says why"
		if r.A.Known() && r.B.Known() {
			why = "together they set every cell, so their overlap cannot be estimated"
		}
		p.Prose(why)
		return
	}
	table := view.Table{Header: []string{"", "estimated", view.When(r.TrueCommon != nil, "really")}, Align: "lrr", Indent: 2}
	truths := make([]string, 5)
	if r.TrueCommon != nil {
		common := *r.TrueCommon
		either := r.trueSizes[0] + r.trueSizes[1] - common
		truths = []string{view.Count(r.trueSizes[0]), view.Count(r.trueSizes[1]), view.Count(either),
			view.Count(common), view.Real(float64(common) / float64(either))}
	}
	for i, n := range []shell.Number{r.A, r.B, r.Union, r.Intersection} {
		name := []string{"keys in " + p.Key(r.names[0]), "keys in " + p.Key(r.names[1]), "union", "intersection"}[i]
		table.Add(name, view.Count(uint64(math.Round(float64(n)))), truths[i])
	}
	table.Add("Jaccard index", view.Real(float64(r.Jaccard)), truths[4])
	p.Table(table)
}
