package terminal

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

func wantKeys(t *testing.T, in *input, keys ...key) {
	t.Helper()
	for _, want := range keys {
		if got, err := in.nextKey(); got != want || err != nil {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestKeysSplitAcrossReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in := newInput(iotest.OneByteReader(strings.NewReader("词\x1b[1;5D\x1bOH🌸")))
		wantKeys(t, in, "词", keyWordLeft, keyHome, "🌸")
		if _, err := in.nextKey(); err != io.EOF {
			t.Errorf("the end gave %v", err)
		}
	})
}

func TestUnfinishedSequenceSwallowsNothing(t *testing.T) {
	for _, unfinished := range []string{"\x1b", "\x1b[1;", pasteStart} {
		synctest.Test(t, func(t *testing.T) {
			source, keyboard := io.Pipe()
			go func() {
				io.WriteString(keyboard, unfinished)
				time.Sleep(2 * pasteWait)
				io.WriteString(keyboard, "b")
			}()
			wantKeys(t, newInput(source), keyNone, "b")
		})
	}
}
