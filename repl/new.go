package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/engine/hashing"
	"bloomlab/experiments"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

var newCommand = &Command{
	Name: "new", Near: []string{"create", "make", "init"},
	Summary: "make a filter and select it",
	About: "Give any sufficient subset of n, fpr, m, k and bits. Given n and fpr, the size is the smallest " +
		"whose exact rate meets fpr. Until the filter is determined, n=100 and then fpr=1% are assumed. " +
		"A name that exists is replaced. help kinds lists the kinds.",
	Examples: []string{"new demo m=32 k=3", "new users n=1e6 fpr=0.1%", "new tally counting n=1000 width=8", `new sums m=11 hash="x, 3x+7"`},
	Args:     []Arg{{Name: "NAME"}, kindArg},
	Settings: func() []Option {
		return append(designOptions(), Option{Name: "truth", Value: "on|off", Choices: oneOf("on", "off"),
			Summary: "remember the real keys (default: up to a million)"})
	},
	run: runNew,
}

var kindArg = Arg{Name: "KIND", Optional: true, Choices: kindChoices}

func kindNames() []string { return engine.KindNames(func(*engine.Kind) bool { return true }) }

func kindChoices(*Session, string) []string { return kindNames() }

func hashNames() []string {
	return namesOf(hashing.Families, func(f *hashing.Family) string { return f.Name })
}

var hashOption = Option{
	Name: "hash", Value: "NAME", Summary: "murmur3, or another of help hashes",
	Choices: func(*Session, string) []string { return hashNames() },
}

func asOption(s engine.Setting) Option {
	option := Option{Name: s.Name, Value: "X", Summary: s.Summary}
	switch {
	case s.Whole:
		option.Value = "N"
	case s.Max == 1:
		option.Value = "RATE"
	}
	owners := engine.KindNames(func(k *engine.Kind) bool { return slices.Contains(k.Own, s) })
	if len(owners) > 0 {
		option.Summary = strings.Join(owners, ", ") + ": " + option.Summary
	}
	if s.Default != 0 {
		option.Summary += " (default " + engine.FormatNumber(s.Default) + ")"
	}
	return option
}

func designOptions() (options []Option) {
	for _, s := range engine.AllSettings() {
		options = append(options, asOption(s))
	}
	return append(options, hashOption)
}

func findKind(name string) (*engine.Kind, error) {
	name = syntax.Fold(name)
	if kind := engine.FindKind(name); kind != nil {
		return kind, nil
	}
	if _, err := syntax.Number(name); err == nil {
		return nil, fmt.Errorf("the number %s needs a name, as in n=%[1]s or m=%[1]s", name)
	}
	if _, isSetting := experiments.FindSetting(strings.ToLower(name)); isSetting {
		return nil, fmt.Errorf("%s is a setting, and needs = and a value, as in %[1]s=8", name)
	}
	for _, kind := range engine.Kinds { // such as hyperloglog or bloom
		if len(name) > 4 && strings.Contains(strings.ToLower(kind.Summary), strings.ToLower(name)) {
			return nil, fmt.Errorf("there is no kind %q; did you mean %s?", name, kind.Name)
		}
	}
	return nil, unknown("kind", name, kindNames())
}

func findHash(value syntax.Word) (string, error) {
	name := syntax.Fold(value.Text())
	family, err := hashing.Find(name)
	switch {
	case err == nil:
		return family.Name, nil
	case hashing.IsTextbook(name):
		return "", try(fmt.Errorf("%w. Give just the formulas, with x for the key; / rounds down", err), `hash="x mod 5, (2x+3)/4"`, "help textbook")
	}
	return "", unknown("hash", name, hashNames())
}

// spec reads the kind and the settings of a design.
func (c *call) spec(kindName string) (spec engine.Spec, err error) {
	kind := engine.Kinds[0]
	if kindName != "" {
		if kind, err = findKind(kindName); err != nil {
			return spec, err
		}
	}
	spec.Kind = kind.Name
	for _, s := range engine.AllSettings() {
		value := c.setting(s.Name)
		if value == "" {
			continue
		}
		if !kind.Takes(s.Name) {
			return spec, kind.Lacks(s.Name)
		}
		n, err := number(s, value, 0)
		if err != nil {
			return spec, err
		}
		spec = spec.With(s.Name, n)
	}
	if value := c.setting("hash"); value != "" {
		spec.Hash, err = findHash(value)
	}
	return spec, err
}

