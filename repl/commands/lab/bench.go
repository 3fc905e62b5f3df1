package lab

import (
	"cmp"
	"errors"
	"slices"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/options"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
)

var Bench = &shell.Command{
	Name: "bench", Measures: true, Near: []string{"benchmark", "time", "choose"},
	Summary: "which kind suits your keys? Size, rate and speed",
	About: "It counts the keys, builds each kind for them at the target rate, and times adds, lookups of members " +
		"and lookups of absent keys. " +
		"A cuckoo filter gets each key once, since repeats would fill it, and a window is sized to hold the whole source. " +
		"Times are nanoseconds a key, in batches, hashing included.",
	Examples: []string{"bench classic,blocked,cuckoo keys=english fpr=0.1%"},
	Args:     []shell.Arg{kindsArg},
	Settings: func() []shell.Option {
		return []shell.Option{
			{Name: "keys", Value: "SOURCE", Summary: "your keys, such as keys=users.csv[email]", Choices: options.SourceChoices},
			{Name: "fpr", Aliases: []string{"p"}, Value: "RATE", Summary: "target false-positive rate (default 1%)"},
			options.LikeOption, options.AsKeysOption,
		}
	},
	Flags: options.SourceFlags,
	Run:   runBench,
}

type benched struct{ *experiments.Bench }

func runBench(c *shell.Call) (shell.Result, error) {
	fprSetting, _ := experiments.FindSetting("fpr")
	fpr, fprErr := shell.ReadNumber(fprSetting, c.Setting("fpr"), engine.DefaultFPR)
	kinds, kindsErr := readKinds(c)
	if c.Setting("keys") == "" {
		return nil, shell.Try(errors.New("bench needs keys=, the keys to try the kinds on"),
			"bench keys=english", "bench keys=users.csv[email]")
	}
	source, reading, sourceErr := options.Source(c, c.Setting("keys"))
	systems, systemsErr := benchSystems(c, fpr)
	if err := cmp.Or(fprErr, kindsErr, sourceErr, systemsErr); err != nil {
		return nil, err
	}
	if kinds == nil && systems == nil {
		kinds = slices.DeleteFunc(slices.Clone(engine.Kinds), func(k *engine.Kind) bool { return !engine.Can[engine.Checker](k) })
	}
	resources, stop := options.Resources(c)
	defer stop()
	bench, err := experiments.RunBench(c.Ctx, append(experiments.SpecsAt(kinds, fpr), systems...), source, reading, fpr, resources)
	if bench == nil {
		return nil, options.SourceError(c, source, err)
	}
	return benched{bench}, err
}

func (b benched) Text(p *view.Page) {
	p.Prose(p.Facts(view.Plural(b.Keys, "key"), view.When(b.Distinct < b.Keys, "about "+view.Count(b.Distinct)+" distinct"),
		"target "+view.Target(b.FPR), "times in ns a key"))
	table := view.Table{Header: []string{"kind", "memory", "bits a key", "measured", "add", "hit", "miss", "deletes"}, Align: "lrrrrrr"}
	for _, row := range b.Rows {
		if row.Problem != "" {
			continue
		}
		deletes := cmp.Or(view.When(row.Deletes, "yes"), "no")
		table.Add(cmp.Or(row.Like, row.Kind), view.Bytes(row.Bytes), view.Real(8*float64(row.Bytes)/float64(b.Distinct)),
			view.Rate(float64(row.Measured)),
			view.Real(float64(row.Add)), view.Real(float64(row.Hit)), view.Real(float64(row.Miss)), deletes)
	}
	p.Table(table)
	for _, row := range b.Rows {
		if row.Problem != "" {
			p.Indented(cmp.Or(row.Like, row.Kind)+": ", 2, view.Safe(row.Problem))
		}
	}
}
