package repl

import (
	"fmt"
	"math"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// twoSets is an example that makes two overlapping filters, and then does something.
func twoSets(then string) []string {
	return []string{"new a n=1000", "add @english:600", "new b n=1000", "add @english:401..1000", then}
}

var combineArgs = []Arg{{Name: "NEW"}, {Name: "A", Choices: filterNames}, {Name: "B", Repeats: true, Choices: filterNames}}

var unionCommand = &Command{
	Name: "union", Near: []string{"merge", "or", "combine"},
	Summary: "merge filters into a new one",
	About: "Bits are ORed, counters added, and registers take the maximum. The result is, cell for cell, " +
		"the filter that all the keys would have built. The filters must agree in kind, size, hash and seed.",
	Examples: twoSets("union both a b"),
	Args:     combineArgs,
	run: func(c *call) (Result, error) {
		return combine(c, "be merged", engine.Merger.Union)
	},
}

var intersectCommand = &Command{
	Name: "intersect", Near: []string{"and", "intersection"},
	Summary: "keep what filters share, in a new one",
	About: "Bits are ANDed, and counters take the minimum. The result holds every common key, " +
		"but has more false positives than a filter built from those keys alone.",
	Examples: twoSets("intersect common a b"),
	Args:     combineArgs,
	run: func(c *call) (Result, error) {
		return combine(c, "be intersected", engine.Intersecter.Intersect)
	},
}

// alike returns the filters that the arguments name from some place on, if
// they all have one design.
func (c *call) alike(from int) ([]*workspace.Filter, error) {
	var filters []*workspace.Filter
	for i := from; i < len(c.args); i++ {
		if err := checkName(c.arg(i)); err != nil {
			return nil, err
		}
		f, err := c.named(c.arg(i))
		if err != nil {
			return nil, err
		}
		filters = append(filters, f)
		if err := filters[0].Design().Matches(f.Design()); err != nil {
			return nil, fmt.Errorf("%s needs filters of one design, and %s and %s are not: %w", c.name, filters[0].Name, f.Name, err)
		}
	}
	return filters, nil
}

func combine[Ability engine.Filter](c *call, action string, op func(Ability, engine.Filter) error) (Result, error) {
	inputs, err := c.alike(1)
	if err != nil {
		return nil, err
	}
	if _, err := need[Ability](inputs[0], action); err != nil {
		return nil, err
	}
	result, err := c.copyOf(inputs[0], c.arg(0))
	if err != nil {
		return nil, err
	}
	hadTruth := true
	for _, other := range inputs[1:] {
		hadTruth = hadTruth && other.Truth() != nil && inputs[0].Truth() != nil
		if err := c.ctx.Err(); err != nil {
			return nil, err
		}
		err := result.Combine(other, c.filters.Free(), func(into, from engine.Filter) error { return op(into.(Ability), from) })
		if err != nil {
			return nil, fmt.Errorf("%w: start with a higher --max-memory", err)
		}
	}
	made := c.put(result, statsOf(result))
	c.warnOfGrowth(result, hadTruth)
	return made, nil
}

var compareCommand = &Command{
	Name: "compare", Near: []string{"diff", "jaccard"},
	Summary: "how two filters differ, and how much they overlap",
	About: "The sizes come from the cells alone. The intersection is |A| + |B| - |A or B|, " +
		"since the estimate of A AND B runs high.",
	Examples: twoSets("compare a b"),
	Args:     []Arg{{Name: "A", Choices: filterNames}, {Name: "B", Choices: filterNames}},
	run:      runCompare,
}

type comparison struct {
	Differing    uint64  `json:"differing"`
	A            Number  `json:"a"`
	B            Number  `json:"b"`
	Union        Number  `json:"union"`
	Intersection Number  `json:"intersection"`
	Jaccard      Number  `json:"jaccard"`
	TrueCommon   *uint64 `json:"true_intersection"`

	names     [2]string
	trueSizes [2]uint64
	cells     string
}

func runCompare(c *call) (Result, error) {
	filters, err := c.alike(0)
	if err != nil {
		return nil, err
	}
	a, b := filters[0], filters[1]
	if _, err := need[engine.Merger](a, "be compared"); err != nil {
		return nil, err
	}
	if err := c.filters.Admit(a.Bytes()); err != nil {
		return nil, overBudget(err)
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
		r.cells = view.Plural(array.Len(), a.Design().Of().Cell)
	}
	if a.Truth() != nil && b.Truth() != nil {
		r.TrueCommon, r.trueSizes = new(uint64), [2]uint64{a.Truth().Len(), b.Truth().Len()}
		for members := range a.Truth().Members() {
			*r.TrueCommon += uint64(len(b.Truth().Check(members)))
		}
	}
	if a.Design().Of().KeepsKeys {
		r.Differing, r.cells = uint64(r.Union-r.Intersection), view.Plural(uint64(r.Union), "key")
	}
	return r, nil
}

// size is unknown once every cell is set.
func size(f engine.Filter) Number {
	if estimate := f.Estimate(); !estimate.AtLeast {
		return Number(estimate.Keys)
	}
	return experiments.Unknown
}

func (r comparison) Text(p *view.Page) {
	if r.Differing == 0 {
		p.Prose(fmt.Sprintf("%s and %s are %s in all %s", p.Key(r.names[0]), p.Key(r.names[1]), p.Paint(view.Good, "identical"), r.cells))
	} else {
		p.Prose(fmt.Sprintf("%s and %s differ in %s of %s", p.Key(r.names[0]), p.Key(r.names[1]), view.Count(r.Differing), r.cells))
	}
	if !r.Union.Known() {
		p.Prose("together they set every cell, so their sizes cannot be estimated")
		return
	}
	table := view.Table{Header: []string{"", "estimated", when(r.TrueCommon != nil, "really")}, Align: "lrr", Indent: 2}
	truths := make([]string, 5)
	if r.TrueCommon != nil {
		common := *r.TrueCommon
		either := r.trueSizes[0] + r.trueSizes[1] - common
		truths = []string{view.Count(r.trueSizes[0]), view.Count(r.trueSizes[1]), view.Count(either), view.Count(common), view.Real(float64(common) / float64(either))}
	}
	for i, n := range []Number{r.A, r.B, r.Union, r.Intersection} {
		name := []string{"keys in " + p.Key(r.names[0]), "keys in " + p.Key(r.names[1]), "union", "intersection"}[i]
		table.Add(name, view.Count(uint64(math.Round(float64(n)))), truths[i])
	}
	table.Add("Jaccard index", view.Real(float64(r.Jaccard)), truths[4])
	p.Table(table)
}
