package repl

import (
	"slices"
	"strings"
)

// A Command is one record. Parsing, help, completion, suggestions and the
// manual's reference page all come from it.
type Command struct {
	Name     string
	Aliases  []string
	Near     []string // what a newcomer might type for it
	Summary  string
	About    string
	Bare     string   // what to tell someone who types it alone, if its usage would not help
	Examples []string // one sitting; the tests run it

	Args     []Arg
	Settings func() []Option // name=value
	Flags    []Option        // --name, or --name VALUE

	KeepsLast  bool // assert still sees the result before it
	Unrecorded bool // history leaves it out

	run func(*call) (Result, error)
}

// An Arg is a word that is known by its place.
type Arg struct {
	Name     string
	Optional bool
	Repeats  bool
	Raw      bool // the rest of the line, as typed
	Choices  Choices
}

// An Option is a setting or a flag.
type Option struct {
	Name    string
	Value   string // a placeholder; a flag without one takes no value
	Summary string
	Choices Choices
}

// Choices lists what could be typed in some place, given how it starts.
type Choices func(s *Session, typed string) []string

// A Section is a group of commands in help.
type Section struct {
	Title    string
	Commands []*Command
}

// Sections holds every command. A new one is a record and a mention here.
var Sections []Section

// help and source refer back to this table, so it cannot be a plain initialiser.
func init() {
	Sections = []Section{
		{"Filters", []*Command{newCommand, useCommand, listCommand, copyCommand, clearCommand, dropCommand, saveCommand, loadCommand}},
		{"Keys", []*Command{addCommand, checkCommand, deleteCommand, countCommand, explainCommand}},
		{"Looking inside", []*Command{showCommand, statsCommand, measureCommand, estimateCommand}},
		{"Sets", []*Command{unionCommand, intersectCommand, compareCommand}},
		{"Experiments", []*Command{calcCommand, sweepCommand, plotCommand, exportCommand, openCommand, hashtestCommand, benchCommand}},
		{"Scripts and lessons", []*Command{lessonCommand, sourceCommand, echoCommand, assertCommand, historyCommand, seedCommand, helpCommand, quitCommand}},
	}
}

func allCommands() (all []*Command) {
	for _, section := range Sections {
		all = append(all, section.Commands...)
	}
	return all
}

func findCommand(name string) *Command {
	for _, section := range Sections {
		for _, command := range section.Commands {
			if command.Name == name || slices.Contains(command.Aliases, name) {
				return command
			}
		}
	}
	return nil
}

func commandNames() []string {
	return namesOf(allCommands(), func(c *Command) string { return c.Name })
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func optionNames(options []Option) []string {
	return namesOf(options, func(o Option) string { return o.Name })
}

func findOption(options []Option, name string) (Option, bool) {
	i := slices.IndexFunc(options, func(o Option) bool { return o.Name == name })
	if i < 0 {
		return Option{}, false
	}
	return options[i], true
}

func (c *Command) settings() []Option {
	if c.Settings == nil {
		return nil
	}
	return c.Settings()
}

// Usage is the command's shape, in one line.
func (c *Command) Usage() string {
	parts := []string{c.Name}
	for _, arg := range c.Args {
		name := arg.Name
		if arg.Repeats {
			name += "..."
		}
		if arg.Optional {
			name = "[" + name + "]"
		}
		parts = append(parts, name)
	}
	if c.Settings != nil {
		parts = append(parts, "[SETTING=VALUE...]")
	}
	for _, flag := range c.Flags {
		parts = append(parts, "["+flag.asFlag()+"]")
	}
	return strings.Join(parts, " ")
}

func (o Option) asFlag() string    { return strings.TrimSpace("--" + o.Name + " " + o.Value) }
func (o Option) asSetting() string { return o.Name + "=" + o.Value }

func oneOf(choices ...string) Choices {
	return func(*Session, string) []string { return choices }
}
