package wordlists

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

// The pipe stays open, so a reader that waits for more input is a deadlock, which synctest reports.
func TestKeysDoNotWaitForTheRestOfAPipe(t *testing.T) {
	const rows = blockBytes / len("a,1\n") // a table is read that far ahead at its start
	for _, c := range []struct {
		column, start, next string
		keys                int // in start
	}{
		{"", "a\n", "b\n", 1},
		{"k", `{"k":"a"}` + "\n\n", `{"v":[{"k":1}], "K":"c", "k":"b"}` + "\n", 1},
		{"k", "k,v\n" + strings.Repeat("a,1\n", rows), "b,2\n", rows},
	} {
		synctest.Test(t, func(t *testing.T) {
			in, out := io.Pipe()
			defer out.Close()
			go io.WriteString(out, c.start)
			reader, err := Source{Name: "-", Column: c.column}.Open(t.Context(), Options{Stdin: in})
			if err != nil {
				t.Fatal(err)
			}
			read := func(count int) (last string) {
				for count > 0 {
					var chunk Chunk
					if err := reader.Read(&chunk); err != nil {
						t.Fatal(err)
					}
					for _, key := range chunk.Keys {
						last, count = string(key), count-1
					}
				}
				return last
			}
			first := read(c.keys)
			go io.WriteString(out, c.next)
			if second := read(1); first != "a" || second != "b" {
				t.Errorf("before and after %q: %q and %q, want a and b", c.next, first, second)
			}
		})
	}
}
