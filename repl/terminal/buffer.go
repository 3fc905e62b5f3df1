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

// A buffer is readline without a terminal. It is fed one key at a time, and
// the next waits until readline has said what became of the line.
type buffer struct {
	line
	search string // readline's description of the history search under way, if any

	readline    *readline.Instance
	keys        *io.PipeWriter
	output      bytes.Buffer  // what readline would have shown
	replacement *line         // takes the line's place after the next key
	handled     chan struct{} // readline has dealt with a key
	entered     chan string   // readline has finished a line
}

func newBuffer(history []string) (*buffer, error) {
	stdin, keys := io.Pipe()
	b := &buffer{keys: keys, handled: make(chan struct{}), entered: make(chan string, 1)}
	leaveModeAlone := func() error { return nil }
	var err error
	b.readline, err = readline.NewEx(&readline.Config{
		Stdin:                  stdin,
		Stdout:                 &b.output,
		Listener:               readline.FuncListener(b.afterKey),
		HistoryLimit:           historyLines + 1, // it counts the line being typed
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true,
		FuncIsTerminal:         func() bool { return false },
		FuncGetWidth:           Width,
		FuncOnWidthChanged:     func(func()) {},
		FuncMakeRaw:            leaveModeAlone,
		FuncExitRaw:            leaveModeAlone,
	})
	if err != nil {
		return nil, err
	}
	for _, text := range history {
		b.readline.SaveHistory(text)
	}
	go b.run()
	b.press(keyEnd) // cancelling a search panics unless some key came before it
	return b, nil
}

func (b *buffer) run() {
	defer b.readline.Close()
	for {
		text, err := b.readline.Readline()
		if err != nil {
			return
		}
		b.entered <- text
	}
}

func (b *buffer) close() error { return b.keys.Close() }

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

// insert adds text in one step, since key by key a long paste takes quadratic time.
func (b *buffer) insert(text string) {
	if b.search == "" {
		b.set(line{b.before + text, b.after})
		return
	}
	for _, r := range text {
		b.press(key(r))
	}
}

// cutWord cuts back to a space. Readline's own Ctrl-W sees no words in Chinese,
// and within the first word it drops the whole line.
func (b *buffer) cutWord() {
	kept := strings.TrimRightFunc(b.before, unicode.IsSpace)
	kept = strings.TrimRightFunc(kept, func(r rune) bool { return !unicode.IsSpace(r) })
	rest := line{kept, b.after}
	b.set(line{before: b.before[len(kept):]})
	b.press(keyCutToStart) // so that Ctrl-Y brings the word back
	b.set(rest)
}

// enter returns the line, remembers it unless it is blank, and starts a new one.
func (b *buffer) enter() string {
	b.press(keyEnd) // straight from a search, readline would remember the wrong text
	b.press(keyEnter)
	text := <-b.entered
	if isBlank(text) {
		b.readline.SaveHistory("") // only returns to the end of the history
	} else {
		b.readline.SaveHistory(text)
	}
	return text
}

// abandon starts a new line without remembering this one.
func (b *buffer) abandon() {
	b.set(line{})
	b.enter()
}
