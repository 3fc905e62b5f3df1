package terminal

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/chzyer/readline"
)

// A line is the text being edited, split at the cursor.
type line struct{ before, after string }

func (l line) text() string { return l.before + l.after }

// A buffer is the line as readline holds it. Readline runs on a goroutine of its
// own. We send it one key at a time, and wait to hear what became of the line.
type buffer struct {
	line
	search string // readline's description of the history search under way, if any

	keys        *io.PipeWriter // readline's input
	output      bytes.Buffer   // readline's output since the last key; see searchStatus
	replacement *line          // takes the line's place after the next key
	handled     chan struct{}  // readline has dealt with a key
}

func newBuffer(history []string) (*buffer, error) {
	stdin, keys := io.Pipe()
	b := &buffer{keys: keys, handled: make(chan struct{})}
	leaveModeAlone := func() error { return nil }
	lineEditor, err := readline.NewEx(&readline.Config{
		Stdin:              stdin,
		Stdout:             &b.output,
		Listener:           readline.FuncListener(b.afterKey),
		HistoryLimit:       historyLines + 1, // it counts the line being typed
		HistorySearchFold:  true,
		FuncIsTerminal:     func() bool { return false }, // or it would draw the line itself
		FuncGetWidth:       Width,
		FuncOnWidthChanged: func(func()) {},
		FuncMakeRaw:        leaveModeAlone,
		FuncExitRaw:        leaveModeAlone,
	})
	if err != nil {
		return nil, err
	}
	for _, text := range history {
		lineEditor.SaveHistory(text)
	}
	go editUntilClosed(lineEditor)
	b.press(keyEnd) // readline panics if its very first keys start and cancel a search
	return b, nil
}

// editUntilClosed asks readline for one line after another. afterKey has already seen their text.
func editUntilClosed(lineEditor *readline.Instance) {
	defer lineEditor.Close()
	for {
		if _, err := lineEditor.Readline(); err != nil {
			return
		}
	}
}

func (b *buffer) close() error { return b.keys.Close() }

// searchStatus finds the one thing that we take from readline's output. It has no
// other way to tell us what is being searched for, and whether that was found.
var searchStatus = regexp.MustCompile(`(failing )?(bck|fwd)-i-search: [^\x1b]*`)

// afterKey runs on readline's goroutine while press waits.
func (b *buffer) afterKey(text []rune, cursor int, pressed rune) ([]rune, int, bool) {
	if pressed == 0 { // not a key, but the start of a line
		return nil, 0, false
	}
	cursor = min(cursor, len(text)) // Ctrl-T can leave it beyond the end
	b.line = line{string(text[:cursor]), string(text[cursor:])}
	if b.replacement != nil {
		b.line, b.replacement = *b.replacement, nil
	}
	// Backspace in an empty search shows nothing, yet the search goes on.
	if b.output.Len() > 0 || pressed != readline.CharBackspace {
		b.search = searchStatus.FindString(b.output.String())
	}
	b.output.Reset()

	// Always hand back a copy, or editing a search result would alter the history.
	text, cursor = []rune(b.text()), len([]rune(b.before))
	b.handled <- struct{}{}
	return text, cursor, true
}

func (b *buffer) press(k key) {
	io.WriteString(b.keys, string(k))
	<-b.handled
}

// set replaces the line and ends any search.
func (b *buffer) set(l line) {
	b.replacement = &l
	b.press(keyEnd)
}

// insert adds text in one step. Readline copies the whole line for each key, so
// a long paste would be slow key by key. Only a search needs the keys themselves.
func (b *buffer) insert(text string) {
	if b.search == "" {
		b.set(line{b.before + text, b.after})
		return
	}
	for _, r := range text {
		b.press(key(r))
	}
}

// cutWord cuts the word before the cursor. Readline's own Ctrl-W sees no words in
// Chinese, and within the first word it deletes the whole line.
func (b *buffer) cutWord() {
	kept := strings.TrimRightFunc(b.before, unicode.IsSpace)
	kept = strings.TrimRightFunc(kept, func(r rune) bool { return !unicode.IsSpace(r) })
	rest := line{kept, b.after}
	b.set(line{before: b.before[len(kept):]})
	b.press(keyCutToStart) // so that Ctrl-Y brings the word back
	b.set(rest)
}

// enter returns the line and starts a new one. Readline adds it to the history.
func (b *buffer) enter() string {
	text := b.text()
	if isBlank(text) {
		b.set(line{}) // readline leaves out an empty line, but would remember one of spaces
	}
	b.press(keyEnd) // ends any search, during which readline would remember the wrong text
	b.press(keyEnter)
	return text
}

// abandon starts a new line without remembering this one.
func (b *buffer) abandon() {
	b.set(line{})
	b.enter()
}