func checkName(name string) error {
	const longest = 100
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a filter needs a name, such as demo")
	case len(name) > longest:
		return fmt.Errorf("a filter's name has at most %d bytes", longest)
	case name != view.Safe(name) || strings.HasPrefix(name, "@") || strings.ContainsAny(name, `"`):
		return fmt.Errorf("%q will not do as a filter's name: it cannot start with @, or hold quotes or control characters", name)
	}
	return nil
}

func runNew(c *call) (Result, error) {
	name, kindName := c.arg(0), c.arg(1)
	if err := checkName(name); err != nil {
		return nil, err
	}
	if engine.FindKind(name) != nil && kindName == "" {
		kindName = name // nobody wants a classic filter called counting
	} else if engine.FindKind(name) != nil && engine.FindKind(kindName) == nil {
		return nil, try(errors.New("the name comes first, then the kind"), "new "+quoteName(kindName)+" "+name)
	}
	spec, err := c.spec(kindName)
	if err != nil {
		return nil, err
	}
	truth, err := choice("truth setting", c.setting("truth"), "on", "off")
	if err != nil {
		return nil, err
	}
	design, err := engine.Solve(spec)
	if err != nil {
		return nil, err
	}
	if truth == "off" && design.Of().KeepsKeys {
		return nil, fmt.Errorf("%s is its own ground truth: leave truth=off out", design.Of().Noun())
	}
	if err := c.filters.AdmitInstead(name, design.BytesAt(0)); err != nil {
		return nil, overBudget(err)
	}
	if err := design.Buildable(); err != nil {
		return nil, err
	}
	f := workspace.Empty(name, design, map[string]workspace.Policy{"on": workspace.TruthOn, "off": workspace.TruthOff}[truth])
	result := c.put(f, emptyStats(f))
	result.notes = append(result.notes, design.Notes...)
	if f.Truth() == nil && truth == "" {
		result.notes = append(result.notes, "it keeps no ground truth, being sized for over a million keys; add truth=on to keep it")
	}
	return result, nil
}

// made is the result of a command that makes a filter.
type made struct {
	stats
	notes []string
}

func (c *call) put(f *workspace.Filter, s stats) made {
	result := made{stats: s}
	if c.filters.Put(f) {
		result.notes = append(result.notes, "it replaces the earlier "+f.Name)
	}
	return result
}

func (m made) Text(p *view.Page) {
	p.Indented("", 2, view.Safe(m.heading))
	sized := ""
	if d := m.design; d.N != 0 && m.atN > 0 {
		sized = fmt.Sprintf("sized for %s at a rate of %s", view.Plural(d.N, "key"), view.Rate(m.atN))
	}
	if m.design.Of().Theory.Bound != nil {
		sized = fmt.Sprintf("grows after %s, and stays under %s", view.Plural(m.design.N, "key"), view.Target(m.design.FPR))
	}
	if m.CellsSet != nil && *m.CellsSet > 0 {
		sized = p.Facts(view.Rate(float64(m.Fill))+" in use", m.keysLine())
	} else if m.design.Of().KeepsKeys && *m.Keys > 0 {
		sized = m.keysLine()
	}
	if sized != "" || m.Bytes >= 1000 {
		p.Hanging("  ", p.Facts(sized, view.Bytes(m.Bytes)))
	}
	for _, note := range m.notes {
		p.Hanging("  ", view.Safe(note))
	}
}

// describe says what a filter is, in one line.
func describe(f *workspace.Filter) string {
	d := f.Design()
	parts := []string{d.Kind + " filter"}
	if cells := engine.CellCount(f); cells > 0 {
		part := view.Plural(cells, d.Of().Cell)
		arrays := f.Arrays()
		if first := arrays[0]; first.Width() > 1 {
			part += fmt.Sprintf(" of %d bits", first.Width())
		}
		if first := arrays[0]; first.Group > 0 {
			part += " in " + view.Plural(cells/first.Group, first.GroupName)
		}
		if arrays[0].Label != "" {
			part += " in " + view.Plural(uint64(len(arrays)), "stage")
		}
		parts = append(parts, part)
	}
	if d.Of().Takes("k") {
		parts = append(parts, view.Plural(uint64(d.K), "hash"))
	}
	hash := d.Hash
	if d.Seed != 0 {
		hash += fmt.Sprintf(", seed %d", d.Seed)
	}
	return fmt.Sprintf("%s: %s (%s)", f.Name, strings.Join(parts, ", "), hash)
}
