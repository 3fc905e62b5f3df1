package options

import (
	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/shell"
)

var ProbesSetting = engine.Setting{Name: "probes", Summary: "absent keys to try", Min: 1, Max: experiments.MaxKeys, Whole: true}

// Resources are what an experiment may use. Its progress shows until stop is called.
func Resources(c *shell.Call) (r experiments.Resources, stop func()) {
	r = experiments.Resources{Seed: c.Seed, Threads: c.Options.Threads, Memory: c.Filters.Free(), Meter: new(experiments.Meter)}
	return r, c.Watch(r.Meter.Share)
}

var (
	TrialsSetting = engine.Setting{Name: "trials", Summary: "filters built per point; 0 gives theory alone",
		Max: experiments.MaxTrials, Whole: true}
	PrecisionSetting = engine.Setting{Name: "precision", Summary: "half-width of an interval over its value (default 2%)",
		Min: 1e-4, Max: 1, Rate: true}
	KeysOption = shell.Option{Name: "keys", Value: "SOURCE", Summary: "where the keys come from (default random)",
		Choices: SourceChoices}
)
