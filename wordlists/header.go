package wordlists

import (
	"bytes"
	"slices"
	"strings"
)

// findHeader returns the row that names a column, and the separator that splits it.
func (t table) findHeader(name string) (header row, separator Separator, found bool) {
	if t.stated != "" {
		header, found = t.sample(t.stated).header(name)
		return header, t.stated, found
	}
	for _, candidate := range []Separator{tab, comma, semicolon} {
		r, fits := t.sample(candidate).header(name)
		if fits && (!found || isSplit(r) && (!isSplit(header) || r.end < header.end)) {
			header, separator, found = r, candidate, true
		}
	}
	if found && !isSplit(header) && !hasExtension(t.unpackedName, ".tsv") {
		separator = oneColumn
	}
	if likeliest, doubt := t.findSeparator(); !found && likeliest == spaces && doubt == nil {
		header, found = t.sample(spaces).header(name)
		separator = spaces
	}
	return header, separator, found
}

// header returns the first row that holds a name, if only titles are above it.
func (s sample) header(name string) (row, bool) {
	holdsName := func(r row) bool { return len(r.placesOf(name)) > 0 }
	i := slices.IndexFunc(s.rows, holdsName)
	if i >= 0 && s.rows[i].filled() == 1 && i+1 < len(s.rows) && isSplit(s.rows[i+1]) && holdsName(s.rows[i+1]) {
		i++ // the table's title is that name too
	}
	if i >= 0 && !s.isData(i) {
		return s.rows[i], true
	}
	// Some programs write their header as a comment: # id,email
	return s.lastComment, s.separator != spaces && holdsName(s.lastComment)
}

// isData reports whether row i is within the table, and so cannot be its header.
func (s sample) isData(i int) bool {
	r := s.rows[i]
	nextIsSplit := i+1 < len(s.rows) && isSplit(s.rows[i+1])
	if i > 0 && isSplit(r) && !nextIsSplit && !s.splitsHalf() {
		return true // the separator is just a character in some cell
	}
	top := i // whatever stands above a blank row is not part of the table
	for top > 0 && !s.rows[top].afterGap {
		top--
	}
	if !isSplit(r) && i-top > mostTitles {
		return true
	}
	return slices.ContainsFunc(s.rows[top:i], func(above row) bool { return !s.isTitle(above, r) })
}

// isTitle reports whether a row fills fewer cells than the header, or is a sentence.
func (s sample) isTitle(r, header row) bool {
	isSentence := func(r row) bool { return bytes.Contains(r.text, []byte(s.separator+" ")) }
	return r.filled() < max(2, header.filled()) || isSentence(r) && !isSentence(header)
}

// placesOf returns the cells that hold a name, in any letter case.
func (r row) placesOf(name string) (places []int) {
	name = strings.Join(strings.Fields(name), " ")
	for i, other := range r.names() {
		if strings.EqualFold(other, name) {
			places = append(places, i)
		}
	}
	return places
}
