package terminal

import (
	"strings"
	"unicode"
)

// A key is what the terminal sends for one keystroke, or a run of printable text.
type key string

const (
	keyNone      key = ""
	keyEnter     key = "\r"
	keyTab       key = "\t"
	keyDelete    key = "\x1b[3~"
	keyInterrupt key = "\x03" // Ctrl-C
	keyEOF       key = "\x04" // Ctrl-D
	keyClear     key = "\x0c" // Ctrl-L
	keyCutWord   key = "\x17" // Ctrl-W
	keySuspend   key = "\x1a" // Ctrl-Z

	keyHome        key = "\x01" // Ctrl-A
	keyLeft        key = "\x02" // Ctrl-B
	keyEnd         key = "\x05" // Ctrl-E
	keyRight       key = "\x06" // Ctrl-F
	keyCancel      key = "\x07" // Ctrl-G
	keyCutToEnd    key = "\x0b" // Ctrl-K
	keyDown        key = "\x0e" // Ctrl-N
	keyUp          key = "\x10" // Ctrl-P
	keySearchBack  key = "\x12" // Ctrl-R
	keySearchOn    key = "\x13" // Ctrl-S
	keySwap        key = "\x14" // Ctrl-T
	keyCutToStart  key = "\x15" // Ctrl-U
	keyYank        key = "\x19" // Ctrl-Y
	keyBackspace   key = "\x7f"
	keyWordLeft    key = "\x1bb" // Alt-B
	keyWordRight   key = "\x1bf" // Alt-F
	keyCutNextWord key = "\x1bd" // Alt-D
)

// editingKeys go straight to readline. Most other control keys must not reach it:
// it would put them in the line, or take them for the end of the input.
var editingKeys = []key{
	keyHome, keyEnd, keyLeft, keyRight, keyWordLeft, keyWordRight,
	keyUp, keyDown, keySearchBack, keySearchOn, keyCancel,
	keyBackspace, keyCutToStart, keyCutToEnd, keyCutNextWord, keyYank, keySwap,
}

// synonyms lists the other ways in which terminals send these keys.
var synonyms = map[key]key{
	"\n": keyEnter, "\r\n": keyEnter,
	"\b": keyBackspace, "\x1b\x7f": keyCutWord,

	"\x1b[A": keyUp, "\x1bOA": keyUp,
	"\x1b[B": keyDown, "\x1bOB": keyDown,
	"\x1b[C": keyRight, "\x1bOC": keyRight,
	"\x1b[D": keyLeft, "\x1bOD": keyLeft,
	"\x1b[H": keyHome, "\x1bOH": keyHome, "\x1b[1~": keyHome, "\x1b[7~": keyHome,
	"\x1b[F": keyEnd, "\x1bOF": keyEnd, "\x1b[4~": keyEnd, "\x1b[8~": keyEnd,

	// An arrow with Ctrl or Alt.
	"\x1b[1;5C": keyWordRight, "\x1b[1;3C": keyWordRight, "\x1bOc": keyWordRight, "\x1b\x1b[C": keyWordRight,
	"\x1b[1;5D": keyWordLeft, "\x1b[1;3D": keyWordLeft, "\x1bOd": keyWordLeft, "\x1b\x1b[D": keyWordLeft,
}

func (k key) isText() bool {
	return k != keyNone && !strings.ContainsFunc(string(k), unicode.IsControl)
}

// printable cleans text that goes into the line: tabs become spaces, and other control characters are dropped.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, text)
}
