package terminal

import (
	"bytes"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// An input reads its source only on demand, so that a running command has the
// terminal to itself, and in the background, so that a wait can be given up.
type input struct {
	source     io.Reader
	pending    []byte      // read but not yet used
	chunks     chan []byte // the results of reads; an empty one is the end of the input
	reading    bool        // whether a read is under way
	interrupts chan os.Signal
}

func newInput(source io.Reader) *input {
	return &input{source: source, chunks: make(chan []byte, 1), interrupts: make(chan os.Signal, 1)}
}

// fill waits for more input and adds it to pending. A nil timeout never fires.
func (in *input) fill(timeout <-chan time.Time) error {
	if !in.reading {
		in.reading = true
		go func() {
			chunk := make([]byte, 4096)
			n, _ := in.source.Read(chunk)
			in.chunks <- chunk[:n]
		}()
	}
	select {
	case chunk := <-in.chunks:
		in.reading = false
		if len(chunk) == 0 {
			return io.EOF
		}
		in.pending = append(in.pending, chunk...)
		return nil
	case <-in.interrupts:
		in.pending = nil
		return ErrInterrupted
	case <-timeout:
		return os.ErrDeadlineExceeded
	}
}

// take removes the first n pending bytes and returns them.
func (in *input) take(n int) string {
	taken := string(in.pending[:n])
	in.pending = in.pending[n:]
	return taken
}

// dropIfInterrupted makes a Ctrl-C during one pasted command cancel the rest of the paste.
func (in *input) dropIfInterrupted() {
	select {
	case <-in.interrupts:
		in.pending = nil
	default:
	}
}

// pasteGap is the silence that ends a paste which has no marks around it. Such
// a paste comes in pieces, the next one only after the last has been read.
const pasteGap = 100 * time.Millisecond

// dropWaiting discards input until it pauses, and counts the lines that had any text.
func (in *input) dropWaiting() (lines int) {
	var dropped strings.Builder
	dropped.WriteString(in.take(len(in.pending)))
	in.dropIfInterrupted()
	for in.fill(time.After(pasteGap)) == nil {
		dropped.WriteString(in.take(len(in.pending)))
	}
	for _, line := range lineBreak.Split(dropped.String(), -1) {
		if !isBlank(printable(ansi.Strip(line))) {
			lines++
		}
	}
	return lines
}

// nextLine returns the next line without its ending.
func (in *input) nextLine() (string, error) {
	for {
		if end := bytes.IndexByte(in.pending, '\n'); end >= 0 {
			return strings.TrimRight(in.take(end+1), "\r\n"), nil
		}
		if err := in.fill(nil); err != nil {
			if len(in.pending) > 0 {
				return in.take(len(in.pending)), nil
			}
			return "", err
		}
	}
}

// A windowsConsole ignores Ctrl-Z, which Go reports as the end of a console's
// input. A console that has really gone gives another error.
type windowsConsole struct{ io.Reader }

func (c windowsConsole) Read(p []byte) (int, error) {
	for {
		n, err := c.Reader.Read(p)
		if n > 0 || err != io.EOF {
			return n, err
		}
	}
}
