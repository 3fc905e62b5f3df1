package syntax

import (
	"math"
	"strings"
)

// exactDigits is as many significant digits as a float64 can be trusted with.
const exactDigits = 15

// Rounds reports whether a value rounds to a number as it is written, and how
// many significant digits were written: 0.03058 rounds to 3.06%, which has three.
// A value that lies halfway may go either way. 1/8 and 2^20 are taken as exact.
func Rounds(value float64, written string) (holds bool, digits int, err error) {
	target, err := Number(written)
	if err != nil {
		return false, 0, err
	}
	distance, dust := math.Abs(value-target), math.Abs(target)*1e-15
	if math.IsInf(target, 0) {
		return false, 0, nil
	}
	plain := strings.TrimLeft(strings.ReplaceAll(Fold(written), "_", ""), "+-")
	if strings.ContainsAny(plain, "/^") {
		return distance <= dust, exactDigits, nil
	}
	scale := strings.TrimLeft(plain, "0123456789.") // such as %, k or e-5
	whole, decimals, _ := strings.Cut(strings.TrimSuffix(plain, scale), ".")
	unit, err := Number("1" + scale)
	if err != nil {
		return false, 0, err
	}
	lastPlace := unit * math.Pow10(-len(decimals))
	return !math.IsInf(unit, 0) && distance <= lastPlace/2+dust, len(strings.TrimLeft(whole+decimals, "0")), nil
}
