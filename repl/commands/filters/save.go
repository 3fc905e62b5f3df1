package filters

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"bloomlab/engine"
	"bloomlab/repl/options"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
	"bloomlab/wordlists"
)

var Save = &shell.Command{
	Name: "save", Near: []string{"write", "store"},
	Summary: "write the selected filter to a file",
	About: "The file is versioned, checksummed and the same on every platform. It never holds the keys, " +
		"though anyone who has it can test guesses. A failed save leaves the old file whole.",
	Examples: []string{"new words n=1000", "add @english:1000", "save words.bloom"},
	Args:     []shell.Arg{{Name: "FILE", Choices: shell.PathChoices}},
	Flags: []shell.Option{{Name: "in", Value: "NAME", Summary: "save this filter, not the selected one", Choices: filterNames},
		shell.ForceFlag},
	Run: runSave,
}

type saved struct {
	Name  string `json:"name"`
	File  string `json:"file"`
	Bytes uint64 `json:"bytes"`
}

func runSave(c *shell.Call) (shell.Result, error) {
	f, err := filterNamed(c, c.Flag("in").Text())
	if err != nil {
		return nil, err
	}
	if kind := f.Design().KindInfo(); kind.KeepsKeys {
		return nil, fmt.Errorf("%s cannot be saved, because it is the keys themselves; any other kind can, such as %s",
			options.Noun(kind), engine.Kinds[0].Name)
	}
	if err := engine.Savable(f.Filter); err != nil {
		return nil, fmt.Errorf("%s cannot be saved: %w", f.Name, err)
	}
	if err := c.WriteFile(c.Arg(0), engine.Intact, func(w io.Writer) error { return engine.Save(w, f.Filter) }); err != nil {
		return nil, err
	}
	return saved{f.Name, c.Arg(0), f.Bytes()}, nil
}

func (s saved) Text(p *view.Page) {
	p.Prose(view.Safe(fmt.Sprintf("saved %s to %s (%s of cells)", s.Name, s.File, view.Bytes(s.Bytes))))
}

var Load = &shell.Command{
	Name: "load", Near: []string{"read", "import", "restore"},
	Summary:  "read a saved filter, and select it",
	About:    "Unless given a name, it takes the file's. It has no ground truth, so its verdicts are never \"false positive\".",
	Examples: []string{"new demo", "add cat", "save demo.bloom", "load demo.bloom again", "check cat dog"},
	Args:     []shell.Arg{{Name: "FILE", Choices: shell.PathChoices}, {Name: "NAME", Optional: true}},
	Opens:    engine.Magic,
	Run:      runLoad,
}

func runLoad(c *shell.Call) (shell.Result, error) {
	path, name := c.Arg(0), c.Arg(1)
	file, size, err := wordlists.OpenRaw(c.Ctx, c.Locate(path))
	if err != nil {
		return nil, c.Missing(path, err)
	}
	defer file.Close()
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("cannot load %s: its checksum is read first, so it must be a file and not a pipe", path)
	}
	if len(c.Args) == 1 {
		name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	if err := checkName(name); err != nil {
		return nil, shell.Try(err, "load "+string(c.Args[0])+" NAME")
	}
	filter, err := engine.Load(file, size, c.Filters.Free())
	switch {
	case errors.Is(err, engine.ErrMemory):
		return nil, c.Filters.Admit(uint64(size))
	case errors.Is(err, engine.ErrForeign):
		return nil, fmt.Errorf("cannot load %s: %w. To add its lines as keys, write add @%[1]s; to run it, source %[1]s", path, err)
	case err != nil:
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	f := workspace.Loaded(name, filter)
	return put(c, f, statsOf(f)), nil
}
