package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/repl/syntax"
	"bloomlab/repl/workspace"
)

// A call is one command being run, with its words sorted out.
type call struct {
	*Session
	ctx     context.Context
	name    string
	command *Command

	raw      string
	args     []syntax.Word
	settings []setting // in the order given
	flags    map[string]syntax.Word

	warnings []string
	// They start as the command's, which may change them for this call.
	keepsLast, unrecorded bool
}

type setting struct {
	name  string
	value syntax.Word
}

func (c *call) warn(text string) { c.warnings = append(c.warnings, text) }

// WarnOnce is warn, unless the session has had a warning on that topic.
func (c *call) WarnOnce(topic, text string) {
	if !slices.Contains(c.warned, topic) {
		c.warned = append(c.warned, topic)
		c.warn(text)
	}
}

// Keep holds a result for later commands, which get it from Kept.
func (c *call) Keep(result Result) {
	if c.kept == nil {
		c.kept = map[*Command]Result{}
	}
	c.kept[c.command] = result
}

// Kept returns what a command last gave to Keep, or nil.
func (s *Session) Kept(by *Command) Result { return s.kept[by] }

func (c *call) run(rest string) (Result, error) {
	c.command = c.table.Find(c.name)
	if c.command == nil {
		return nil, c.unknownCommand(rest)
	}
	c.name, c.keepsLast, c.unrecorded = c.command.Name, c.command.KeepsLast, c.command.Unrecorded
	if err := c.unpack(rest); errors.Is(err, errWantsHelp) {
		c.args = []syntax.Word{syntax.Word(c.name)}
		return c.table.Help.run(c)
	} else if err != nil {
		return nil, err
	}
	return c.command.run(c)
}

var errWantsHelp = errors.New("--help")

// Implied returns the line that a lone word probably stands for, or "".
func (s *Session) Implied(word string) string {
	for _, command := range s.table.All() {
		if command.Implied && slices.Contains(command.Args[0].Choices(s, ""), word) {
			return command.Name + " " + word
		}
	}
	return ""
}

func (c *call) unknownCommand(rest string) error {
	if c.name == "" {
		return errors.New("! needs a command after it, one that must fail")
	}
	guess, implied := Nearest(c.name, c.table.names()), c.Implied(c.name)
	for _, command := range c.table.All() {
		if slices.Contains(command.Near, c.name) {
			guess = command.Name
		}
	}
	err := fmt.Errorf("there is no command %.60q", c.name)
	switch {
	case implied != "" && (rest == "" || guess == ""):
		return try(err, implied)
	case strings.HasSuffix(c.name, ">") && rest != "":
		return try(fmt.Errorf("%s is a prompt, and not part of the command", c.name), strings.TrimSpace(rest))
	case guess == "":
		return try(err, c.table.Help.Name)
	}
	return try(fmt.Errorf("%w; did you mean %s?", err, guess), fmt.Sprintf("%.200s", guess+rest))
}

// arg returns an argument's text, or "" if it was left out.
func (c *call) arg(i int) string {
	if i >= len(c.args) {
		return ""
	}
	return c.args[i].Text()
}

// setting returns a setting's value, or "".
func (c *call) setting(name string) syntax.Word {
	for _, s := range c.settings {
		if s.name == name {
			return s.value
		}
	}
	return ""
}

// Flag returns a flag's value, or "".
func (c *call) Flag(name string) syntax.Word { return c.flags[name] }

// has reports whether a flag was given.
func (c *call) has(flag string) bool {
	_, given := c.flags[flag]
	return given
}

// number reads a value and checks its range. Without a value it gives the fallback.
func number(s engine.Setting, value syntax.Word, fallback float64) (float64, error) {
	if value == "" {
		return fallback, nil
	}
	n, err := syntax.Number(value.Text())
	if err != nil {
		return 0, fmt.Errorf("%s must be %s; %w", s.Name, s.Range(), err)
	}
	return n, checked(s, n)
}

func checked(s engine.Setting, n float64) error {
	err := s.Check(n)
	if err != nil && s.Max == 1 && n > 1 && n < 100 {
		return fmt.Errorf("%w; for a percentage write %s=%g%%", err, s.Name, n)
	}
	return err
}

// choice reads one of a few words, in any letter case.
func choice(what string, value syntax.Word, choices ...string) (string, error) {
	text := strings.ToLower(syntax.Fold(value.Text()))
	if value != "" && !slices.Contains(choices, text) {
		return "", unknown(what, value.Text(), choices)
	}
	return text, nil
}

func filterNames(s *Session, _ string) []string {
	return namesOf(s.filters.Filters(), func(f *workspace.Filter) string { return f.Name })
}

// named returns the filter of that name or, for "", the selected one.
func (c *call) named(name string) (*workspace.Filter, error) {
	f := c.filters.Selected()
	if name != "" {
		f = c.filters.Find(name)
	}
	if f != nil {
		return f, nil
	}
	switch names := filterNames(c.Session, ""); {
	case len(names) == 0:
		return nil, try(errors.New("there is no filter yet"), "new demo m=32 k=3")
	case name == "":
		return nil, try(errors.New("no filter is selected"), "use "+quoteName(names[0]))
	default:
		return nil, unknown("filter", name, names)
	}
}

var inFlag = Option{Name: "in", Value: "NAME,...", Summary: "act on these filters, not the selected one", Choices: filterNames}

// targets returns the filters that --in names, or the selected one.
func (c *call) targets() ([]*workspace.Filter, error) {
	var targets []*workspace.Filter
	for _, name := range c.flags["in"].Items() {
		if name.Text() == "" && c.has("in") {
			return nil, errors.New("--in needs names separated by commas, as in --in a,b")
		}
		f, err := c.named(name.Text())
		if err != nil {
			return nil, err
		}
		if slices.Contains(targets, f) {
			return nil, fmt.Errorf("--in names %s twice", f.Name)
		}
		targets = append(targets, f)
	}
	return targets, nil
}

func quoteName(name string) string {
	if strings.ContainsAny(name, ",=") {
		return `"` + name + `"`
	}
	return syntax.Quote(name)
}
