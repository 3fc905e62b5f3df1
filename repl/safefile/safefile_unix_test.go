//go:build unix

package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	return info.Mode()
}

func TestNewFileObeysTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	path := filepath.Join(t.TempDir(), "new")
	must(t, Write(t.Context(), path, text("new")))
	if got := modeOf(t, path); got != 0o640 {
		t.Errorf("the mode is %v", got)
	}
}

func TestOldFileKeepsItsMode(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	for _, want := range []fs.FileMode{0o600, 0o666, 0o750} {
		path := oldFile(t)
		must(t, os.Chmod(path, want))
		must(t, Write(t.Context(), path, func(io.Writer) error {
			drafts, err := filepath.Glob(filepath.Join(filepath.Dir(path), ".*"))
			if got := modeOf(t, drafts[0]); got&^want != 0 {
				t.Errorf("the draft of a %v file is %v", want, got)
			}
			return err
		}))
		if got := modeOf(t, path); got != want {
			t.Errorf("the mode went from %v to %v", want, got)
		}
	}
}

func TestWriteGoesThroughLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/links", 0o755))
	must(t, os.Mkdir("deep/data", 0o755))
	must(t, os.Symlink("deep/links", "shortcut"))
	must(t, os.Symlink("../data/file", "deep/links/link"))
	must(t, os.Symlink("shortcut/link", "out"))
	for _, contents := range []string{"created", "replaced"} {
		must(t, Write(t.Context(), "out", text(contents)))
		wantAlone(t, "deep/data/file", contents)
	}
	if modeOf(t, "out")&fs.ModeSymlink == 0 {
		t.Error("the link was replaced")
	}
}

func TestPipeIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	wantRefused(t, path, "it is not a regular file")
	if _, err := Head(path, 2); !errors.Is(err, errNotRegular) {
		t.Errorf("Head gave %v", err)
	}
}

func TestUnwritableFolderIsRefused(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write anywhere")
	}
	folder := t.TempDir()
	must(t, os.Chmod(folder, 0o555))
	wantRefused(t, filepath.Join(folder, "out"), "the folder "+folder+" is not writable")
}

func TestFailedRenameNamesOnlyTheUsersPath(t *testing.T) {
	t.Chdir(t.TempDir())
	err := Write(t.Context(), "out", func(io.Writer) error { return os.Mkdir("out", 0o755) })
	if err == nil || err.Error() != "cannot write out: file exists" {
		t.Errorf("got %v", err)
	}
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestOldFileKeepsItsGroup(t *testing.T) {
	groups, err := os.Getgroups()
	must(t, err)
	if os.Geteuid() == 0 {
		groups = []int{4242}
	}
	groups = slices.DeleteFunc(groups, func(group int) bool { return group == os.Getegid() })
	if len(groups) == 0 {
		t.Skip("this user has only one group")
	}
	path := oldFile(t)
	must(t, os.Chown(path, -1, groups[0]))
	must(t, Write(t.Context(), path, text("new")))
	info, err := os.Stat(path)
	must(t, err)
	if got := int(info.Sys().(*syscall.Stat_t).Gid); got != groups[0] {
		t.Errorf("the group went from %d to %d", groups[0], got)
	}
}
