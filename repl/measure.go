package repl

import (
	"fmt"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
	"bloomlab/wordlists"
)

var probesSetting = engine.Setting{Name: "probes", Summary: "absent keys to try", Min: 1, Max: experiments.MaxKeys, Whole: true}

var measureCommand = &Command{
	Name: "measure", Near: []string{"fpr", "rate", "probe"},
	Summary: "count a filter's real false positives",
	About: "It asks the filter about keys that were never added: a million, unless probes= or the source's " +
		"range says otherwise. By default they are keys that no source yields. From a SOURCE, members and repeats are skipped.",
	Examples: []string{"new words n=1000 fpr=1%", "add @english:1000", "measure", "measure @english"},
	Args:     []Arg{{Name: "SOURCE", Optional: true, Choices: atSources}},
	Settings: func() []Option { return []Option{asOption(probesSetting)} },
	Flags:    append([]Option{{Name: "assume-absent", Summary: "without ground truth, trust that no key of SOURCE was added"}, inFlag}, sourceFlags...),
	run:      func(c *call) (Result, error) { return c.eachTarget(measure) },
}

type measured struct {
	Name string `json:"name"`
	experiments.Measurement
	Predicted Number `json:"predicted"`
}

func measure(c *call, f *workspace.Filter) (Result, error) {
	const usual = 1e6
	checker, err := need[engine.Checker](f, "test membership")
	if err != nil {
		return nil, err
	}
	probes, err := number(probesSetting, c.setting("probes"), usual)
	if err != nil {
		return nil, err
	}
	resources, stop := c.resources()
	defer stop()
	result := measured{Name: f.Name, Predicted: Number(checker.Predicted())}
	if len(c.args) == 0 {
		result.Measurement, err = experiments.Measure(c.ctx, checker, f.Truth(), uint64(probes), resources)
		return result, err
	}

	if c.filters.Find(c.arg(0)) != nil {
		return nil, try(fmt.Errorf("%s is a filter, and measure takes a source of keys", c.arg(0)), "measure --in "+string(c.args[0]))
	}
	if f.Truth() == nil && !c.has("assume-absent") {
		return nil, try(fmt.Errorf("%s has no ground truth, so members among those keys would count as false positives", f.Name),
			"measure", "measure "+string(c.args[0])+" --assume-absent")
	}
	source, options, err := c.source(c.args[0])
	if err != nil {
		return nil, err
	}
	if source.Last != 0 && c.setting("probes") == "" {
		probes = float64(source.Last - source.First + 1)
	} else if b := source.Builtin(); b != nil && source.Last == 0 && b.Sequence(c.seed).Len() == wordlists.Endless {
		source.First, source.Last = 1, engine.MaxN
	}
	result.Measurement, err = experiments.MeasureOn(c.ctx, checker, f.Truth(), source, options, uint64(probes), resources)
	if err != nil {
		return nil, c.sourceError(source, err)
	}
	if result.Probes == 0 {
		return nil, try(fmt.Errorf("%s has no key that is not a member, so there is nothing to probe with", c.args[0]), "measure")
	}
	return result, nil
}

func (m measured) Text(p *view.Page) {
	p.Prose(fmt.Sprintf("%s in %s: %s", view.Plural(m.Hits, "false positive"), view.Plural(m.Probes, "probe"),
		p.Paint(view.Strong, view.Rate(float64(m.Measured)))))
	p.Hanging("  ", p.Facts("95% interval "+p.Interval(view.Digits{Rate: true, Count: 3}, float64(m.Low), float64(m.High)),
		"its fill predicts "+view.Rate(float64(m.Predicted))))
	if m.Contradicts(float64(m.Predicted)) {
		p.Hanging("  ", p.Paint(view.Notable, "that gap is not chance:")+" the hash does not behave as random on these keys, or some are members")
	}
	if m.Skipped > 0 {
		p.Hanging("  ", "members and repeats skipped: "+view.Count(m.Skipped))
	}
	if m.Hits > 0 {
		p.Indented("  ", 4, "for example: "+p.Keys(m.Examples, uint64(len(m.Examples)), sampleSize))
		p.Hanging("  ", fmt.Sprintf("1 in %s lookups of an absent key would reach the disk", view.Real(1/float64(m.Measured))))
	} else if m.High < 1 {
		p.Hanging("  ", fmt.Sprintf("fewer than 1 in %s lookups of an absent key would reach the disk", view.Real(1/float64(m.High))))
	}
}
