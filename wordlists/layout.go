package wordlists

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A layout says where a column's cells are.
type layout struct {
	separator rune
	index     int // of the column, from 0
	skip      int // lines before the first row of keys
	columns   int // in the header; 0 if there is none
}

var separators = []rune{',', ';', '\t'}

// noSeparator reads a table of one column, whose cells may hold any of them.
const noSeparator = '\x1f'

// FindSeparator reads a separator as it is typed: one character, or its name.
func FindSeparator(text string) (rune, error) {
	names := map[string]rune{"comma": ',', "semicolon": ';', "space": ' ', "tab": '\t', `\t`: '\t'}
	if separator, named := names[strings.ToLower(text)]; named {
		return separator, nil
	}
	if chars := []rune(text); len(chars) == 1 && chars[0] != '"' {
		return chars[0], nil
	}
	return 0, fmt.Errorf(`--separator takes comma, space, tab or one character other than a quote, such as ";", not %.20q`, text)
}

// A row is one of the first rows of a table, as one separator splits it.
type row struct {
	cells   []string
	endLine int
}

func firstRows(start []byte, separator rune) []row {
	const enough = 200
	reader := newRows(bytes.NewReader(start), separator)
	var rows []row
	for range enough {
		cells, err := reader.Read()
		if err != nil || !slices.ContainsFunc(cells, hasText) {
			continue // the end, or a title that is not a proper row
		}
		rows = append(rows, row{slices.Clone(cells), bytes.Count(start[:reader.InputOffset()], newline)})
		for i, cell := range cells {
			rows[len(rows)-1].cells[i] = strings.TrimSpace(cell)
		}
	}
	return rows
}

func findLayout(start []byte, name, column string, tabs bool) (layout, error) {
	if number, err := strconv.Atoi(column); err == nil {
		return layoutByNumber(start, name, number, tabs)
	}
	if column == "" {
		return layout{}, fmt.Errorf("%s is a table: pick a column by its name or number, as in @%[1]s[NAME]. %s", name, describeHeader(start))
	}
	return layoutByName(start, name, strings.Trim(column, `"`))
}

// layoutByName takes the first row that holds the name as the header. If the
// name stands alone there and the very next row holds it too, the first was a title.
func layoutByName(start []byte, name, column string) (layout, error) {
	isName := func(cell string) bool {
		return strings.EqualFold(strings.Join(strings.Fields(cell), " "), strings.Join(strings.Fields(column), " "))
	}
	var found layout
	var header []string
	for _, separator := range separators {
		rows := firstRows(start, separator)
		i := slices.IndexFunc(rows, func(r row) bool { return slices.ContainsFunc(r.cells, isName) })
		if i < 0 {
			continue
		}
		titled := len(rows[i].cells) == 1 && i+1 < len(rows) && len(rows[i+1].cells) > 1 && slices.ContainsFunc(rows[i+1].cells, isName)
		if titled {
			i++
		}
		r := rows[i]
		better := len(r.cells) > 1 && (r.endLine < found.skip || r.endLine == found.skip && found.columns == 1)
		if header == nil || titled || better {
			found, header = layout{separator, slices.IndexFunc(r.cells, isName), r.endLine, len(r.cells)}, r.cells
		}
	}
	switch {
	case header == nil:
		return layout{}, fmt.Errorf("%s has no column %q. %s", name, column, describeHeader(start))
	case slices.ContainsFunc(header[found.index+1:], isName):
		return layout{}, fmt.Errorf("%s has two columns called %q: pick one by number, as in @%[1]s[%[3]d], which counts the header as a key", name, column, found.index+1)
	case found.columns == 1:
		found.separator = noSeparator
	}
	return found, nil
}

func layoutByNumber(start []byte, name string, number int, tabs bool) (layout, error) {
	found := layout{index: number - 1}
	if hint, _, _ := bytes.Cut(start, newline); len(hint) == len("sep=;") && bytes.HasPrefix(hint, []byte("sep=")) {
		found.skip, start = 1, start[len(hint):] // a spreadsheet's note to itself
	}
	likeliest := likeliestSeparators(start)
	if tabs {
		likeliest = []rune{'\t'}
	}
	if len(likeliest) > 1 {
		return layout{}, fmt.Errorf("%s could be separated by %q or by %q: pick the column by its name", name, likeliest[0], likeliest[1])
	}
	found.separator = likeliest[0]
	rows := firstRows(start, found.separator)
	if number < 1 || len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) >= number }) {
		return layout{}, fmt.Errorf("%s has no column %d; they count from 1. %s", name, number, describeHeader(start))
	}
	return found, nil
}

// likeliestSeparators returns those under which most rows have the same
// number of cells. One that splits neither the first row nor half of them is
// not likely, and then the comma is.
func likeliestSeparators(start []byte) []rune {
	likeliest, most := []rune{','}, 0
	for _, separator := range separators {
		rows, agreeing := firstRows(start, separator), len(typicalRows(start, separator))
		switch {
		case agreeing == 0 || len(rows[0].cells) == 1 && 2*agreeing < len(rows):
		case agreeing > most:
			likeliest, most = []rune{separator}, agreeing
		case agreeing == most:
			likeliest = append(likeliest, separator)
		}
	}
	return likeliest
}

// typicalRows returns the rows that have the commonest number of cells, above one.
func typicalRows(start []byte, separator rune) (typical []row) {
	byWidth := map[int][]row{}
	for _, r := range firstRows(start, separator) {
		if width := len(r.cells); width > 1 {
			if byWidth[width] = append(byWidth[width], r); len(byWidth[width]) > len(typical) {
				typical = byWidth[width]
			}
		}
	}
	return typical
}

func describeHeader(start []byte) string {
	separator := likeliestSeparators(start)[0]
	rows := append(typicalRows(start, separator), firstRows(start, separator)...)
	if len(rows) == 0 {
		return "It is empty."
	}
	return fmt.Sprintf("Its first row is: %.300s", strings.Join(rows[0].cells, ", "))
}
