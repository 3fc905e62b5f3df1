package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// tiny reports whether v has too many leading zeros to count at a glance.
func tiny(v float64) bool { return v != 0 && math.Abs(v) < 0.99e-5 }

// formatAll writes an axis's values in one notation.
func (a Axis) formatAll(values []float64) []string {
	anyTiny := slices.ContainsFunc(values, tiny)
	anyLong := slices.ContainsFunc(values, func(v float64) bool { return v != significant(v, 3) })
	anyLarge := slices.ContainsFunc(values, func(v float64) bool { return v >= 10_000 })
	texts := make([]string, len(values))
	for i, v := range values {
		switch {
		case v == 0:
			texts[i] = "0"
		case anyTiny || math.Abs(v) >= 1e15:
			texts[i] = powerOfTen(v)
		case a.Rate:
			texts[i] = decimal(100*v) + "%"
		case anyLarge && !anyLong:
			texts[i] = abbreviated(v)
		default:
			texts[i] = decimal(v)
		}
	}
	return texts
}

func (a Axis) format(v float64) string { return a.formatAll([]float64{v})[0] }

func significant(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return rounded
}

func decimal(v float64) string { return strconv.FormatFloat(significant(v, 12), 'f', -1, 64) }

// abbreviated writes 20000 as 20k.
func abbreviated(v float64) string {
	suffixes := []string{"", "k", "M", "G", "T"}
	for math.Abs(v) >= 1000 && len(suffixes) > 1 {
		v, suffixes = v/1000, suffixes[1:]
	}
	return decimal(v) + suffixes[0]
}

// powerOfTen writes 2e-9 as 2×10⁻⁹.
func powerOfTen(v float64) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(significant(v, 12), 'e', -1, 64), "e")
	n, _ := strconv.Atoi(exponent)
	if n == 0 {
		return mantissa
	}
	return strings.TrimPrefix(mantissa+"×10", "1×") + translate(strconv.Itoa(n), "0123456789-", superscripts)
}

// eNotation turns powerOfTen's 2×10⁻⁹ back into 2e-9, for a terminal.
func eNotation(s string) string {
	if strings.ContainsAny(s, superscripts) && !strings.Contains(s, "×") {
		s = "1×" + s
	}
	return translate(strings.Replace(s, "×10", "e", 1), superscripts, "0123456789-")
}
