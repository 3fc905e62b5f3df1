package repl

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"bloomlab/engine"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
	"bloomlab/wordlists"
)

var saveCommand = &Command{
	Name: "save", Near: []string{"write", "store"},
	Summary: "write the selected filter to a file",
	About: "The file is versioned, checksummed and the same on every platform. It never holds the keys, " +
		"though anyone who has it can test guesses. A failed save leaves the old file whole.",
	Examples: []string{"new words n=1000", "add @english:1000", "save words.bloom"},
	Args:     []Arg{{Name: "FILE", Choices: paths}},
	Flags:    []Option{{Name: "in", Value: "NAME", Summary: "save this filter, not the selected one", Choices: filterNames}, forceFlag},
	run:      runSave,
}

type saved struct {
	Name  string `json:"name"`
	File  string `json:"file"`
	Bytes uint64 `json:"bytes"`
}

func runSave(c *call) (Result, error) {
	f, err := c.named(c.Flag("in").Text())
	if err != nil {
		return nil, err
	}
	if kind := f.Design().KindInfo(); kind.KeepsKeys {
		return nil, fmt.Errorf("%s cannot be saved, because it is the keys themselves; any other kind can, such as %s", Noun(kind), engine.Kinds[0].Name)
	}
	if err := c.writeFile(c.arg(0), engine.Intact, func(w io.Writer) error { return engine.Save(w, f.Filter) }); err != nil {
		return nil, err
	}
	return saved{f.Name, c.arg(0), f.Bytes()}, nil
}

func (s saved) Text(p *view.Page) {
	p.Prose(view.Safe(fmt.Sprintf("saved %s to %s (%s of cells)", s.Name, s.File, view.Bytes(s.Bytes))))
}

var loadCommand = &Command{
	Name: "load", Near: []string{"read", "import", "restore"},
	Summary:  "read a saved filter, and select it",
	About:    "Unless given a name, it takes the file's. It has no ground truth, so its verdicts are never \"false positive\".",
	Examples: []string{"new demo", "add cat", "save demo.bloom", "load demo.bloom again", "check cat dog"},
	Args:     []Arg{{Name: "FILE", Choices: paths}, {Name: "NAME", Optional: true}},
	Opens:    engine.Magic,
	run:      runLoad,
}

func runLoad(c *call) (Result, error) {
	path, name := c.arg(0), c.arg(1)
	file, size, err := wordlists.OpenRaw(c.ctx, expand(path))
	if err != nil {
		return nil, c.missing(path, err)
	}
	defer file.Close()
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("cannot load %s: its checksum is read first, so it must be a file and not a pipe", path)
	}
	if len(c.args) == 1 {
		name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	if err := checkName(name); err != nil {
		return nil, try(err, "load "+string(c.args[0])+" NAME")
	}
	filter, err := engine.Load(file, size, c.filters.Free())
	switch {
	case errors.Is(err, engine.ErrMemory):
		return nil, c.filters.Admit(uint64(size))
	case errors.Is(err, engine.ErrForeign):
		return nil, fmt.Errorf("cannot load %s: %w. To add its lines as keys, write add @%[1]s; to run it, source %[1]s", path, err)
	case err != nil:
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	f := workspace.Loaded(name, filter)
	return c.put(f, statsOf(f)), nil
}
