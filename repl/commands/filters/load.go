package filters

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/engine/parquet"
	"bloomlab/repl/options"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
	"bloomlab/wordlists"
)

var Load = &shell.Command{
	Name: "load", Near: []string{"read", "import", "restore"},
	Summary: "read a saved filter, or a real system's, and select it",
	About: "Unless given a name, it takes the file's. It has no ground truth, so its verdicts are never \"false positive\". " +
		"A file that another system wrote needs like= and as=. FILE.parquet[COLUMN] is the filter of that column.",
	Examples: []string{"new demo", "add cat", "save demo.bloom", "load demo.bloom again", "check cat dog",
		"new ids like=guava as=int64", "save ids.bin --native", "load ids.bin like=guava as=int64"},
	Args: []shell.Arg{{Name: "FILE", Choices: shell.PathChoices}, {Name: "NAME", Optional: true}},
	Settings: func() []shell.Option {
		like, as := options.LikeOption, options.AsKeysOption
		like.Summary, as.Summary = "the system that wrote the file: see help systems", "what its keys were: text, int32, int64 or hex"
		return []shell.Option{like, as, options.AsOption(groupSetting)}
	},
	PathFirst: true,
	Opens:     engine.Magic,
	Run:       runLoad,
}

// A loading is one call of load, with its file open.
type loading struct {
	*shell.Call
	path, column string
	like, as     string
	file         io.ReaderAt
	size         int64
	notes        []string
}

func runLoad(c *shell.Call) (shell.Result, error) {
	l := &loading{Call: c, path: c.Arg(0)}
	var err error
	if l.like, l.as, err = options.ReadSystem(c); err != nil {
		return nil, err
	}
	if source, err := c.Args[0].Source(); err == nil && source.Column != "" && source.Last == 0 && !shell.Exists(c.Locate(l.path)) {
		l.path, l.column = source.Name, source.Column
	}
	file, size, err := wordlists.OpenRaw(c.Ctx, c.Locate(l.path))
	if err != nil {
		return nil, c.Missing(l.path, err)
	}
	defer file.Close()
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("cannot load %s: its checksum is read first, so it must be a file and not a pipe", l.path)
	}
	l.file, l.size = file, size
	name := c.Arg(1)
	if len(c.Args) == 1 {
		name = strings.TrimSuffix(filepath.Base(l.path), filepath.Ext(l.path))
	}
	if err := checkName(name); err != nil {
		return nil, shell.Try(err, "load "+string(c.Args[0])+" NAME")
	}
	filter, err := l.read()
	if errors.Is(err, engine.ErrMemory) {
		return nil, cmp.Or(c.Filters.Admit(uint64(l.size)), err)
	} else if err != nil {
		return nil, shell.Try(fmt.Errorf("cannot load %s: %w", l.path, err), shell.Suggestions(err)...)
	}
	f := workspace.WithoutTruth(name, filter, workspace.TruthIfSmall)
	result := put(c, f, statsOf(f))
	result.notes = append(result.notes, l.notes...)
	return result, nil
}

func (l *loading) read() (engine.Filter, error) {
	switch {
	case l.column != "" || l.like == "parquet" || l.like == "" && parquet.Is(l.file):
		return l.readColumn()
	case l.Setting("group") != "":
		return nil, errors.New("group= is only for a Parquet file")
	case l.like != "":
		return l.readNative()
	}
	filter, err := engine.Load(l.file, l.size, l.Filters.Free())
	switch {
	case errors.Is(err, engine.ErrForeign):
		return nil, l.foreign(err)
	case err == nil && l.as != "" && l.as != filter.Design().As:
		return nil, errors.New("bloomlab's own files say what their keys are: leave as= out")
	}
	return filter, err
}

func (l *loading) readNative() (engine.Filter, error) {
	start := make([]byte, len(engine.Magic))
	if _, err := l.file.ReadAt(start, 0); err == nil && string(start) == engine.Magic {
		return nil, shell.Try(errors.New("it is bloomlab's own file, which says what it is like"), l.retyped(""))
	}
	filter, err := engine.LoadNative(l.file, l.size, l.like, cmp.Or(l.as, "text"), l.Filters.Free())
	switch {
	case err != nil:
		others := slices.DeleteFunc(engine.LooksLike(l.file, l.size), func(name string) bool { return name == l.like })
		return nil, shell.Try(err, l.linesFor(others)...)
	case l.as == "":
		err = errors.New("the file does not say what its keys were, and a wrong guess would deny them all: " +
			"add as=text for strings, as=int32 for ints, as=int64 for longs or as=hex for bytes")
		return nil, shell.Try(err, l.linesFor([]string{l.like})...)
	}
	return filter, nil
}

// foreign is the error for a file that is not bloomlab's.
func (l *loading) foreign(err error) error {
	systems := engine.LooksLike(l.file, l.size)
	if len(systems) == 0 {
		return fmt.Errorf("%w. To add its lines as keys, write add @%s; to run it, source %[2]s", err, l.path)
	}
	err = fmt.Errorf("%w, but it could be a filter of %s. Name the system with like=, and say with as= what its keys were",
		err, view.List(systems, "or"))
	return shell.Try(err, l.linesFor(systems)...)
}

// linesFor offers two forms of key if none was given, since one alone would pass for the right one.
func (l *loading) linesFor(systems []string) (lines []string) {
	forms := []string{l.as}
	if l.as == "" {
		forms = []string{"text", "int64"}
	}
	for _, name := range systems {
		for _, form := range forms {
			lines = append(lines, l.retyped("like="+name+" as="+form))
		}
	}
	return lines
}

// retyped is the command with other settings.
func (l *loading) retyped(settings string) string {
	bare := shell.Call{Name: l.Name, Command: l.Command, Args: l.Args}
	return strings.TrimSpace(bare.Line() + " " + settings)
}
