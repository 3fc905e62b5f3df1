package meta

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"bloomlab/engine"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

var Assert = &shell.Command{
	Name: "assert", Near: []string{"expect", "require"},
	Summary: "fail unless the last result is as claimed",
	About: "A and B are values, or fields of the last result as --json shows it: measured, results.0.verdict, " +
		"points.-1.theory (the last), victims.length. OP is one of == != < <= > >=. A null or missing field fails. " +
		"After a command on several filters, the claim must hold for each; filters.0.measured is the first one's alone. " +
		"assert and echo leave the last result in place.",
	Examples: []string{"new words n=1000", "add @english:1000", "measure", "assert measured < 2%", "assert low <= high"},
	Args:     []shell.Arg{{Name: "A OP B", Raw: true}},

	KeepsLast: true, Claim: true,
	Run: runAssert,
}

var operators = map[string]func(order int) bool{
	"==": func(order int) bool { return order == 0 },
	"!=": func(order int) bool { return order != 0 },
	"<":  func(order int) bool { return order < 0 },
	"<=": func(order int) bool { return order <= 0 },
	">":  func(order int) bool { return order > 0 },
	">=": func(order int) bool { return order >= 0 },
}

// An operand is a number, or else text.
type operand struct {
	text     string
	number   float64
	isNumber bool
	field    string // where it came from, unless it was typed
}

type asserted struct {
	Claim string `json:"claim"`
	Holds bool   `json:"holds"`
}

// Text says nothing: a script's checks should not clutter its output.
func (asserted) Text(*view.Page) {}

func runAssert(c *shell.Call) (shell.Result, error) {
	left, op, right, err := splitClaim(c.Raw)
	if err != nil {
		return nil, shell.Try(err, "assert measured < 2%")
	}
	last, fields, err := c.Last()
	if err != nil {
		return nil, err
	}
	if fields == nil {
		return nil, errors.New("assert looks at the last result, and there is none yet")
	}
	all, isSeveral := last.(shell.Several)
	if !isSeveral {
		return judgeClaim(left, op, right, fields)
	}
	// The claim must hold with each filter's fields in place of the first one's.
	var result shell.Result
	shared := fields.(map[string]any)
	for i, own := range shared["filters"].([]any) {
		fields := map[string]any{}
		for _, name := range []string{"command", "filters", "error", "try", "expected", "warnings"} {
			if value, has := shared[name]; has {
				fields[name] = value
			}
		}
		maps.Copy(fields, own.(map[string]any))
		result, err = judgeClaim(left, op, right, fields)
		if err != nil && strings.HasPrefix(left.Text(), "filters.") {
			return result, err
		} else if err != nil {
			return result, fmt.Errorf("in %s, %w", all.Names[i], err)
		}
	}
	return result, nil
}

func judgeClaim(left syntax.Word, op string, right syntax.Word, fields any) (shell.Result, error) {
	a, err := resolve(left, fields)
	if err != nil {
		return nil, err
	}
	b, err := resolve(right, fields)
	// Beside text, a bare word is text too. But != must not pass just because
	// a field is null or misspelt.
	_, notField := shell.Field(fields, right.Text())
	doubtful := op != "==" && (notField == nil || strings.Contains(right.Text(), "."))
	if !a.isNumber && (b.isNumber || err != nil && !doubtful) {
		b, err = operand{text: right.Text()}, nil
	}
	if err != nil {
		return nil, err
	}

	order := strings.Compare(a.text, b.text)
	switch {
	case a.isNumber && b.isNumber:
		order = cmp.Compare(a.number, b.number)
	case a.isNumber:
		return nil, fmt.Errorf("%s is a number and %s is not", left, right)
	case op != "==" && op != "!=":
		return nil, fmt.Errorf("%s is text, so only == and != apply", left)
	}
	result := asserted{Claim: fmt.Sprintf("%s %s %s", left, op, right), Holds: operators[op](order)}
	if result.Holds {
		return result, nil
	}
	var facts []string
	for _, o := range []operand{a, b} {
		if o.field != "" {
			facts = append(facts, o.field+" is "+o.text)
		}
	}
	return result, fmt.Errorf("%s does not hold%s", result.Claim, view.When(facts != nil, ": "+view.List(facts, "and")))
}

func splitClaim(text string) (left syntax.Word, op string, right syntax.Word, err error) {
	const marks = "=!<>≤≥≠＝！＜＞"
	start := strings.IndexAny(text, marks)
	if start >= 0 {
		rest := strings.TrimLeft(text[start:], marks)
		op = strings.NewReplacer("≤", "<=", "≥", ">=", "≠", "!=").Replace(syntax.Fold(text[start : len(text)-len(rest)]))
		if op == "=" {
			op = "=="
		}
		before, beforeErr := syntax.Split(text[:start], syntax.Keys)
		after, afterErr := syntax.Split(rest, syntax.Keys)
		if beforeErr == nil && afterErr == nil && len(before) == 1 && len(after) == 1 && operators[op] != nil {
			return before[0], op, after[0], nil
		}
	}
	return "", "", "", errors.New("assert takes A OP B, where OP is one of == != < <= > >=")
}

func resolve(word syntax.Word, fields any) (operand, error) {
	text := word.Text()
	if word.Quoted() {
		return operand{text: text}, nil
	}
	if n, err := syntax.Number(text); err == nil {
		return operand{text: text, number: n, isNumber: true}, nil
	} else if strings.ContainsAny(text[:1], "0123456789") {
		return operand{}, err
	}
	value, err := shell.Field(fields, text)
	if err != nil {
		return operand{}, err
	}
	switch value := value.(type) {
	case float64:
		return operand{engine.FormatNumber(value), value, true, text}, nil
	case string, bool:
		return operand{text: fmt.Sprint(value), field: text}, nil
	case nil:
		return operand{}, fmt.Errorf("%s is null: it is not known", text)
	case []any:
		return operand{}, fmt.Errorf("%s is a list: compare %[1]s.length, or an item such as %[1]s.0", text)
	}
	return operand{}, fmt.Errorf("%s has fields of its own: name one after a dot", text)
}
