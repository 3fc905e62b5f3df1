package wordlists

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
)

// A keyFile is what the readers of lines, columns and JSON share.
type keyFile struct {
	*File
	unread  []byte // whole lines that are not keys yet
	readErr error  // what comes after them
	buffer  []byte

	comments atomic.Int64 // Close may come while another goroutine still reads
	notify   func(string)
}

func (s Source) openFile(ctx context.Context, o Options) (Reader, error) {
	file, err := OpenFile(ctx, s.Name, o)
	if err != nil {
		return nil, err
	}
	reader, err := s.chooseReader(&keyFile{File: file, notify: o.Notify}, o)
	if err == nil {
		reader, err = s.startReading(reader)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return reader, nil
}

// chooseReader looks at the start of a file to see how it holds its keys.
func (s Source) chooseReader(f *keyFile, o Options) (Reader, error) {
	f.holdsKeys, f.verbatim, f.anyBytes = true, o.Raw || o.AsWritten, o.Raw
	f.hasCells = s.Column != "" || o.Separator != "" || f.isNamedAsTable()
	f.readAhead()
	// A table's layout is found from many rows. JSON needs only its first line.
	showsJSON := func() bool { return !f.onDisk && o.Separator == "" && f.isJSON() }
	for f.hasCells && f.readErr == nil && len(f.unread) < blockBytes && !showsJSON() {
		f.readAhead()
	}
	switch {
	case f.isJSON() && o.Separator == "" && (s.Column != "" || !o.Raw):
		return openJSON(f, s.Column)
	case !f.hasCells:
		return lineReader{f}, nil
	}
	reader, err := openColumn(f, s.Column, o.Separator)
	if err != nil && f.failed() {
		return nil, f.readErr // the header may be in the part that could not be read
	}
	return reader, err
}

func (f *keyFile) isNamedAsTable() bool { return hasExtension(f.unpackedName, ".csv", ".tsv") }

// failed reports whether reading has ended before the end of the file.
func (f *keyFile) failed() bool { return f.readErr != nil && f.readErr != io.EOF }

// mustWait reports whether the next line has yet to come down a pipe. The keys
// before it should not wait too.
func (f *keyFile) mustWait() bool { return len(f.unread) == 0 && f.readErr == nil && !f.onDisk }

// readAhead adds the next lines to those that are unread.
func (f *keyFile) readAhead() {
	if len(f.unread) == 0 {
		f.buffer, f.readErr = f.Block(f.buffer)
		f.unread = f.buffer
		return
	}
	var block []byte
	block, f.readErr = f.Block(nil)
	f.unread = append(f.unread, block...)
}

// Close also reports the comments that were skipped.
func (f *keyFile) Close() error {
	if count := f.comments.Load(); count > 0 && f.notify != nil {
		lines := "lines"
		if count == 1 {
			lines = "line"
		}
		f.notify(fmt.Sprintf("%s: %d comment %s skipped", f.name, count, lines))
	}
	return f.File.Close()
}

// A startedReader has read its first chunk already, so that a fault near the
// start of a file is found before any key is used.
type startedReader struct {
	Reader
	first    *Chunk
	firstErr error
}

func (s Source) startReading(reader Reader) (Reader, error) {
	if s.Last != 0 {
		reader = &rangeReader{Reader: reader, source: s}
	}
	first := new(Chunk)
	err := reader.Read(first)
	if _, short := err.(shortage); err != nil && err != io.EOF && !short {
		return nil, err
	}
	return &startedReader{reader, first, err}, nil
}

func (r *startedReader) Read(into *Chunk) error {
	if r.first == nil {
		return r.Reader.Read(into)
	}
	*into, r.first = *r.first, nil
	return r.firstErr
}
