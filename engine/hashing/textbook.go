package hashing

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"
)

// maxBits bounds every value in a textbook hash, so that x^x^x fails at once.
const maxBits = 4096

// A formula is one hash function of a textbook exercise, in postfix order.
type formula struct {
	text  string
	steps []step
}

// A step pushes a number or x, or replaces the top two values by a result.
type step struct {
	op     rune // one of + - * / % ^, or x, or 0 for a number
	number *big.Int
}

// IsTextbook tells a list of formulas from a (perhaps misspelt) name.
func IsTextbook(text string) bool {
	rest := strings.ReplaceAll(strings.ToLower(text), "mod", "")
	return strings.ContainsAny(text, "+*/^%(, ") ||
		!strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsLetter(r) && r != 'x' })
}

func compile(text string) (*Family, error) {
	formulas, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("in hash=%q: %w", text, err)
	}
	family := &Family{Rule: "formula i of x, mod m", Digest: murmur, formulas: formulas}
	var texts []string
	for _, f := range formulas {
		texts = append(texts, f.text)
		family.Cost = max(family.Cost, 40+10*len(f.steps))
	}
	family.Name = strings.Join(texts, ", ")
	family.positions = func(keys *Batch, _ uint32, i, m uint64) func(int) uint64 {
		var calc calculator
		var rest big.Int
		cells := new(big.Int).SetUint64(m)
		return func(key int) uint64 {
			value, err := calc.evaluate(formulas[i], keys.Key(key))
			if err != nil {
				return 0 // Accepts and Hashable keep such keys away
			}
			return rest.Mod(value, cells).Uint64()
		}
	}
	return family, nil
}

// FixedK is the number of formulas in a textbook hash, and 0 for any other.
func (f *Family) FixedK() int { return len(f.formulas) }

// Accepts returns how many keys, from the first, the family can hash, and why
// it cannot hash the next. Only a textbook hash refuses any.
func (f *Family) Accepts(keys *Batch) (int, error) {
	if f.formulas == nil {
		return keys.Len(), nil
	}
	var calc calculator
	for i, key := range keys.Keys() {
		if err := f.try(&calc, key); err != nil {
			return i, err
		}
	}
	return keys.Len(), nil
}

// Hashable is Batch.All without the keys that the family cannot hash, which
// no filter can hold.
func (f *Family) Hashable(keys *Batch) []int {
	all := keys.All()
	if f.formulas == nil {
		return all
	}
	var calc calculator
	return slices.DeleteFunc(all, func(key int) bool { return f.try(&calc, keys.Key(key)) != nil })
}

func (f *Family) try(calc *calculator, key []byte) error {
	for _, formula := range f.formulas {
		if _, err := calc.evaluate(formula, key); err != nil {
			return fmt.Errorf("the hash %q cannot take the key %.40q: %w", formula.text, key, err)
		}
	}
	return nil
}

// Working shows how position i of a key comes about, before it is taken mod m.
// It is empty unless this is a textbook hash.
func (f *Family) Working(key []byte, i int) string {
	if f.formulas == nil {
		return ""
	}
	value, err := new(calculator).evaluate(f.formulas[i], key)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s = %v", f.formulas[i].text, value)
}

// A calculator keeps its numbers between keys, to spare their allocation.
type calculator struct {
	x     big.Int
	stack []big.Int
}

func (c *calculator) evaluate(f formula, key []byte) (*big.Int, error) {
	if len(key) > maxBits/4 {
		return nil, errors.New("it is too long")
	}
	if _, ok := c.x.SetString(string(key), 10); !ok {
		return nil, errors.New("it needs whole numbers, such as 42 or @ints:100")
	}
	if len(c.stack) < len(f.steps) {
		c.stack = make([]big.Int, len(f.steps))
	}
	top := -1
	for _, s := range f.steps {
		switch s.op {
		case 0:
			top++
			c.stack[top].Set(s.number)
		case 'x':
			top++
			c.stack[top].Set(&c.x)
		default:
			top--
			if err := apply(s.op, &c.stack[top], &c.stack[top+1]); err != nil {
				return nil, err
			}
		}
	}
	return &c.stack[0], nil
}

var errTooLarge = fmt.Errorf("a value passes 2^%d", maxBits)

// apply leaves "a op b" in a. A remainder is never negative, as in mathematics.
func apply(op rune, a, b *big.Int) error {
	if (op == '/' || op == '%') && b.Sign() == 0 {
		return errors.New("it divides by zero")
	}
	switch op {
	case '+':
		a.Add(a, b)
	case '-':
		a.Sub(a, b)
	case '*':
		a.Mul(a, b)
	case '/':
		a.Div(a, b)
	case '%':
		a.Mod(a, b)
	case '^':
		if b.Sign() < 0 {
			return errors.New("a power is negative")
		}
		if b.BitLen() > 16 || int64(a.BitLen()-1)*b.Int64() > maxBits {
			return errTooLarge
		}
		a.Exp(a, b, nil)
	}
	if a.BitLen() > maxBits {
		return errTooLarge
	}
	return nil
}
