//go:build unix

package terminal

import (
	"strings"
	"testing"
)

const (
	up    = "\x1b[A"
	down  = "\x1b[B"
	right = "\x1b[C"
	left  = "\x1b[D"
)

func TestEditingKeys(t *testing.T) {
	term := startEcho(t, 80, 24)
	for _, test := range []struct{ keys, want string }{
		{"\x12\x07first", "first"}, // a search cancelled while the history is empty
		{"ac" + left + "b" + right + "d", "abcd"},
		{"abc\x7f\b", "a"},
		{"b\x1b[1~a\x1b[4~c", "abc"},
		{"b\x1b[7~a\x1b[8~c", "abc"},
		{"b\x1b[Ha\x1bOFc", "abc"},
		{"\x1b[3~abc\x01\x1b[3~\x04", "c"},
		{"one two\x1b[1;5Dx\x01\x1b[1;3Cy", "one yxtwo"},
		{"add 你好 \x17x", "add x"},
		{"one two" + strings.Repeat(left, 4) + "\x17\x05\x19", " twoone"},
		{"ab" + left + "\x0b\x01\x19", "ba"},
		{"a\x14bc\x14", "acb"},
		{"\x00a\x00\x0f\x11\x16\x18\x1c\x1f\u0085b", "ab"},
		{"a\x1bOP\x1b[15~\x1b[[A\x1b[5~\x1b[Z\x1b[1;2P\x1b[2$\x1b[3;5~\x1bxb", "ab"},
		{"a\xffb", "a\ufffdb"},
	} {
		wantLine(t, term, test.keys, test.want)
	}
	quit(t, term)
}

func TestCursorInWideText(t *testing.T) {
	term := startEcho(t, 80, 24)
	term.Type("你好，🌸界" + left + left)
	wantScreen(t, term, "词> 你好，🌸界")
	term.WaitForCursor(10, 0)
	term.Type("\x7f世")
	wantScreen(t, term, "词> 你好世🌸界")
	term.Type(left)
	term.WaitForCursor(8, 0)
}

func TestNarrowWindow(t *testing.T) {
	term := startEcho(t, 10, 24)
	term.Type("above\r一二三")
	wantScreen(t, term, "词> above", "[above]", "词> 一二三")
	term.WaitForCursor(0, 3)
	term.Type("四五" + strings.Repeat(left, 3) + "a")
	wantScreen(t, term, "词> above", "[above]", "词> 一二a", "三四五")
	term.WaitForCursor(0, 3)
	term.Type(left)
	term.WaitForCursor(8, 2)
	term.Type("\x0b")
	wantScreen(t, term, "词> above", "[above]", "词> 一二")
}

func TestLineTallerThanTheWindow(t *testing.T) {
	term := startEcho(t, 10, 2)
	term.Type("aaaaaabbbbbbbbbbccccccccccdd")
	wantScreen(t, term, "cccccccccc", "dd")
	term.Type("\x01")
	wantScreen(t, term, "词> aaaaaa", "bbbbbbbbbb")
	term.WaitForCursor(4, 0)
}

func TestWindowOfNoSize(t *testing.T) {
	term := startEcho(t, 0, 0)
	wantLine(t, term, "ch\tac"+left+"b", "check abc")
}

func TestClearScreen(t *testing.T) {
	term := startEcho(t, 80, 24)
	term.Type("old\rnew\x0c!")
	wantScreen(t, term, "词> new!")
}

func TestCompletion(t *testing.T) {
	term := startEcho(t, 40, 24)
	wantLine(t, term, "CH\tkey", "check key")
	wantLine(t, term, "new co\t", "new count")
	wantLine(t, term, "my\t", `"my keys.txt" `)
	wantLine(t, term, "ch key\x01"+right+right+"\tx", "check xkey")
	wantLine(t, term, "zz\t", "zz")

	term.Type("\x0c中\t")
	wantScreen(t, term, "词> 中", "中文  中午", "词> 中")
	term.Type("\x15x\t")
	term.WaitForEnd("x083\nand 416 more\n词> x")
	term.Type("\x15w\t")
	term.WaitForEnd("\nbbbbbbbbbbbb\n词> w")
}

func TestPaste(t *testing.T) {
	term := startEcho(t, 80, 24)
	term.Type(pasteStart + "ch\ta\x03\r\ntwo\rthr" + pasteEnd + "ee")
	wantScreen(t, term, "词> ch a", "[ch a]", "词> two", "[two]", "词> three")
}

func TestLongPaste(t *testing.T) {
	term := startEcho(t, 40, 3)
	term.Type(strings.Repeat("keys 词 ", 5000) + "\r")
	term.WaitFor("45000 bytes")
}
