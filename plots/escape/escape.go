// Package escape spells out characters that cannot be shown as they are, as in \t
// and \x1b. A user's text passes through it on its way to a terminal or a picture.
package escape

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ForPicture spells out every character that has no shape to draw.
func ForPicture(text string) string {
	// Converting to runes and back turns each byte that is not UTF-8 into "\ufffd".
	return spellOut(string([]rune(text)), func(r rune) bool { return !unicode.IsGraphic(r) })
}

// ForTerminal spells out what could move the cursor, change colours, reverse a
// line or hide in a key. Unlike ForPicture it keeps the invisible characters that
// join emoji or Persian letters, since a terminal can put those together.
func ForTerminal(text string) string { return spellOut(text, unsafeInTerminal) }

func unsafeInTerminal(r rune) bool {
	if r < utf8.RuneSelf { // ASCII, the usual case, needs no tables
		return r < ' ' || r == 0x7f
	}
	const zeroWidthSpace, wordJoiner, byteOrderMark = 0x200b, 0x2060, 0xfeff
	return r == zeroWidthSpace || r == wordJoiner || r == byteOrderMark || r == utf8.RuneError ||
		unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

func spellOut(text string, needsIt func(rune) bool) string {
	if !strings.ContainsFunc(text, needsIt) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if needsIt(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
