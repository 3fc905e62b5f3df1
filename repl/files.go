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
	"bloomlab/repl/seal"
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
	if beside := filepath.Join(filepath.Dir(s.place.Script), path); s.place.Script != "" && !filepath.IsAbs(path) {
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

var forceFlag = Option{Name: "force", Summary: "replace a file even if it is not as bloomlab left it"}

// An ownership says whether bloomlab wrote a file, and nobody has changed it since.
type ownership func(file io.ReaderAt, size int64) bool

// identicalTo is the ownership of a file that has no checksum.
func identicalTo(content []byte) ownership {
	return func(file io.ReaderAt, size int64) bool {
		held := make([]byte, len(content))
		_, err := file.ReadAt(held, 0)
		return err == nil && size == int64(len(content)) && bytes.Equal(held, content)
	}
}

// checkWritable is for calling before long work.
func (c *call) checkWritable(path string, ours ownership) error {
	if path == "" || path == "-" {
		return fmt.Errorf("%q is not a file's name", path)
	}
	if err := safefile.Check(expand(path)); err != nil || c.has(forceFlag.Name) {
		return err
	}
	file, err := os.Open(expand(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Size() > 0 && !ours(file, info.Size()) {
		return fmt.Errorf("%s exists and is not bloomlab's own file of this sort, or it has been changed: choose another name, or add --force to replace it", path)
	}
	return err
}

// writeFile writes a file whole or not at all.
func (c *call) writeFile(path string, ours ownership, write func(io.Writer) error) error {
	if err := c.checkWritable(path, ours); err != nil {
		return err
	}
	return safefile.Write(c.ctx, expand(path), write)
}

// writeSealed is writeFile for a format that takes a checksum.
func (c *call) writeSealed(path string, format seal.Format, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return c.writeFile(path, format.Intact, func(w io.Writer) error {
		_, err := w.Write(format.Seal(content.Bytes()))
		return err
	})
}
