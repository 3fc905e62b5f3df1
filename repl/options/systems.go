package options

import (
	"cmp"
	"fmt"

	"bloomlab/engine"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

// SystemNames lists what like= can be.
func SystemNames() []string {
	return shell.Names(engine.Systems, func(s *engine.System) string { return s.Name })
}

// The settings that make a filter a real system's.
var (
	LikeOption = shell.Option{Name: "like", Value: "SYSTEM", Summary: "size and hash as guava does, or another of help systems",
		Choices: shell.OneOf(SystemNames()...)}
	AsKeysOption = shell.Option{Name: "as", Value: "FORM", Summary: "with like=, what keys are: text (default), int32, int64 or hex",
		Choices: shell.OneOf(engine.KeyForms...)}
)

// DesignOrSystemOptions are the settings of a command that starts a design from nothing.
func DesignOrSystemOptions() []shell.Option { return append(DesignOptions(), LikeOption, AsKeysOption) }

// ReadSystem reads like= and as=. Each is "" if it was left out.
func ReadSystem(c *shell.Call) (like, as string, err error) {
	like, likeErr := shell.ReadChoice("system", c.Setting("like"), SystemNames()...)
	as, asErr := shell.ReadChoice("form of key", c.Setting("as"), engine.KeyForms...)
	return like, as, cmp.Or(likeErr, asErr)
}

// ReadChoices reads a list of words, and leaves out repeats.
func ReadChoices(what string, value syntax.Word, choices []string) (chosen []string, err error) {
	if value == "" {
		return nil, nil
	}
	for _, item := range value.Items() {
		name, err := shell.ReadChoice(what, cmp.Or(item, `""`), choices...)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, name)
	}
	return view.Distinct(chosen), nil
}

// kindFor is the kind that was named, or that follows from a system, or else the default.
func kindFor(name, like string) (*engine.Kind, error) {
	system := engine.FindSystem(like)
	if name == "" && system != nil {
		name = system.Kind
	}
	kind, err := FindKind(cmp.Or(name, engine.Kinds[0].Name))
	if err == nil && system != nil && kind.Name != system.Kind {
		return nil, fmt.Errorf("the kind follows from like=%s, and is %s: leave %s out", like, system.Kind, kind.Name)
	}
	return kind, err
}

// Likeness is the settings that make a design a system's, or "".
func Likeness(d *engine.Design) string {
	if d.System() == nil {
		return ""
	}
	return "like=" + d.Like + " as=" + d.As
}
