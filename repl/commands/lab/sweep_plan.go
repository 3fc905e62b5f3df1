package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/engine/hashing"
	"bloomlab/experiments"
	"bloomlab/repl/options"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
)

func readKinds(c *shell.Call) (kinds []*engine.Kind, err error) {
	if len(c.Args) == 0 {
		return nil, nil
	}
	if c.Filters.Find(c.Arg(0)) != nil && engine.FindKind(c.Arg(0)) == nil {
		return nil, shell.Try(fmt.Errorf("%s builds its own filters, so it takes kinds and not the filter %s", c.Name, c.Arg(0)),
			c.Command.Example(), "measure --in "+string(c.Args[0]))
	}
	for _, name := range c.Args[0].Items() {
		kind, err := options.FindKind(name.Text())
		if err != nil {
			return nil, err
		}
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds, nil
}

func readPlan(c *shell.Call) (*experiments.Plan, error) {
	kinds, kindsErr := readKinds(c)
	if kinds == nil {
		kinds = engine.Kinds[:1]
	}
	metric, metricErr := shell.ReadChoice("metric", cmp.Or(c.Setting("y"), "fpr"), metricNames()...)
	trials, trialsErr := shell.ReadNumber(options.TrialsSetting, c.Setting("trials"), experiments.AutoTrials)
	probes, probesErr := shell.ReadNumber(options.ProbesSetting, c.Setting("probes"), 0)
	precision, precisionErr := shell.ReadNumber(options.PrecisionSetting, c.Setting("precision"), experiments.DefaultPrecision)
	if err := cmp.Or(kindsErr, checkSystemSweep(c), metricErr, trialsErr, probesErr, precisionErr); err != nil {
		return nil, err
	}
	plan := &experiments.Plan{
		Kinds: kinds, Metric: experiments.FindMetric(metric), Pools: map[string]*experiments.Pool{},
		Trials: int(trials), Probes: uint64(probes), Precision: precision,
	}
	for _, s := range c.Settings {
		values, err := axisValues(s, kinds)
		if err != nil {
			return nil, err
		}
		if values != nil {
			plan.Axes = append(plan.Axes, experiments.Axis{Name: s.Name, Values: values})
		}
	}
	return plan, nil
}

// axisValues reads a setting that can be swept, and gives nil for any other.
func axisValues(s shell.GivenSetting, kinds []*engine.Kind) (values []experiments.Value, err error) {
	seen := map[experiments.Value]bool{}
	add := func(value experiments.Value) {
		if !seen[value] {
			values, seen[value] = append(values, value), true
		}
	}
	switch numeric, isNumeric := experiments.FindSetting(s.Name, kinds...); {
	case listsOfNames[s.Name] != nil:
		names, err := listsOfNames[s.Name](s.Value)
		for _, name := range names {
			add(experiments.Value{Name: name})
		}
		return values, err
	case s.Name == "keys":
		for _, item := range s.Value.Items() {
			add(experiments.Value{Name: string(item)})
		}
	case numeric.Words != "":
		words, err := options.ReadChoices(s.Name, s.Value, numeric.Choices())
		for _, word := range words {
			add(experiments.Value{Name: word})
		}
		return values, err
	case isNumeric:
		numbers, err := options.ReadValues(numeric, s.Value)
		if err != nil {
			return nil, err
		}
		for _, n := range numbers {
			if numeric.Whole && strings.ContainsAny(string(s.Value), "xX*×") {
				n = float64(int64(min(n, 2*engine.MaxM) + 0.5)) // a factor such as x1.5 leaves fractions
			}
			if err := shell.CheckNumber(numeric, n); err != nil {
				return nil, err
			}
			add(experiments.Value{Number: n})
		}
	}
	return values, nil
}

var listsOfNames = map[string]func(syntax.Word) ([]string, error){
	"hash": hashList, "like": options.ReadSystems, "as": options.ReadKeyForms,
}

func hashList(value syntax.Word) (names []string, err error) {
	for _, item := range value.Items() {
		name, err := options.FindHash(item)
		if err != nil {
			return nil, err
		}
		if hashing.IsListing(name) {
			return nil, shell.Try(errors.New("listed positions serve only their own keys, and this needs a hash for any key"),
				`hash="sum(key) + i*len(key)"`)
		}
		names = append(names, name)
	}
	return names, nil
}

// familyOf finds a hash that hashList has vetted.
func familyOf(name string) *hashing.Family {
	family, _ := hashing.Find(name)
	return family
}

// defaultKeys are integers if a textbook hash needs them.
func defaultKeys(hashes []string, otherwise syntax.Word) syntax.Word {
	if slices.ContainsFunc(hashes, func(name string) bool { return familyOf(name).NeedsNumbers() }) {
		return "numbers"
	}
	return otherwise
}

// addKeys reads the plan's sources, and gives them the names that pictures show.
func addKeys(c *shell.Call, plan *experiments.Plan, r *experiments.Resources) error {
	at := slices.IndexFunc(plan.Axes, func(a experiments.Axis) bool { return a.Name == "keys" })
	if at < 0 {
		hashes, _ := hashList(cmp.Or(c.Setting("hash"), syntax.Word(hashing.Default.Name))) // plan has vetted it
		at = len(plan.Axes)
		plan.Axes = append(plan.Axes, experiments.Axis{Name: "keys",
			Values: []experiments.Value{{Name: string(defaultKeys(hashes, "random"))}}})
	}
	for i, value := range plan.Axes[at].Values {
		pool, err := readPool(c, syntax.Word(value.Name), r)
		if err != nil {
			return err
		}
		if plan.Pools[pool.Name] != nil {
			pool.Name += fmt.Sprintf("#%d", i+1)
		}
		plan.Pools[pool.Name], plan.Axes[at].Values[i].Name = pool, pool.Name
	}
	return nil
}

// readPool reads a source, and takes its memory from the resources.
func readPool(c *shell.Call, word syntax.Word, r *experiments.Resources) (*experiments.Pool, error) {
	source, reading, err := options.Source(c, word)
	if err != nil {
		return nil, err
	}
	pool, err := experiments.NewPool(c.Ctx, options.PublicName(source), source, reading, r.Memory)
	if err != nil {
		return nil, options.SourceError(c, source, err)
	}
	if source.Builtin() == nil || source.Last != 0 {
		r.Memory -= min(r.Memory, pool.Bytes())
	}
	return pool, nil
}
