package repl

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/repl/syntax"
	"bloomlab/wordlists"
)

// sourceFlags belong to every command that reads sources.
var sourceFlags = []Option{
	{Name: "separator", Value: "CHAR", Summary: `what stands between a table's cells, such as ";", tab or space`, Choices: oneOf("comma", "space", "tab")},
	{Name: "encoding", Value: "NAME", Summary: "of this command's files, such as windows-1252 or gb18030", Choices: oneOf(wordlists.CommonEncodings...)},
	{Name: "raw", Summary: "take each line or cell of a file byte for byte, with spaces and comments"},
}

// source reads a word as a source, and the command's flags as the way to read it.
func (c *call) source(word syntax.Word) (wordlists.Source, wordlists.Options, error) {
	s, err := word.Source()
	source := wordlists.Source{Name: expand(s.Name), Column: s.Column, First: s.First, Last: s.Last}
	options := c.claimSource(s.Name)
	options.Raw = c.has("raw")
	if err == nil && c.has("separator") {
		options.Separator, err = wordlists.FindSeparator(c.flags["separator"].Text())
	}
	if err == nil && c.has("encoding") {
		options.Encoding, err = wordlists.FindEncoding(c.flags["encoding"].Text())
	}
	// A command may read its source several times, and should say this once.
	told := false
	options.Notify = func(notice string) {
		if !told && !slices.Contains(c.warnings, notice) {
			c.warn(notice)
		}
		told = true
	}
	return source, options, err
}

func (c *call) sourceError(source wordlists.Source, err error) error {
	if !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(source.Name, `./\`) {
		return c.missing(source.Name, err)
	}
	if guess := Nearest(source.Name, builtinNames()); guess != "" {
		return fmt.Errorf("there is no source @%s; did you mean @%s?", source.Name, guess)
	}
	return fmt.Errorf(`%w. The built-in sources are %s; "@%s" in quotes is a plain key`,
		c.missing(source.Name, err), engine.List(builtinNames(), "and"), source.Name)
}

func builtinNames() []string {
	return namesOf(wordlists.Builtins, func(b wordlists.Builtin) string { return b.Name })
}

// sources completes a source that is written without its @.
func sources(s *Session, typed string) []string {
	if strings.HasPrefix(typed, "@") {
		return atSources(s, typed)
	}
	return slices.Concat(builtinNames(), paths(s, typed))
}

func atSources(s *Session, typed string) []string {
	return namesOf(sources(s, strings.TrimLeft(typed, "@")), func(name string) string { return "@" + name })
}

// publicName is what pictures and exports call a source. It leaves out a
// file's folder, which may name a person or a client.
func publicName(source wordlists.Source) string {
	name := filepath.Base(source.Name)
	if builtin := source.Builtin(); builtin != nil {
		name = builtin.Name
	}
	if source.Column != "" {
		name += "[" + source.Column + "]"
	}
	if source.Last != 0 {
		name += fmt.Sprintf(":%d..%d", source.First, source.Last)
	}
	return name
}

// suspectSlip warns, once a sitting, of a typed key that was probably meant
// as something else.
func (c *call) suspectSlip(word syntax.Word) {
	if c.warnedOfSlip {
		return
	}
	key := word.Text()
	path, _, _ := strings.Cut(strings.TrimPrefix(key, "@"), "[")
	switch {
	case !word.Quoted() && strings.HasSuffix(syntax.Fold(key), ",") && len(c.args) > 1:
		c.warn(fmt.Sprintf("the comma is part of the key %.60q; spaces alone separate keys", key))
	case strings.ContainsRune(key, '\u00a0'):
		c.warn(fmt.Sprintf("the key %.60q has a no-break space, so it is not the key with a plain one", key))
	case word.Quoted() == (key != path && key[0] == '@') && slices.Contains(keyFileExtensions, extension(path)) && exists(path):
		c.warn(fmt.Sprintf("%.60s was taken as one key; for the keys in that file, write @%s", key, syntax.Quote(strings.TrimPrefix(key, "@"))))
	default:
		return
	}
	c.warnedOfSlip = true
}

var keyFileExtensions = []string{"txt", "csv", "tsv", "gz", "log", "lst"}
