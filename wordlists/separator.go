package wordlists

import "fmt"

// findSeparator returns the separator that the rows agree on. Where they leave
// a doubt, it returns the likeliest together with an error that asks.
func (t table) findSeparator() (Separator, error) {
	if t.stated != "" {
		return t.stated, nil
	} else if hasExtension(t.unpackedName, ".tsv") {
		return tab, nil
	}
	words, isText := t.sample(spaces), !t.isNamedAsTable()
	var likeliest []sample
	most := 0
	for _, separator := range []Separator{semicolon, comma, tab} {
		s := t.sample(separator)
		agreeing := len(s.typicalRows())
		switch {
		case agreeing == 0 || !isSplit(s.rows[0]) && 2*agreeing < len(s.rows):
		case isText && separator != tab && !words.hasUnquoted(string(separator)): // as in a web server's log
		case agreeing > most:
			likeliest, most = []sample{s}, agreeing
		case agreeing == most:
			likeliest = append(likeliest, s)
		}
	}
	if len(likeliest) == 1 && isText && words.splitsAll() && likeliest[0].leavesRowsWhole() {
		likeliest = []sample{words, likeliest[0]}
	}
	switch {
	case len(likeliest) > 1:
		first, second := likeliest[0].separator, likeliest[1].separator
		err := fmt.Errorf("%s could be separated by %s or by %s: say which with --separator", t.name, first, second)
		return first, fixable(err, first.fix(), second.fix())
	case len(likeliest) == 1:
		return likeliest[0].separator, nil
	case t.sample("|").splitsAll():
		return "|", t.askAbout("|")
	case isText && words.splitsHalf() && words.leavesRowsWhole():
		err := fmt.Errorf("only some rows of %s have spaces: add --separator space to split there, or leave the "+
			"column out for whole lines", t.name)
		return spaces, fixable(err, spaces.fix())
	case isText && words.splitsHalf():
		return spaces, nil
	case isText && t.sample(":").splitsAll() && !words.hasUnquoted("://"):
		return ":", t.askAbout(":")
	}
	return comma, nil
}

// askAbout is the error for a separator that is also common within keys.
func (t table) askAbout(separator Separator) error {
	return fixable(fmt.Errorf("each of the first rows of %s has a %q: if that separates its cells, add %s",
		t.name, string(separator), separator.fix().Flag), separator.fix())
}
