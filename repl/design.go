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
)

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
		option := asOption(s)
		if i := slices.Index(optionNames(options), s.Name); i >= 0 { // two kinds use the name
			options[i].Summary += "; " + option.Summary
		} else {
			options = append(options, option)
		}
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
	for _, kind := range engine.Kinds {
		if slices.Contains(kind.Near, strings.ToLower(name)) {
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

// unquotedFormulas is the error for a stray word that is part of a textbook hash.
func unquotedFormulas(c *call, word syntax.Word) error {
	_, _, isSetting := word.Setting()
	if hash := c.setting("hash"); hash == "" || hash.Quoted() || !hashing.IsTextbook(string(hash)) || isSetting {
		return nil
	}
	return try(errors.New("formulas with spaces need quotes around them all"), `hash="x mod 5, (2x+3) mod 5"`)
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
		own, has := kind.Setting(s.Name)
		if !has {
			return spec, &engine.SettingError{Kind: kind, Name: s.Name}
		}
		n, err := number(own, value, 0)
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
