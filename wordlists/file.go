package wordlists

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// A File is a text file that is open for reading, and unpacked if need be.
type File struct {
	*Text
	source io.Reader
	closer io.Closer
	size   int64
	read   atomic.Int64
}

// OpenFile opens a file, or standard input if the path is "-".
func OpenFile(path string, o Options) (*File, error) {
	f := &File{source: o.Stdin, closer: io.NopCloser(nil)}
	if path == "-" {
		if o.Stdin == nil {
			return nil, errors.New("standard input is not free for keys: the commands come from there, or it has been read already")
		}
		f.Text = NewText(f, "standard input", o.Encoding)
		return f, nil
	}
	file, size, err := OpenRaw(path)
	if err != nil {
		return nil, err
	}
	f.source, f.closer, f.size = file, file, size
	var content io.Reader = f
	if hasExtension(path, ".gz") {
		if content, err = gzip.NewReader(f); err != nil {
			file.Close()
			return nil, fmt.Errorf("cannot read %s: it is not a gzip file", path)
		}
	}
	f.Text = NewText(content, path, o.Encoding)
	return f, nil
}

// OpenRaw opens a file as it is, with errors in plain words.
func OpenRaw(path string) (file *os.File, size int64, err error) {
	file, err = os.Open(path)
	if err != nil {
		return nil, 0, &fs.PathError{Op: "cannot read", Path: path, Err: errors.Unwrap(err)}
	}
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		file.Close()
		return nil, 0, fmt.Errorf("cannot read %s: it is a folder, not a file", path)
	}
	return file, info.Size(), nil
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// Read gives the file's raw bytes to the decoder, and counts them.
func (f *File) Read(p []byte) (int, error) {
	n, err := f.source.Read(p)
	f.read.Add(int64(n))
	return n, err
}

// Progress is the share of the file that has been read, or NaN for a pipe.
func (f *File) Progress() float64 {
	if f.size == 0 {
		return math.NaN()
	}
	return float64(f.read.Load()) / float64(f.size)
}

// Close closes the file, but not standard input.
func (f *File) Close() error { return f.closer.Close() }

func (s Source) openFile(o Options) (Reader, error) {
	file, err := OpenFile(s.Name, o)
	if err != nil {
		return nil, err
	}
	plain := s.Name
	if hasExtension(plain, ".gz") {
		plain = plain[:len(plain)-len(".gz")]
	}
	var reader Reader = lineReader{file}
	if s.Column != "" || hasExtension(plain, ".csv") || hasExtension(plain, ".tsv") {
		if reader, err = openColumn(file, s.Column, hasExtension(plain, ".tsv")); err != nil {
			file.Close()
			return nil, err
		}
	}
	if s.Last != 0 {
		reader = &rangeReader{Reader: reader, source: s}
	}
	return reader, nil
}

// A lineReader gives a key for each line that is not blank.
type lineReader struct{ *File }

func (r lineReader) Read(into *Chunk) (err error) {
	into.text, err = r.Block(into.text)
	keys := into.Keys[:0]
	for rest := into.text; len(rest) > 0; {
		end := bytes.IndexByte(rest, '\n')
		key := rest[:end]
		rest = rest[end+1:]
		if end == 0 || !isVisibleASCII(key[0]) || !isVisibleASCII(key[end-1]) {
			if key = bytes.TrimSpace(key); len(key) == 0 {
				continue
			}
		}
		keys = append(keys, key)
	}
	into.Keys = keys
	return err
}

func isVisibleASCII(b byte) bool { return b-'!' <= '~'-'!' }

// A rangeReader passes on keys First to Last of a file.
type rangeReader struct {
	Reader
	source Source
	seen   uint64
}

func (r *rangeReader) Read(into *Chunk) error {
	err := r.Reader.Read(into)
	count := uint64(len(into.Keys))
	from := min(count, r.source.First-1-min(r.source.First-1, r.seen))
	into.Keys = append(into.Keys[:0], into.Keys[from:min(count, r.source.Last-r.seen)]...)
	switch r.seen += count; {
	case r.seen >= r.source.Last:
		return io.EOF
	case err == io.EOF:
		return r.source.tooShort(r.seen)
	}
	return err
}
