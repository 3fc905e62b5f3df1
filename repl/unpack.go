package repl

import (
	"cmp"
	"fmt"
	"strings"

	"bloomlab/repl/syntax"
)

// unpack sorts the words into arguments, settings and flags.
func (c *call) unpack(rest string) error {
	c.raw = strings.TrimSpace(rest)
	if args := c.command.Args; len(args) > 0 && args[0].Raw {
		return nil
	}
	mode := syntax.Keys
	if c.command.Settings != nil {
		mode = syntax.Settings
	}
	words, err := syntax.Split(rest, mode)
	if err != nil {
		return err
	}
	if mode == syntax.Settings {
		words = syntax.JoinSettings(words)
	}
	for len(words) > 0 {
		word := words[0]
		name, value, isSetting := word.Setting()
		taken, err := c.takeFlag(words)
		switch {
		case taken > 0 || err != nil:
		case isSetting && mode == syntax.Settings && !word.IsSource():
			err = c.takeSetting(name, value)
		default:
			c.args = append(c.args, word)
		}
		if err != nil {
			return err
		}
		words = words[max(1, taken):]
	}
	return c.countArgs()
}

// takeFlag returns how many words make up the flag that they start with.
func (c *call) takeFlag(words []syntax.Word) (taken int, err error) {
	name, value, sure := words[0].Flag()
	flag, known := findOption(c.command.Flags, name)
	switch {
	case !known && !sure:
		return 0, nil
	case name == "help":
		return 0, errWantsHelp
	case !known:
		return 0, c.unknownFlag(name, words[0])
	case flag.Value == "" && value != "":
		return 0, fmt.Errorf("--%s takes no value", name)
	}
	taken = 1
	// The value is the next word, and more after a comma: --in a, b
	for flag.Value != "" && (value == "" || strings.HasSuffix(syntax.Fold(string(value)), ",")) {
		if taken == len(words) || strings.HasPrefix(string(words[taken]), "--") {
			return 0, fmt.Errorf("--%s needs a value, as in %s", name, flag.asFlag())
		}
		value, taken = value+words[taken], taken+1
	}
	if _, twice := c.flags[name]; twice {
		return 0, fmt.Errorf("--%s is given twice", name)
	}
	if c.flags == nil {
		c.flags = map[string]syntax.Word{}
	}
	c.flags[name] = value
	return taken, nil
}

func (c *call) unknownFlag(name string, word syntax.Word) error {
	if option, isSetting := findOption(c.command.settings(), name); isSetting {
		return fmt.Errorf("%s is a setting here, not a flag: write %s", name, option.asSetting())
	}
	if guess := Nearest(name, optionNames(c.command.Flags)); guess != "" {
		return fmt.Errorf("%s has no flag %.60s; did you mean --%s?", c.name, word, guess)
	}
	return fmt.Errorf("%s has no flag %.60s (in quotes it is plain text). Usage: %s", c.name, word, c.command.Usage())
}

func (c *call) takeSetting(name string, value syntax.Word) error {
	options := c.command.settings()
	option, known := findOption(options, name)
	switch {
	case !known:
		near := c.table.SettingsNear[name]
		if _, has := findOption(options, near); has {
			return fmt.Errorf("%s has no setting %s; did you mean %s?", c.name, name, near)
		}
		return c.stray(syntax.Word(name+"=")+value, try(unknown("setting", name, optionNames(options)), c.table.Help.Name+" "+c.name))
	case value == "":
		return fmt.Errorf("%s= needs a value, as in %s", name, option.asSetting())
	case c.setting(name) != "":
		return fmt.Errorf("%s= is given twice", name)
	}
	c.settings = append(c.settings, setting{name, value})
	return nil
}

func (c *call) countArgs() error {
	for i, arg := range c.command.Args {
		if i >= len(c.args) && !arg.Optional {
			if c.command.Bare != "" && i == 0 {
				return fmt.Errorf("%s needs %s: %s", c.name, arg.Name, c.command.Bare)
			}
			return try(fmt.Errorf("%s needs %s. Usage: %s", c.name, arg.Name, c.command.Usage()), c.command.example())
		}
		if arg.Repeats {
			return nil
		}
	}
	if most := len(c.command.Args); len(c.args) > most {
		return c.stray(c.args[most], fmt.Errorf("%s does not expect %.60s; text with spaces needs quotes. Usage: %s", c.name, c.args[most], c.command.Usage()))
	}
	return nil
}

// stray is the error for an unexpected word: the command's own, or else the usual one.
func (c *call) stray(word syntax.Word, usual error) error {
	if c.command.Stray == nil {
		return usual
	}
	return cmp.Or(c.command.Stray(c, word), usual)
}

// example is the first line of the command's examples that uses it.
func (c *Command) example() string {
	for _, line := range c.Examples {
		if strings.HasPrefix(line, c.Name) {
			return line
		}
	}
	return c.Name + " --help"
}
