package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
)

var (
	errNoName     = errors.New("the file name is empty")
	errFolder     = errors.New("it is a folder")
	errNotRegular = errors.New("it is not a regular file")
	errReadOnly   = errors.New("the file is read-only")
)

// cannotWrite puts "cannot write PATH" before err, with the path as the user typed it.
// A nil err stays nil.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	// An error from package os wraps its cause in a file name, which may be the temporary file's.
	cause := cmp.Or(errors.Unwrap(err), err)
	return fmt.Errorf("cannot write %s: %w", path, cause)
}

// explainFolder explains why no file could be created in folder.
func explainFolder(folder string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the folder %s does not exist", folder)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("the folder %s is not writable", folder)
	}
	return err
}
