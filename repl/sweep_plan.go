package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/engine/hashing"
	"bloomlab/experiments"
	"bloomlab/repl/syntax"
)

func (c *call) kinds() (kinds []*engine.Kind, err error) {
	if len(c.args) == 0 {
		return nil, nil
	}
	if c.filters.Find(c.arg(0)) != nil && engine.FindKind(c.arg(0)) == nil {
		return nil, try(fmt.Errorf("%s builds its own filters, so it takes kinds and not the filter %s", c.name, c.arg(0)),
			c.command.example(), "measure --in "+string(c.args[0]))
	}
	for _, name := range c.args[0].Items() {
		kind, err := findKind(name.Text())
		if err != nil {
			return nil, err
		}
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds, nil
}

func (c *call) plan() (*experiments.Plan, error) {
	kinds, kindsErr := c.kinds()
	if kinds == nil {
		kinds = engine.Kinds[:1]
	}
	metric, metricErr := choice("metric", cmp.Or(c.setting("y"), "fpr"), metricNames()...)
	trials, trialsErr := number(trialsSetting, c.setting("trials"), experiments.AutoTrials)
	probes, probesErr := number(probesSetting, c.setting("probes"), 0)
	precision, precisionErr := number(precisionSetting, c.setting("precision"), experiments.DefaultPrecision)
	if err := cmp.Or(kindsErr, metricErr, trialsErr, probesErr, precisionErr); err != nil {
		return nil, err
	}
	plan := &experiments.Plan{
		Kinds: kinds, Metric: experiments.FindMetric(metric), Pools: map[string]*experiments.Pool{},
		Trials: int(trials), Probes: uint64(probes), Precision: precision,
	}
	for _, s := range c.settings {
		values, err := axisValues(s, kinds)
		if err != nil {
			return nil, err
		}
		if values != nil {
			plan.Axes = append(plan.Axes, experiments.Axis{Name: s.name, Values: values})
		}
	}
	return plan, nil
}

// axisValues reads a setting that can be swept, and gives nil for any other.
func axisValues(s setting, kinds []*engine.Kind) (values []experiments.Value, err error) {
	seen := map[experiments.Value]bool{}
	add := func(value experiments.Value) {
		if !seen[value] {
			values, seen[value] = append(values, value), true
		}
	}
	switch numeric, isNumeric := experiments.FindSetting(s.name, kinds...); {
	case s.name == "hash":
		names, err := hashList(s.value)
		for _, name := range names {
			add(experiments.Value{Name: name})
		}
		return values, err
	case s.name == "keys":
		for _, item := range s.value.Items() {
			add(experiments.Value{Name: string(item)})
		}
	case isNumeric:
		numbers, err := syntax.Numbers(s.value.Text(), experiments.MaxPoints)
		if err != nil {
			return nil, fmt.Errorf("in %s=: %w", s.name, err)
		}
		for _, n := range numbers {
			if numeric.Whole && strings.ContainsAny(string(s.value), "xX*×") {
				n = float64(int64(min(n, 2*engine.MaxM) + 0.5)) // a factor such as x1.5 leaves fractions
			}
			if err := checked(numeric, n); err != nil {
				return nil, err
			}
			add(experiments.Value{Number: n})
		}
	}
	return values, nil
}

func hashList(value syntax.Word) (names []string, err error) {
	for _, item := range value.Items() {
		name, err := findHash(item)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

// defaultKeys are integers if a textbook hash needs them.
func defaultKeys(hashes []string, otherwise syntax.Word) syntax.Word {
	if slices.ContainsFunc(hashes, hashing.IsTextbook) {
		return "numbers"
	}
	return otherwise
}

// addKeys reads the plan's sources, and gives them the names that pictures show.
func (c *call) addKeys(plan *experiments.Plan, r *experiments.Resources) error {
	at := slices.IndexFunc(plan.Axes, func(a experiments.Axis) bool { return a.Name == "keys" })
	if at < 0 {
		hashes, _ := hashList(cmp.Or(c.setting("hash"), syntax.Word(hashing.Default.Name))) // plan has vetted it
		at = len(plan.Axes)
		plan.Axes = append(plan.Axes, experiments.Axis{Name: "keys", Values: []experiments.Value{{Name: string(defaultKeys(hashes, "random"))}}})
	}
	for i, value := range plan.Axes[at].Values {
		pool, err := c.pool(syntax.Word(value.Name), r)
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

// pool reads a source, and takes its memory from the resources.
func (c *call) pool(word syntax.Word, r *experiments.Resources) (*experiments.Pool, error) {
	source, options, err := c.source(word)
	if err != nil {
		return nil, err
	}
	pool, err := experiments.NewPool(c.ctx, publicName(source), source, options, r.Memory)
	if err != nil {
		return nil, c.sourceError(source, err)
	}
	if source.Builtin() == nil || source.Last != 0 {
		r.Memory -= min(r.Memory, pool.Bytes())
	}
	return pool, nil
}
