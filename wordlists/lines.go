package wordlists

import (
	"bytes"
	"context"
	"io"
)

func (s Source) openFile(ctx context.Context, o Options) (Reader, error) {
	file, err := OpenFile(ctx, s.Name, o)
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
