package view

import (
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

var (
	// unbreakable matches a style's escape sequence, a number, or else one character with its accents.
	unbreakable = regexp.MustCompile(`(?s)\x1b\[[0-9;]*m|0x[0-9a-f]+|` +
		`\d{1,3}(,\d{3})+\b(\.\d+)?%?|\d+(\.\d+)?([e^][-+]?\d+)?[%kMG]?|.\pM*`)
	// continuesNumber matches a word that belongs with the number before it.
	continuesNumber = regexp.MustCompile(`^([KMGTPE]i?B\b|[–-]$)`)
	endsInNumber    = regexp.MustCompile(`\d%?$`)
	endsInDash      = regexp.MustCompile(`\d%? [–-]$`)
)

// pieces cuts text wherever a line of this width may end. A piece that had a
// space before it begins with that space.
func pieces(text string, width int) (all []string) {
	for i, word := range strings.Split(text, " ") {
		parts := breakUp(word, width)
		if i > 0 {
			parts[0] = " " + parts[0]
		}
		if last := len(all) - 1; i > 0 && oneQuantity(all[last], word) && Width(all[last]+parts[0]) <= width+1 {
			all[last], parts = all[last]+parts[0], parts[1:]
		}
		all = append(all, parts...)
	}
	return all
}

// oneQuantity reports whether word goes on with what is before it, as in "9.59 MB" and "418 – 431".
func oneQuantity(before, word string) bool {
	before, word = ansi.Strip(before), ansi.Strip(word)
	return continuesNumber.MatchString(word) && endsInNumber.MatchString(before) || endsInDash.MatchString(before)
}

// breakUp cuts a word that is wider than a line, but never within a number.
// Chinese prose is such a word, and so is m=1000,2000,3000.
func breakUp(word string, width int) (parts []string) {
	if Width(word) <= width {
		return []string{word}
	}
	part, used := "", 0
	for _, next := range unbreakable.FindAllString(word, -1) {
		if used > 0 && Width(next) > 0 && used+Width(next) > width {
			parts, part, used = append(parts, part), "", 0
		}
		part, used = part+next, used+Width(next)
	}
	return append(parts, part)
}

// keepNumbersWhole prepares a line that the terminal will wrap. Spaces push a
// number that would straddle the edge onto the next row. A line break would do
// too, but a command copied from the screen would then be two commands.
func keepNumbersWhole(line string, columns int) string {
	var kept strings.Builder
	column := 0
	for _, piece := range pieces(line, columns) {
		word, spaced := strings.CutPrefix(piece, " ")
		if spaced {
			kept.WriteByte(' ')
			column = column%columns + 1
		}
		if column > 0 && column+Width(word) > columns && strings.ContainsAny(ansi.Strip(word), "0123456789") {
			kept.WriteString(strings.Repeat(" ", columns-column))
			column = 0
		}
		kept.WriteString(word)
		column = advance(column, word, columns)
	}
	return kept.String()
}

// advance returns how much of its last row is in use once a terminal has shown text.
func advance(column int, text string, columns int) int {
	rows := ansi.Hardwrap(strings.Repeat(" ", column)+text, columns, true)
	return Width(rows[strings.LastIndexByte(rows, '\n')+1:])
}
