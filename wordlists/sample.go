package wordlists

import (
	"bytes"
	"slices"
	"strings"
)

// A row is one of the first rows of a table, as one separator splits it.
type row struct {
	cells    []cell
	text     []byte
	end      int  // where the next row starts in the file
	comments int  // comment lines above it
	afterGap bool // a blank row is just above it
}

// filled counts the cells with text. The first counts even without, since a
// column of row numbers often has no name.
func (r row) filled() int {
	count := 1
	for _, c := range r.cells[1:] {
		if c.hasText() {
			count++
		}
	}
	return count
}

func (r row) names() (names []string) {
	for _, c := range r.cells {
		names = append(names, strings.Join(strings.Fields(string(c.value())), " "))
	}
	return names
}

// mostTitles is how many rows of one cell may be titles, where nothing else shows it.
const mostTitles = 3

// A sample is the start of a table, as one separator splits it.
type sample struct {
	separator   Separator
	rows        []row // that are neither blank nor comments
	lastComment row   // above the first of them
}

func takeSample(start []byte, separator Separator, skipComments bool) sample {
	const enough = 200
	s := sample{separator: separator}
	comments, afterGap := 0, false
	for text := start; len(text) > 0 && len(s.rows) < enough; {
		line, nextLine, _ := bytes.Cut(text, newline)
		isComment := skipComments && separator.startsComment(text)
		cells, rest, err := separator.splitRow(nil, text, true)
		if err != nil || isComment {
			rest = nextLine // a title or a comment need not be a proper row
		}
		r := row{cells, line, len(start) - len(rest), comments, afterGap}
		hasText := slices.ContainsFunc(cells, cell.hasText)
		text, afterGap = rest, err == nil && !hasText
		if isComment {
			comments++
		}
		if isComment && len(s.rows) == 0 {
			s.lastComment = r
		} else if !isComment && hasText {
			s.rows = append(s.rows, r)
		}
	}
	return s
}

func isSplit(r row) bool { return len(r.cells) > 1 }

// splitRows counts the rows that have several cells.
func (s sample) splitRows() (count int) {
	for _, r := range s.rows {
		if isSplit(r) {
			count++
		}
	}
	return count
}

func (s sample) splitsHalf() bool { return len(s.rows) > 0 && 2*s.splitRows() >= len(s.rows) }
func (s sample) splitsAll() bool  { return len(s.rows) > 0 && s.splitRows() == len(s.rows) }

// typicalRows returns the rows that have the commonest number of cells, above one.
func (s sample) typicalRows() (typical []row) {
	byCount := map[int][]row{}
	for _, r := range s.rows {
		count := len(r.cells)
		byCount[count] = append(byCount[count], r)
		if count > 1 && len(byCount[count]) > len(typical) {
			typical = byCount[count]
		}
	}
	return typical
}

// hasUnquoted reports whether some cell that is not in quotes holds a text.
func (s sample) hasUnquoted(text string) bool {
	return slices.ContainsFunc(s.rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(c cell) bool { return !c.quoted && bytes.Contains(c.text, []byte(text)) })
	})
}

// leavesRowsWhole reports whether some row has one cell, other than the titles at the top.
func (s sample) leavesRowsWhole() bool {
	titles := min(mostTitles, slices.IndexFunc(s.rows, isSplit))
	return titles+s.splitRows() < len(s.rows)
}
