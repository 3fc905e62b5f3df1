package repl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"bloomlab/repl/safefile"
	"bloomlab/wordlists"
)

// expand turns a leading ~/ into the home folder.
func expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)) {
		return home + path[1:]
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(expand(path))
	return err == nil
}

func (s *Session) openText(ctx context.Context, path string) (*wordlists.File, error) {
	file, err := wordlists.OpenFile(ctx, expand(path), s.claimSource(path))
	return file, s.missing(path, err)
}

// claimSource returns the options for reading a source. Standard input goes to
// the first claim on "-" alone.
func (s *Session) claimSource(path string) wordlists.Options {
	o := wordlists.Options{Seed: s.seed, Encoding: s.encoding}
	if path == "-" {
		o.Stdin, s.options.Keys = s.options.Keys, nil
	}
	return o
}

// missing adds, to the error for a file that is not there, where it may be.
func (s *Session) missing(path string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if beside := filepath.Join(filepath.Dir(s.script), path); s.script != "" && !filepath.IsAbs(path) {
		if exists(beside) {
			return fmt.Errorf("%w; it lies beside the script, as %s, but paths start from the working folder", err, beside)
		}
	}
	folder, name := filepath.Split(path)
	if guess := Nearest(name, namesIn(folder)); guess != "" && guess != name {
		return fmt.Errorf("%w; did you mean %s?", err, folder+guess)
	}
	return err
}

// namesIn lists a folder, with a slash after each folder in it.
func namesIn(folder string) []string {
	entries, _ := os.ReadDir(expand(folder) + ".") // what cannot be listed is not offered
	return namesOf(entries, func(entry fs.DirEntry) string {
		if entry.IsDir() {
			return entry.Name() + "/"
		}
		return entry.Name()
	})
}

// paths completes a file's name.
func paths(_ *Session, typed string) (found []string) {
	folder, start := filepath.Split(typed)
	for _, name := range namesIn(folder) {
		if name[0] != '.' || start != "" {
			found = append(found, folder+name)
		}
	}
	return found
}

var forceFlag = Option{Name: "force", Summary: "replace a file that bloomlab did not write"}

// A fileKind tells bloomlab's own files of one sort by how they begin.
type fileKind struct {
	name string
	isIt func(head []byte) bool
}

func startsWith(start string) func([]byte) bool {
	return func(head []byte) bool { return bytes.HasPrefix(head, []byte(start)) }
}

// checkWritable is for calling before long work.
func (c *call) checkWritable(path string, kind fileKind) error {
	const enough = 1 << 16
	if path == "" || path == "-" {
		return fmt.Errorf("%q is not a file's name", path)
	}
	if err := safefile.Check(expand(path)); err != nil || c.has(forceFlag.Name) {
		return err
	}
	head, _, err := safefile.Head(expand(path), enough)
	if err == nil && len(head) > 0 && !kind.isIt(head) {
		return fmt.Errorf("%s exists and is not %s: choose another name, or add --force to replace it", path, kind.name)
	}
	return err
}

// writeFile writes a file whole or not at all.
func (c *call) writeFile(path string, kind fileKind, write func(io.Writer) error) error {
	if err := c.checkWritable(path, kind); err != nil {
		return err
	}
	return safefile.Write(c.ctx, expand(path), write)
}
