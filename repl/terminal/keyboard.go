package terminal

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	// Keys such as the arrows arrive as several bytes, of which the first is Esc.
	// If nothing follows an Esc within escapeWait, it was the Esc key itself.
	escapeWait = 100 * time.Millisecond
	// pasteWait keeps a paste whose end mark got lost from hanging the prompt.
	pasteWait = 2 * time.Second

	// Most terminals can be asked to put these marks around pasted text.
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

var (
	unfinishedEscape = regexp.MustCompile(`^\x1b\x1b?(\[\[|[\[O][0-?]*|P(>[ -~]*\x1b?)?)?$`)
	lineBreak        = regexp.MustCompile(`\r\n?|\n`)
	firstKey         = regexp.MustCompile(`^(?:` +
		`\x1b\[\[[A-E]` + // F1 to F5 on the Linux console
		`|\x1b\x1b?[\[O][0-?]*[ -~]` + // arrows, function keys and the like
		`|\x1b[ -\x7f]` + // Alt and a character
		`|\r\n|\p{Cc}` + // a control character
		`|\P{Cc}+)`) // text
)

// nextKey waits for a key. It returns keyNone after a lone Esc or the start of a paste.
func (in *input) nextKey() (key, error) {
	for endsMidCharacter(in.pending) || len(in.pending) == 0 {
		if err := in.fill(nil); err != nil {
			return keyNone, err
		}
	}
	for unfinishedEscape.Match(in.pending) {
		if in.fill(time.After(escapeWait)) != nil {
			in.pending = nil
			return keyNone, nil
		}
	}
	k := key(in.take(len(firstKey.Find(in.pending))))
	if k == pasteStart {
		in.cleanPaste()
		return keyNone, nil
	}
	return cmp.Or(synonyms[k], k), nil
}

// endsMidCharacter reports whether a read stopped within a character of several bytes.
func endsMidCharacter(text []byte) bool {
	for i, b := range slices.Backward(text) {
		if utf8.RuneStart(b) {
			return !utf8.FullRune(text[i:])
		}
	}
	return false
}

// cleanPaste reads a paste to its end and leaves only its text and line breaks
// pending, so that nothing else in it acts as a key.
func (in *input) cleanPaste() {
	for !bytes.Contains(in.pending, []byte(pasteEnd)) {
		if in.fill(time.After(pasteWait)) != nil {
			break
		}
	}
	pasted, after, _ := bytes.Cut(in.pending, []byte(pasteEnd))
	lines := lineBreak.Split(string(pasted), -1)
	for i, line := range lines {
		lines[i] = printable(line)
	}
	in.pending = append([]byte(strings.Join(lines, string(keyEnter))), after...)
}
