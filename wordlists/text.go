package wordlists

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxLine is the limit, in bytes, of a key and of a line of a script.
const MaxLine = 1 << 20

// An Encoding is that of text with no byte-order mark. The zero value is UTF-8.
type Encoding struct {
	name  string
	table encoding.Encoding
}

// CommonEncodings are some of the names that FindEncoding knows.
var CommonEncodings = []string{"windows-1252", "gb18030", "shift_jis", "utf-16le", "utf-8"}

// FindEncoding looks up a name such as gb18030 or windows-1252.
func FindEncoding(name string) (Encoding, error) {
	table, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	switch {
	case err != nil || table == encoding.Replacement:
		return Encoding{}, fmt.Errorf("there is no encoding %q; try gb18030, shift_jis, windows-1252 or utf-16le", name)
	case table == unicode.UTF8:
		return Encoding{}, nil // its decoder would hide bad bytes
	}
	return Encoding{name, table}, nil
}

// A TextError is a fault at one line of a file.
type TextError struct {
	File    string
	Line    int
	Problem string
}

func (e *TextError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Problem) }

// Text reads whole lines of UTF-8 in NFC that end in "\n", however the file
// was saved. It never waits for more input while it has a line to deliver.
type Text struct {
	name     string
	encoding Encoding
	raw      *bufio.Reader
	decoded  io.Reader

	rest    []byte // the start of the next line
	started bool
	afterCR bool
	lines   int // delivered so far
	err     error
}

const blockBytes = 64 << 10

// NewText starts reading. The name is for errors.
func NewText(r io.Reader, name string, e Encoding) *Text {
	var decoder transform.Transformer = transform.Nop
	if e.table != nil {
		decoder = e.table.NewDecoder()
	}
	raw := bufio.NewReaderSize(r, blockBytes)
	return &Text{name: name, encoding: e, raw: raw, decoded: transform.NewReader(raw, unicode.BOMOverride(decoder))}
}

// Block returns the next lines, reusing the memory of buffer. The lines before
// a fault are delivered together with the error, which is io.EOF at the end.
func (t *Text) Block(buffer []byte) ([]byte, error) {
	block := append(buffer[:0], t.rest...)
	whole := 0 // the length of its whole lines
	for t.err == nil && (whole == 0 || len(block) < blockBytes && t.raw.Buffered() > 0) {
		if len(block)-whole > MaxLine {
			break
		}
		start := len(block)
		block = t.readMore(block)
		if last := bytes.LastIndexByte(block[start:], '\n'); last >= 0 {
			whole = start + last + 1
		}
	}
	if (t.err == io.EOF || len(block)-whole > MaxLine) && whole < len(block) {
		block = append(block, '\n')
		whole = len(block)
	}
	t.rest = append(t.rest[:0], block[whole:]...)
	return t.clean(block[:whole]), t.err
}

// All returns the rest of the text, unless that is over limit bytes.
func (t *Text) All(limit int) (text []byte, err error) {
	var block []byte
	for err == nil {
		block, err = t.Block(block)
		if text = append(text, block...); len(text) > limit {
			return nil, fmt.Errorf("%s is larger than the limit of %d MiB", t.name, limit>>20)
		}
	}
	if err == io.EOF {
		err = nil
	}
	return text, err
}

// readMore appends what one read gives, with "\n" for "\r\n" and for "\r".
func (t *Text) readMore(block []byte) []byte {
	const most = 4096
	if !t.started {
		// Any decoder turns what it cannot read into U+FFFD, which problem looks for.
		mark, err := t.raw.Peek(2)
		if string(mark) == "\xff\xfe" || string(mark) == "\xfe\xff" {
			t.encoding.name = "UTF-16"
		}
		if t.started = true; err != nil && err != io.EOF {
			t.err = fmt.Errorf("cannot read %s: %w", t.name, err)
			return block
		}
	}
	start := len(block)
	block = slices.Grow(block, most)
	n, err := t.decoded.Read(block[start : start+most])
	if t.err = err; err != nil && err != io.EOF {
		t.err = fmt.Errorf("cannot read %s: %w", t.name, err)
	}
	fresh := block[start : start+n]
	if !t.afterCR && bytes.IndexByte(fresh, '\r') < 0 {
		return block[:start+n]
	}
	for _, b := range fresh {
		if b == '\r' {
			block = append(block, '\n')
		} else if b != '\n' || !t.afterCR {
			block = append(block, b)
		}
		t.afterCR = b == '\r'
	}
	return block
}

// clean cuts a block off at its first bad line, and normalises the rest.
func (t *Text) clean(block []byte) []byte {
	ascii := isASCII(block)
	if len(block) > MaxLine || t.problem(block, ascii) != "" {
		good := 0
		for line := range bytes.Lines(block) {
			problem := t.problem(line, false)
			if len(line) > MaxLine+1 {
				problem = "this line is longer than the limit of 1 MiB"
			}
			if problem != "" {
				t.err = &TextError{t.name, t.lines + bytes.Count(block[:good], newline) + 1, problem}
				break
			}
			good += len(line)
		}
		block = block[:good]
	}
	if !ascii && slices.ContainsFunc(block, func(b byte) bool { return mayNeedMending[b] }) {
		for _, other := range otherLineEnds {
			block = replace(block, other, newline)
		}
		block = norm.NFC.Bytes(replace(block, byteOrderMark, nil)) // joined files have marks inside
	}
	t.lines += bytes.Count(block, newline)
	return block
}

var (
	newline       = []byte("\n")
	byteOrderMark = []byte("\ufeff")
	otherLineEnds = [][]byte{[]byte("\u0085"), []byte("\u2028"), []byte("\u2029")}
)

// mayNeedMending passes over ASCII and over U+4000 to U+9FFF, the bulk of
// Chinese, which normalising would only look up slowly and leave as it is.
var mayNeedMending = func() (table [256]bool) {
	for b := 0xc0; b < len(table); b++ {
		table[b] = b < 0xe4 || b > 0xe9
	}
	return table
}()

func replace(text, old, with []byte) []byte {
	if !bytes.Contains(text, old) {
		return text
	}
	return bytes.ReplaceAll(text, old, with)
}

func (t *Text) problem(text []byte, ascii bool) string {
	switch {
	case bytes.IndexByte(text, 0) >= 0:
		return "this line has a NUL byte: the file is not text, or needs --encoding utf-16le"
	case ascii:
	case !utf8.Valid(text):
		return "this line is not UTF-8: save the file as UTF-8, or name its encoding, as in --encoding windows-1252 or --encoding gb18030"
	case t.encoding.name != "" && bytes.ContainsRune(text, utf8.RuneError):
		return "this line is not " + t.encoding.name + ": the file is damaged, or needs another --encoding"
	}
	return ""
}

func isASCII(text []byte) bool {
	var seen uint64
	for ; len(text) >= 8; text = text[8:] {
		seen |= binary.LittleEndian.Uint64(text)
	}
	for _, b := range text {
		seen |= uint64(b)
	}
	return seen&0x8080808080808080 == 0
}
