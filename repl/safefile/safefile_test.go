package safefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

// oldFile makes a file that holds "old", alone in its folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "out.csv")
	must(t, os.WriteFile(path, []byte("old"), 0o644))
	return path
}

// wantAlone checks what path holds, and that no temporary file lies beside it.
func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("the file holds %.40q, want %.40q", got, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

// wantRefused checks that Check and Write both refuse path for the given reason.
func wantRefused(t *testing.T, path, reason string) {
	t.Helper()
	want := "cannot write " + path + ": " + reason
	for _, err := range []error{Check(path), Write(t.Context(), path, text("new"))} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWriteReplacesAFile(t *testing.T) {
	path, contents := oldFile(t), strings.Repeat("new", chunkSize)
	must(t, Write(t.Context(), path, text(contents)))
	wantAlone(t, path, contents)
}

func TestWriteTakesTheLongestName(t *testing.T) {
	t.Chdir(t.TempDir())
	name := strings.Repeat("n", 255)
	must(t, Write(t.Context(), name, text("new")))
	wantAlone(t, name, "new")
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	path, broken := oldFile(t), errors.New("broken")
	err := Write(t.Context(), path, func(w io.Writer) error {
		w.Write(make([]byte, 2*chunkSize))
		return broken
	})
	if err != broken {
		t.Errorf("got %v, want %v", err, broken)
	}
	wantAlone(t, path, "old")
}

func TestCancelledWriteKeepsTheOldFile(t *testing.T) {
	path := oldFile(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Write(ctx, path, func(w io.Writer) error {
		must(t, text("half")(w))
		cancel()
		if err := text("more")(w); err != context.Canceled {
			t.Errorf("writing after cancel gave %v", err)
		}
		return nil // even a caller that ignores the error must not get half a file
	})
	if err != context.Canceled {
		t.Errorf("got %v, want %v", err, context.Canceled)
	}
	wantAlone(t, path, "old")
}

func TestCheckChangesNothing(t *testing.T) {
	path := oldFile(t)
	must(t, Check(path))
	must(t, Check(path+".new"))
	wantAlone(t, path, "old")
}

func TestRefusals(t *testing.T) {
	path := oldFile(t)
	folder := filepath.Dir(path)
	missing := filepath.Join(folder, "missing")
	must(t, os.Chmod(path, 0o444))

	wantRefused(t, "", "the file name is empty")
	wantRefused(t, folder, "it is a folder")
	wantRefused(t, path, "the file is read-only")
	wantRefused(t, filepath.Join(missing, "out.csv"), "the folder "+missing+" does not exist")
	wantAlone(t, path, "old")
}

func TestHead(t *testing.T) {
	path := oldFile(t)
	for n, want := range map[int]string{0: "", 2: "ol", 100: "old"} {
		if head, err := Head(path, n); string(head) != want || err != nil {
			t.Errorf("Head(%d) = %q, %v", n, head, err)
		}
	}
	if _, err := Head(path+".missing", 2); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := Head(filepath.Dir(path), 2); !errors.Is(err, errFolder) {
		t.Errorf("a folder gave %v", err)
	}
}
