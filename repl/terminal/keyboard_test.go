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

// A console gives its reads in turn as Go does on Windows, where Ctrl-Z is an empty one.
type console []string

func (c *console) Read(p []byte) (int, error) {
	if len(*c) == 0 {
		return 0, io.ErrClosedPipe
	}
	n := copy(p, (*c)[0])
	*c = (*c)[1:]
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

func TestCtrlZOnWindowsIsNotTheEnd(t *testing.T) {
	in := newInput(windowsConsole{&console{"a", "", "", "b"}})
	wantKeys(t, in, "a", "b")
	if _, err := in.nextKey(); err != io.EOF {
		t.Errorf("a closed console gave %v", err)
	}
}

func TestASlowPasteIsDroppedWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, keyboard := io.Pipe()
		go func() {
			for _, piece := range []string{"one\rtw", "o\r\r \r", "three\r\n\x1b[A"} {
				time.Sleep(pasteGap / 2)
				io.WriteString(keyboard, piece)
			}
			time.Sleep(2 * pasteGap)
			io.WriteString(keyboard, "typed")
		}()
		in := newInput(source)
		if lines := in.dropWaiting(); lines != 3 {
			t.Errorf("dropped %d lines", lines)
		}
		wantKeys(t, in, "typed")
	})
}
