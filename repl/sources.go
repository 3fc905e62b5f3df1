package repl

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
	"bloomlab/wordlists"
)

// sourceFlags belong to every command that reads sources.
var sourceFlags = []Option{
	{Name: "separator", Value: "CHAR", Summary: `what stands between a table's cells, such as ";", tab or space`, Choices: oneOf("comma", "space", "tab")},
	{Name: "encoding", Value: "NAME", Summary: "how this command's files are encoded, such as windows-1252 or gb18030", Choices: oneOf(wordlists.CommonEncodings...)},
	{Name: "raw", Summary: "take each line or cell of a file byte for byte, with spaces and comments"},
}

// source reads a word as a source, and the command's flags as the way to read it.
func (c *call) source(word syntax.Word) (wordlists.Source, wordlists.Options, error) {
	s, err := word.Source()
	source := wordlists.Source{Name: expand(s.Name), Column: s.Column, First: s.First, Last: s.Last}
	options := c.claimSource(s.Name)
	if c.has("raw") {
		options.Raw, options.Encoding = true, wordlists.Encoding{}
	}
	if err == nil && c.has("separator") {
		options.Separator, err = wordlists.FindSeparator(c.Flag("separator").Text())
	}
	if err == nil && c.has("encoding") {
		options.Encoding, err = wordlists.FindEncoding(c.Flag("encoding").Text())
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

// sourceError adds, to an error from reading a source, what to type instead.
func (c *call) sourceError(source wordlists.Source, err error) error {
	if fixable, ok := errors.AsType[wordlists.FixableError](err); ok {
		return try(err, namesOf(fixable.Fixes, func(fix wordlists.Fix) string { return c.retyped(source, fix) })...)
	}
	if !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(source.Name, `./\`) {
		return c.missing(source.Name, err)
	}
	if guess := Nearest(source.Name, builtinNames()); guess != "" {
		return fmt.Errorf("there is no source @%s; did you mean @%s?", source.Name, guess)
	}
	return fmt.Errorf(`%w. The built-in sources are %s; "@%s" in quotes is a plain key`,
		c.missing(source.Name, err), view.List(builtinNames(), "and"), source.Name)
}

// retyped is the command with a fix for one source. It leaves out other
// @FILE words, since a flag would change how they are read too.
func (c *call) retyped(source wordlists.Source, fix wordlists.Fix) string {
	mend := func(word syntax.Word) (mended string, isOtherFile bool) {
		s, _ := word.Source()
		if expand(s.Name) != source.Name || s.Column != source.Column {
			return string(word), word.IsSource() && wordlists.Source{Name: s.Name}.Builtin() == nil
		}
		s.Column = cmp.Or(fix.Column, s.Column)
		return s.String(), false
	}
	words := []string{c.name}
	for _, arg := range c.args {
		if mended, isOtherFile := mend(arg); !isOtherFile {
			words = append(words, mended)
		}
	}
	for _, s := range c.settings {
		items := namesOf(s.value.Items(), func(item syntax.Word) string {
			mended, _ := mend(item)
			return mended
		})
		words = append(words, s.name+"="+strings.Join(items, ","))
	}
	for _, flag := range c.command.Flags {
		if c.has(flag.Name) && !strings.HasPrefix(fix.Flag, "--"+flag.Name) {
			words = append(words, strings.TrimSpace("--"+flag.Name+" "+string(c.Flag(flag.Name))))
		}
	}
	return strings.TrimSpace(strings.Join(append(words, fix.Flag), " "))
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
	warn := func(text string) { c.WarnOnce("slip", text) }
	key := word.Text()
	path, _, _ := strings.Cut(strings.TrimPrefix(key, "@"), "[")
	switch {
	case !word.Quoted() && strings.Contains(syntax.Fold(key), ","):
		warn(fmt.Sprintf("the comma is part of the key %.60q; spaces alone separate keys", key))
	case strings.ContainsRune(key, '\u00a0'):
		warn(fmt.Sprintf("the key %.60q has a no-break space, so it is not the key with a plain one", key))
	case word.Quoted() == (key != path && key[0] == '@') && slices.Contains(keyFileExtensions, extension(path)) && exists(path):
		warn(fmt.Sprintf("%.60s was taken as one key; for the keys in that file, write @%s", key, syntax.Quote(strings.TrimPrefix(key, "@"))))
	}
}

var keyFileExtensions = []string{"txt", "csv", "tsv", "gz", "bz2", "zip", "jsonl", "log", "lst"}
