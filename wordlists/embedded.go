package wordlists

import (
	"bytes"
	"compress/gzip"
	"embed"
	"io"
	"sync"
)

// Each list has its notice beside it, which also says how it was made.
//
//go:embed data/*.txt.gz
var data embed.FS

// embedded unpacks a word list when it is first used.
func embedded(name string) func(seed uint64) Sequence {
	list := sync.OnceValue(func() *List {
		words, err := unpack("data/" + name + ".txt.gz")
		if err != nil {
			panic(err) // the binary itself is damaged
		}
		list := ListOf(make([]byte, 0, len(words)), make([]uint64, 0, bytes.Count(words, newline)))
		for word := range bytes.Lines(words) {
			list.Append(word[:len(word)-1])
		}
		return list
	})
	return func(seed uint64) Sequence { return list().Shuffled(seed) }
}

func unpack(path string) ([]byte, error) {
	packed, _ := data.ReadFile(path) // a missing file is no gzip file either
	text, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(text)
}

// AsList returns the list behind a whole embedded source, or nil for any
// other sequence.
func AsList(sequence Sequence) *List {
	if s, ok := sequence.(*shuffled); ok {
		return s.list
	}
	return nil
}
