package terminal

import (
	"bytes"
	"io"
	"os"
	"strings"
	"time"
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
