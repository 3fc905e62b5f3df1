package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"bloomlab/repl/cleanup"
)

// A draft is a temporary file beside the target that it will replace.
// It must be in the same folder, because a rename is all or nothing only within one disk.
type draft struct {
	file    *os.File
	target  string
	old     fs.FileInfo // nil if the target is new
	release func()      // ends the guard that removes the file if a signal ends the program
}

func newDraft(path string) (*draft, error) {
	old, err := statWritable(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm() & 0o700 // private until it has the right group
	}
	target := followLinks(path)
	folder, _ := filepath.Split(target)
	// The target's name is not part of this one, which could then be too long.
	name := folder + ".bloomlab-" + rand.Text() + ".tmp"
	d := &draft{target: target, old: old}
	create := func() (err error) {
		d.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return err
	}
	d.release, err = cleanup.Guard(create, d.remove)
	if err != nil {
		return nil, explainFolder(filepath.Dir(target), err)
	}
	if old != nil {
		if err := keepOwners(d.file, old); err != nil {
			d.discard()
			return nil, err
		}
	}
	return d, nil
}

// commit puts the draft in the target's place.
func (d *draft) commit() error {
	if d.old != nil {
		// Some file systems have no permissions to set.
		_ = d.file.Chmod(d.old.Mode().Perm())
	}
	if err := d.file.Sync(); err != nil {
		return err
	}
	if err := d.file.Close(); err != nil {
		return err
	}
	return os.Rename(d.file.Name(), d.target)
}

// discard removes the draft. After commit there is nothing left to remove.
func (d *draft) discard() {
	d.remove()
	d.release()
}

func (d *draft) remove() {
	d.file.Close()
	os.Remove(d.file.Name())
}

// statWritable refuses a read-only file, because a rename would replace even that.
func statWritable(path string) (fs.FileInfo, error) {
	info, err := statRegular(path)
	if err != nil {
		return nil, err
	}
	if info.Mode().Perm()&0o222 == 0 {
		return nil, errReadOnly
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

// statRegular refuses all but regular files: merely opening a pipe can block for ever.
func statRegular(path string) (fs.FileInfo, error) {
	if path == "" {
		return nil, errNoName
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	}
	return info, nil
}

// followLinks returns the file that path leads to. Unlike filepath.EvalSymlinks,
// it also follows a link to a file that does not exist yet.
func followLinks(path string) string {
	const maxLinks = 255
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			// Not filepath.Join, which gets ".." wrong after a linked folder.
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
	return path
}
