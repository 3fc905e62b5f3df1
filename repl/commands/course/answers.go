package course

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"bloomlab/engine"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

// A solution is the right answer to a question: a field of a result.
type solution struct {
	*question
	items  []string // one, unless it is a list
	isList bool
	number float64 // NaN unless it is one number
}

// solve takes the answer from the result of the question's command.
func (q *question) solve(s *shell.Session) (solution, error) {
	_, fields, err := s.Last()
	if err != nil {
		return solution{}, err
	}
	value, err := shell.Field(fields, q.Field)
	if err != nil {
		return solution{}, failure(q.at, err)
	}
	values, isList := value.([]any)
	if !isList {
		values = []any{value}
	}
	right := solution{question: q, isList: isList, number: math.NaN()}
	for _, value := range values {
		switch value := value.(type) {
		case float64:
			right.items = append(right.items, engine.FormatNumber(value))
			if !isList {
				right.number = value
			}
		case string, bool:
			right.items = append(right.items, fmt.Sprint(value))
		default:
			return right, failure(q.at, fmt.Errorf("%s cannot be an answer: it is not a known number, a word or a list of those", q.Field))
		}
	}
	return right, nil
}

// String is the answer as a person would write it.
func (s solution) String() string {
	switch {
	case s.isList && len(s.items) == 0:
		return "none"
	case math.IsNaN(s.number):
		return view.Safe(strings.Join(shell.Names(s.items, spelt), ", "))
	case s.number == math.Floor(s.number) && s.number >= 0:
		return view.Count(uint64(s.number))
	case s.number > 1e-5 && s.number < 1:
		return fmt.Sprintf("%.3g, or %s", s.number, view.Rate(s.number))
	}
	return view.Real(s.number)
}

func spelt(word string) string {
	yesOrNo := map[string]string{"true": "yes", "false": "no"}
	return cmp.Or(yesOrNo[word], strings.Replace(word, "false_", "false ", 1))
}

// judge marks what somebody wrote.
func (s solution) judge(given string) mark {
	text := strings.Trim(strings.TrimRight(syntax.Fold(given), " .!"), " *`\"'“”‘’")
	switch {
	case text == "":
		return s.mark(given, false, nil)
	case s.isList:
		return s.mark(given, s.matchesList(text), nil)
	case strings.HasSuffix(s.Field, "verdict") && !slices.Contains(verdicts, plainWord(text)):
		return s.mark(given, false, fmt.Errorf("%.40q is not a verdict, such as present, absent or false positive", given))
	case math.IsNaN(s.number):
		return s.mark(given, plainWord(text) == plainWord(s.items[0]), nil)
	}
	correct, err := s.matchesNumber(plainNumber(text))
	if err != nil {
		err = fmt.Errorf("%.40q is not one number", given)
	}
	return s.mark(given, correct, err)
}

func (s solution) matchesNumber(text string) (bool, error) {
	const rounding = 1e-12
	number, err := syntax.Number(text)
	if err != nil {
		return false, err
	}
	if math.Abs(number-s.number) <= (max(0, s.within)+rounding)*math.Abs(s.number) {
		return true, nil
	}
	if s.within >= 0 || s.number == math.Floor(s.number) {
		return false, nil
	}
	rounds, digits, err := syntax.Rounds(s.number, text)
	return err == nil && rounds && digits >= 2, nil
}

func (s solution) matchesList(text string) bool {
	given := strings.FieldsFunc(strings.ToLower(text),
		func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;[]{}()和", r) })
	right := shell.Names(s.items, strings.ToLower)
	given = slices.DeleteFunc(given, func(word string) bool { return slices.Contains(fillers, word) && !slices.Contains(right, word) })
	if s.Field == "cells" || strings.HasSuffix(s.Field, ".cells") { // an array: its order matters, and it may be one run of digits
		return slices.Equal(given, right) || len(given) == 1 && len(given[0]) == len(right) && given[0] == strings.Join(right, "")
	}
	// A cell that two hashes pick may be named once.
	slices.Sort(given)
	slices.Sort(right)
	return slices.Equal(given, right) || slices.Equal(given, slices.Compact(right))
}

var fillers = []string{"and", "&", "none", "bit", "bits", "cell", "cells", "position", "positions", "counter", "counters"}

// verdicts are spelt as plainWord gives them.
var verdicts = []string{"present", "absent", "falsepositive", "falsenegative", "expired"}

// sameWords maps other ways to say a thing to the way that results say it.
var sameWords = map[string]string{
	"yes": "true", "y": "true", "是": "true", "no": "false", "n": "false", "否": "false",
	"probablypresent": "present", "maybepresent": "present", "存在": "present", "可能存在": "present",
	"notpresent": "absent", "definitelynotpresent": "absent", "definitelynot": "absent", "不存在": "absent",
	"afalsepositive": "falsepositive", "fp": "falsepositive", "假阳性": "falsepositive", "误判": "falsepositive", "误报": "falsepositive",
	"afalsenegative": "falsenegative", "fn": "falsenegative", "假阴性": "falsenegative",
}

// plainWord leaves out letter case, and the marks that only space out words or digits.
func plainWord(text string) string {
	pieces := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",_-[]", r) })
	hasWideCounter := slices.ContainsFunc(pieces, func(piece string) bool { return len(piece) > 1 && unicode.IsDigit(rune(piece[0])) })
	if hasWideCounter && strings.Contains(text, ",") { // 1,12 is not 11,2
		return strings.Join(pieces, ",")
	}
	word := strings.Join(pieces, "")
	return cmp.Or(sameWords[word], word)
}

// The ways in which people write numbers, and how syntax.Number would have each.
var numberHabits = sync.OnceValue(func() (habits []func(string) string) {
	for _, habit := range [][2]string{
		{`(?i)^([a-z]+ ?[=≈] ?|(about|approx\.?|approximately|roughly|[~≈约]) ?)+`, ""},
		{`(?i) ?(percent|per cent| %)$`, "%"},
		{`(?i) ?(bits?|bytes?|keys?|hashes|hash functions|cells?|counters?|位|个)( (a|per) key)?$`, ""},
		{` ?[x×*·] ?10\^\(?([-+]?\d+)\)?$`, "e$1"},
		{`^1 in `, "1/"},
		{` ?/ ?`, "/"},
		{`^(0|\d+),(\d{1,2}%?|\d{4,}%?)$|^(0),(\d+%?)$`, "$1$3.$2$4"},
		{`(\d)[, ](\d{3})\b`, "$1$2"},
		{`(\d)[, ](\d{3})\b`, "$1$2"}, // again, as neighbouring groups share a digit
	} {
		pattern := regexp.MustCompile(habit[0])
		habits = append(habits, func(text string) string { return pattern.ReplaceAllString(text, habit[1]) })
	}
	return habits
})

func plainNumber(text string) string {
	for _, rewrite := range numberHabits() {
		text = rewrite(text)
	}
	return text
}
