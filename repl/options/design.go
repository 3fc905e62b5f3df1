// Package options reads the settings that several commands share: a filter's
// design, sources of keys and pictures.
package options

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/engine/hashing"
	"bloomlab/experiments"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
)

var KindArg = shell.Arg{Name: "KIND", Optional: true, Choices: KindChoices}

func kindNames() []string { return engine.KindNames(func(*engine.Kind) bool { return true }) }

func KindChoices(*shell.Session, string) []string { return kindNames() }

func HashNames() []string {
	return shell.Names(hashing.Families, func(f *hashing.Family) string { return f.Name })
}

var HashOption = shell.Option{
	Name: "hash", Value: "NAME", Summary: "murmur3, or another of help hashes",
	Choices: func(*shell.Session, string) []string { return HashNames() },
}

func AsOption(s engine.Setting) shell.Option {
	option := shell.Option{Name: s.Name, Value: "X", Summary: s.Summary}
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

func DesignOptions() (list []shell.Option) {
	for _, s := range engine.AllSettings() {
		option := AsOption(s)
		if i := slices.Index(shell.OptionNames(list), s.Name); i >= 0 { // two kinds use the name
			list[i].Summary += "; " + option.Summary
		} else {
			list = append(list, option)
		}
	}
	return append(list, HashOption)
}

func FindKind(name string) (*engine.Kind, error) {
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
	return nil, shell.Unknown("kind", name, kindNames())
}

func FindHash(value syntax.Word) (string, error) {
	name := syntax.Fold(value.Text())
	family, err := hashing.Find(name)
	switch {
	case err == nil:
		return family.Name, nil
	case hashing.IsTextbook(name):
		return "", shell.Try(fmt.Errorf("%w. Give just the formulas, with x for the key; / rounds down", err),
			`hash="x mod 5, (2x+3)/4"`, "help textbook")
	}
	return "", shell.Unknown("hash", name, HashNames())
}

// UnquotedFormulas is the error for a stray word that is part of a textbook hash.
func UnquotedFormulas(c *shell.Call, word syntax.Word) error {
	_, _, isSetting := word.Setting()
	if hash := c.Setting("hash"); hash == "" || hash.Quoted() || !hashing.IsTextbook(string(hash)) || isSetting {
		return nil
	}
	return shell.Try(errors.New("formulas with spaces need quotes around them all"), `hash="x mod 5, (2x+3) mod 5"`)
}

// ReadSpec reads the kind and the settings of a design.
func ReadSpec(c *shell.Call, kindName string) (spec engine.Spec, err error) {
	kind := engine.Kinds[0]
	if kindName != "" {
		if kind, err = FindKind(kindName); err != nil {
			return spec, err
		}
	}
	spec.Kind = kind.Name
	for _, s := range engine.AllSettings() {
		value := c.Setting(s.Name)
		if value == "" {
			continue
		}
		own, has := kind.Setting(s.Name)
		if !has {
			return spec, &engine.SettingError{Kind: kind, Name: s.Name}
		}
		n, err := shell.ReadNumber(own, value, 0)
		if err != nil {
			return spec, err
		}
		spec = spec.With(s.Name, n)
	}
	if value := c.Setting("hash"); value != "" {
		spec.Hash, err = FindHash(value)
	}
	return spec, err
}
