package wordlists

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A layout says where a column's cells are.
type layout struct {
	separator Separator
	index     int // of the column, from 0
	columns   int // in the header; 0 if there is none
}

// A table is the start of a file, which shows how the rest is laid out.
type table struct {
	*keyFile
	stated Separator // by --separator or by the file; "" if it has to be found
}

// separatorLine is a first line such as sep=; by which a spreadsheet names its separator.
var separatorLine = regexp.MustCompile(`^"?sep=([^"\n])"?[,;\t ]*\n`)

func openColumn(file *keyFile, column string, separator Separator) (Reader, error) {
	if match := separatorLine.FindSubmatch(file.unread); match != nil {
		file.unread = file.unread[len(match[0]):]
		separator = cmp.Or(separator, Separator(match[1]))
	}
	t := table{file, separator}
	var found layout
	number, err := strconv.Atoi(column)
	if err == nil {
		found, err = t.byNumber(number)
	} else {
		found, err = t.byName(strings.Trim(column, `"`))
	}
	return &columnReader{keyFile: file, layout: found}, err
}

func (t table) sample(separator Separator) sample {
	return takeSample(t.unread, separator, !t.verbatim)
}

func (t table) byNumber(number int) (layout, error) {
	separator, err := t.findSeparator()
	if err != nil {
		return layout{}, err
	}
	rows := t.sample(separator).rows
	if number < 1 || len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) >= number }) {
		return layout{}, t.withFirstRow(fmt.Sprintf("has no column %d; they count from 1", number))
	}
	return layout{separator: separator, index: number - 1}, nil
}

// byName also passes over the header, and all that is above it.
func (t table) byName(name string) (layout, error) {
	if name == "" {
		return layout{}, t.withFirstRow(fmt.Sprintf("is a table: pick a column by its name or number, as in @%s[NAME]", t.name))
	}
	header, separator, found := t.findHeader(name)
	if !found {
		if likeliest, doubt := t.findSeparator(); doubt != nil {
			if _, fits := t.sample(likeliest).header(name); fits {
				return layout{}, doubt
			}
		}
		return layout{}, t.withFirstRow(fmt.Sprintf("has no column %q", name))
	}
	places := header.placesOf(name)
	if len(places) > 1 {
		err := fmt.Errorf("%s has two columns called %q: pick one by number, which counts the header as a key", t.name, name)
		return layout{}, fixable(err, Fix{Column: strconv.Itoa(places[0] + 1)}, Fix{Column: strconv.Itoa(places[1] + 1)})
	}
	t.unread = t.unread[header.end:]
	t.comments.Add(int64(header.comments))
	return layout{separator, places[0], len(header.cells)}, nil
}

// withFirstRow is an error that shows the columns that there are.
func (t table) withFirstRow(problem string) error {
	separator, _ := t.findSeparator() // the likeliest will do
	s := t.sample(separator)
	rows := append(s.typicalRows(), s.rows...)
	if len(rows) == 0 {
		return fmt.Errorf("%s %s. It is empty", t.name, problem)
	}
	return fmt.Errorf("%s %s. Its first row is: %.300s", t.name, problem, strings.Join(rows[0].names(), ", "))
}
