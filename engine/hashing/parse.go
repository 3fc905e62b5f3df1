package hashing

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
)

const maxFormulaText = 2000

// typeset turns the symbols of a printed exercise into those of a keyboard.
var typeset = strings.NewReplacer(
	"×", "*", "·", "*", "−", "-", "–", "-", "÷", "/", "²", "^2", "³", "^3",
	"**", "^", "（", "(", "）", ")", "，", ",", "＋", "+",
)

// parse reads formulas that are separated by commas. From loosest to tightest:
//
//	formula = sum { "mod" product }
//	sum     = product { ("+" | "-") product }
//	product = signed { ("*" | "/" | "%") signed | power }
//	signed  = "-" signed | power
//	power   = ( number | "x" | "(" formula ")" ) [ "^" signed ]
//
// So 3x+7 mod 11 is (3x+7) mod 11, as it is on a blackboard.
func parse(text string) ([]formula, error) {
	if len(text) > maxFormulaText {
		return nil, fmt.Errorf("the limit is %d characters", maxFormulaText)
	}
	var formulas []formula
	for part := range strings.SplitSeq(typeset.Replace(strings.ToLower(text)), ",") {
		part = strings.Join(strings.Fields(part), " ")
		p := parser{rest: part}
		p.formula()
		if p.rest != "" {
			p.fail("an operator (+ - * / ^ mod)")
		}
		if p.err != nil {
			return nil, p.err
		}
		formulas = append(formulas, formula{part, p.steps})
	}
	return formulas, nil
}

type parser struct {
	rest  string
	steps []step
	err   error
}

func (p *parser) take(token string) bool {
	rest, found := strings.CutPrefix(p.rest, token)
	p.rest = strings.TrimLeft(rest, " ")
	return found
}

// operator takes the next character if it is one of ops, and returns it or 0.
func (p *parser) operator(ops string) rune {
	for _, op := range ops {
		if p.take(string(op)) {
			return op
		}
	}
	return 0
}

func (p *parser) emit(op rune) { p.steps = append(p.steps, step{op: op}) }

func (p *parser) fail(wanted string) {
	switch {
	case p.err != nil:
	case p.rest == "":
		p.err = fmt.Errorf("a formula ends where %s should be", wanted)
	default:
		p.err = fmt.Errorf("%q stands where %s should be", p.rest, wanted)
	}
	p.rest = ""
}

func (p *parser) formula() {
	p.sum()
	for p.take("mod") {
		p.product()
		p.emit('%')
		if p.operator("+-") != 0 && p.err == nil {
			p.err = errors.New("a mod b + c is ambiguous: write (a mod b) + c or a mod (b + c)")
		}
	}
}

func (p *parser) sum() {
	p.product()
	for op := p.operator("+-"); op != 0; op = p.operator("+-") {
		p.product()
		p.emit(op)
	}
}

func (p *parser) product() {
	p.signed()
	for {
		op := p.operator("*/%")
		if op == 0 && !strings.HasPrefix(p.rest, "x") && !strings.HasPrefix(p.rest, "(") {
			return
		}
		if op == 0 {
			op = '*' // as in 3x
		}
		p.signed()
		p.emit(op)
	}
}

func (p *parser) signed() {
	if !p.take("-") {
		p.power()
		return
	}
	p.steps = append(p.steps, step{number: new(big.Int)})
	p.signed()
	p.emit('-')
}

func (p *parser) power() {
	digits := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789"))]
	switch {
	case digits != "":
		p.take(digits)
		number, _ := new(big.Int).SetString(digits, 10)
		p.steps = append(p.steps, step{number: number})
	case p.take("x"):
		p.emit('x')
	case p.take("("):
		p.formula()
		if !p.take(")") {
			p.fail(`")"`)
		}
	default:
		p.fail(`x, a number or "("`)
	}
	if p.take("^") {
		p.signed()
		p.emit('^')
	}
}
