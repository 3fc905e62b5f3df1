package repl

import (
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/report"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

var (
	trialsSetting    = engine.Setting{Name: "trials", Summary: "filters built per point; 0 gives theory alone", Max: experiments.MaxTrials, Whole: true}
	precisionSetting = engine.Setting{Name: "precision", Summary: "half-width of an interval over its value (default 2%)", Min: 1e-4, Max: 1, Rate: true}
	keysOption       = Option{Name: "keys", Value: "SOURCE", Summary: "where the keys come from (default random)", Choices: sources}
)

var sweepCommand = &Command{
	Name: "sweep", Near: []string{"experiment", "graph", "chart", "simulate"},
	Summary: "measure real filters over a range, against theory",
	About: "It builds filters, adds keys, probes them with other keys, and plots what it counted. " +
		"Values are written 1..12, 2..20:2, 1e3..1e6:x10 or 4,8,16. The first setting with several values " +
		"is the x axis; further ones, and several kinds, make series. Unless told otherwise n is 10,000, " +
		"there are 10 cells a key, and k is the best for each point. Ctrl-C keeps what is finished.",
	Examples: []string{
		"sweep k=1..12 bits=6,10 out=fpr.png", "sweep classic,blocked bits=4..16:2 out=none",
		"sweep hash=murmur3,fnv1a,sum keys=english n=1000 out=hashes.svg,hashes.csv",
	},
	Args: []Arg{kindsArg},
	Settings: func() []Option {
		options := designOptions()
		for _, s := range slices.Concat(experiments.Treatments, []engine.Setting{trialsSetting, probesSetting, precisionSetting}) {
			options = append(options, asOption(s))
		}
		return slices.Concat(options, []Option{
			keysOption,
			{Name: "y", Value: "METRIC", Summary: "what is measured: fpr, or another of help metrics", Choices: oneOf(metricNames()...)},
			{Name: "out", Value: "FILE,...", Summary: ".png, .svg, .csv, .json, .md or none (default sweep-N.png)", Choices: paths},
		}, pictureOptions)
	},
	Flags: append([]Option{forceFlag}, sourceFlags...),
	Stray: unquotedFormulas,
	run:   runSweep,
}

var kindsArg = Arg{Name: "KIND,...", Optional: true, Choices: kindChoices}

func metricNames() []string {
	return namesOf(experiments.Metrics, func(m *experiments.Metric) string { return m.Name })
}

func runSweep(c *call) (Result, error) {
	plan, err := c.plan()
	if err != nil {
		return nil, err
	}
	picture, err := c.picture(report.Picture{})
	if err != nil {
		return nil, err
	}
	files, err := c.outFiles()
	if err != nil {
		return nil, err
	}
	resources, stop := c.resources()
	if err = c.addKeys(plan, &resources); err != nil {
		stop()
		return nil, err
	}
	stopForecast := forecast(resources.Meter.Share, c.announceLong)
	sweep, err := plan.Run(c.ctx, resources)
	stopForecast()
	stop()
	if sweep == nil || len(sweep.Points) == 0 {
		return nil, err
	}
	sweep.Line = c.sweepLine(plan)
	result := &swept{Report: report.Report{Sweep: sweep, Picture: picture}, Files: []string{}, chart: c.redraw}
	c.Keep(result)
	if err == nil {
		result.Files, err = c.writeReport(result.Report, files)
	}
	return result, err
}

// sweepLine is the command without what only concerns files and drawing.
func (c *call) sweepLine(plan *experiments.Plan) string {
	words := []string{c.name}
	if len(c.args) > 0 {
		words = append(words, string(c.args[0]))
	}
	for _, s := range c.settings {
		value := string(s.value)
		if _, drawing := findOption(pictureOptions, s.name); drawing || s.name == "out" {
			continue
		}
		for _, axis := range plan.Axes {
			if s.name == "keys" && axis.Name == s.name {
				value = strings.Join(namesOf(axis.Values, experiments.Value.String), ",")
			}
		}
		words = append(words, s.name+"="+value)
	}
	for _, flag := range sourceFlags {
		if c.has(flag.Name) {
			words = append(words, "--"+flag.Name+view.When(flag.Value != "", " "+string(c.flags[flag.Name])))
		}
	}
	return strings.Join(words, " ")
}

// outFiles returns the files that a sweep is to write, having seen that it can.
func (c *call) outFiles() ([]string, error) {
	out := c.setting("out")
	if strings.EqualFold(string(out), "none") {
		return nil, nil
	}
	for n := 1; out == ""; n++ {
		name := fmt.Sprintf("sweep-%d.png", n)
		if !exists(name) {
			out = syntax.Word(name)
		}
	}
	files, err := c.reportFiles(out)
	if err != nil && c.setting("out") == "" {
		err = try(err, "add out=none, or out= with a path that can be written")
	}
	return files, err
}
