package filters

import (
	"math"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

var Estimate = &shell.Command{
	Name: "estimate", Near: []string{"cardinality", "size", "distinct"},
	Summary: "count the distinct keys, from the cells alone",
	About: "It works on every kind. It gives only a lower bound when every cell is set, or after a delete by force. " +
		"It gives only an upper bound when cells may have outlived their keys: in an intersection, or after " +
		"deletes that met stuck counters. A kind that forgets counts the keys that it still holds.",
	Examples: []string{"new words n=5000", "add @english:3000", "estimate"},
	Args:     []shell.Arg{optionalFilter},
	Run:      onNamed(func(_ *shell.Call, f *workspace.Filter) (shell.Result, error) { return estimateOf(f), nil }),
}

type estimated struct {
	Name       string       `json:"name"`
	Estimate   shell.Number `json:"estimate"` // the bound, where there is only that
	Low        float64      `json:"low"`
	High       shell.Number `json:"high"`
	LowerBound bool         `json:"lower_bound"`
	UpperBound bool         `json:"upper_bound"`
	Keys       *uint64      `json:"keys"`

	cleared bool // a delete by force may have cleared cells that keys need
	forgets bool // so it counts only the keys that are still held
	noted   bool // the filter was told its number of keys
}

func estimateOf(f *workspace.Filter) estimated {
	estimate := f.Estimate()
	low, high := estimate.Interval()
	e := estimated{Name: f.Name, Estimate: shell.Number(estimate.Keys), Low: low, High: shell.Number(high), Keys: f.TrueKeys(),
		cleared: engine.DistortionOf(f.Filter).Missing, forgets: f.Kind().Forgets,
		noted: engine.Can[engine.Finisher](f.Kind()) && estimate.Error == 0}
	switch {
	case estimate.AtLeast && estimate.AtMost:
		e.Estimate = experiments.Unknown
	case estimate.AtLeast:
		e.Estimate, e.LowerBound = shell.Number(low), true
	case estimate.AtMost:
		e.Estimate, e.UpperBound = shell.Number(high), true
	}
	return e
}

// claim says how many there are, as surely as the cells allow.
func (e estimated) claim(noun string) string {
	switch {
	case e.noted:
		return view.Plural(uint64(e.Estimate), noun)
	case !e.Estimate.Known():
		return "any number of " + noun + "s"
	case e.LowerBound:
		return "at least " + view.Plural(uint64(e.Low), noun)
	case e.UpperBound:
		return "at most " + view.Plural(uint64(math.Ceil(float64(e.High))), noun)
	}
	return "about " + view.Plural(uint64(math.Round(float64(e.Estimate))), noun)
}

func (e estimated) Text(p *view.Page) {
	leftOver := "an intersection or a stuck counter can leave cells set that no key needs"
	if e.forgets {
		leftOver = "a key that came again can be counted more than once"
	}
	tooFew := "every cell is set"
	if e.cleared {
		tooFew = "a delete by force can clear cells that keys need"
	}
	why, truth := "", ""
	switch {
	case e.noted:
		why = "exact, since it noted that when it was built"
	case !e.Estimate.Known():
		why = tooFew + ", and " + leftOver
	case e.LowerBound:
		why = tooFew + ", so there could be any number more"
	case e.UpperBound:
		why = leftOver + ", so there could be any number fewer"
	default:
		why = "95% interval " + p.Span(view.Count(uint64(e.Low)), view.Count(uint64(math.Ceil(float64(e.High)))))
	}
	if e.Keys != nil && e.forgets {
		truth = view.Count(*e.Keys) + " ever added"
	} else if e.Keys != nil {
		truth = "really " + view.Count(*e.Keys)
	}
	p.Prose(p.Facts(p.Paint(view.Strong, e.claim("distinct key"))+view.When(e.forgets, " still held"), why, truth))
}
