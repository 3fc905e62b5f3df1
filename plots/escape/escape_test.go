package escape

import "testing"

func TestWhatIsSpelledOut(t *testing.T) {
	for _, test := range []struct{ text, picture, terminal string }{
		{`布 'a' "b" \`, `布 'a' "b" \`, `布 'a' "b" \`},
		{"\x1b[2J\t\u202e", `\x1b[2J\t\u202e`, `\x1b[2J\t\u202e`},
		{"👩\u200d🔬", `👩\u200d🔬`, "👩\u200d🔬"},
		{"a\xff", "a\ufffd", `a\ufffd`},
	} {
		if got := ForPicture(test.text); got != test.picture {
			t.Errorf("in a picture, %q is %q", test.text, got)
		}
		if got := ForTerminal(test.text); got != test.terminal {
			t.Errorf("in a terminal, %q is %q", test.text, got)
		}
	}
}
