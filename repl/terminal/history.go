package terminal

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	historyLines = 1000      // how many earlier lines the prompt starts with
	historyBytes = 256 << 10 // a file of twice this size is cut down to it
	longestSaved = 16 << 10  // one huge paste must not push out everything else
)

// HistoryPath returns where typed lines are kept, or "" if there is no such place.
func HistoryPath() string {
	if path := os.Getenv("BLOOMLAB_HISTORY"); path != "" {
		return path
	}
	folder, err := stateFolder()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "bloomlab", "history")
}

func stateFolder() (string, error) {
	if folder := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}

// A history is the file of typed lines, which several running programs may share.
// It is a convenience, so any trouble with the file is ignored.
type history struct {
	path string
	last string // the latest line, which is not saved twice in a row
}

// load returns the latest lines, oldest first.
func (h *history) load() (lines []string) {
	file, err := h.open(os.O_RDONLY)
	if err != nil {
		return nil
	}
	defer file.Close()
	for text := range strings.Lines(string(tail(file))) {
		text = printable(text)
		if !isBlank(text) {
			lines, h.last = append(lines, text), text
		}
	}
	lines = slices.Compact(lines)
	return lines[max(0, len(lines)-historyLines):]
}

// add saves a line at once, so that a crash loses nothing.
func (h *history) add(text string) {
	if h.path == "" || isBlank(text) || text == h.last || len(text) > longestSaved {
		return
	}
	h.last = text
	os.MkdirAll(filepath.Dir(h.path), 0o700)
	file, err := h.open(os.O_RDWR | os.O_CREATE)
	if err != nil {
		return
	}
	defer file.Close()
	file.Chmod(0o600) // the keys that were typed may be secret

	if size, _ := file.Seek(0, io.SeekEnd); size > 2*historyBytes {
		// Shorten this file rather than replace it: another program may be waiting for its lock.
		kept := tail(file)
		file.WriteAt(kept, 0)
		file.Truncate(int64(len(kept)))
		file.Seek(0, io.SeekEnd)
	}
	file.WriteString(text + "\n")
}

// open returns the file, locked until it is closed. It leaves devices and pipes alone.
func (h *history) open(flag int) (*os.File, error) {
	if info, err := os.Stat(h.path); err == nil && !info.Mode().IsRegular() {
		return nil, fs.ErrInvalid
	}
	file, err := os.OpenFile(h.path, flag, 0o600)
	if err == nil {
		lock(file)
	}
	return file, err
}

// tail returns the whole lines among the last historyBytes of file.
func tail(file *os.File) []byte {
	size, _ := file.Seek(0, io.SeekEnd)
	start := max(0, size-historyBytes)
	text, _ := io.ReadAll(io.NewSectionReader(file, start, historyBytes))
	if start > 0 {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
}

func isBlank(text string) bool {
	return strings.TrimSpace(text) == ""
}
