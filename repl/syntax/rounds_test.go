package syntax

import (
	"math"
	"testing"
)

func TestRounds(t *testing.T) {
	for _, c := range []struct {
		value   float64
		written string
		holds   bool
		digits  int
	}{
		{0.030579, "3.06%", true, 3}, {0.030579, "3.05%", false, 3}, {0.030579, "3.060%", false, 4},
		{0.030579, "3%", true, 1}, {0.030579, "３．０６％", true, 3}, {0.0938, "0.094", true, 2}, {0.0938, ".09", true, 1},
		{1.24e-5, "1.2e-5", true, 2}, {1.26e-5, "1.2e-5", false, 2}, {8449, "8.4k", true, 2}, {8449, "8400", false, 4},
		{0.125, "0.12", true, 2}, {0.125, "0.13", true, 2}, {0.1251, "0.12", false, 2}, {-1.24, "-1.2", true, 2},
		{0.125, "1/8", true, 15}, {0.126, "1/8", false, 15}, {1024, "2^10", true, 15}, {0.004, "0.00", true, 0},
		{12_340_000, "1234万", true, 4}, {1.04e10, "100亿", false, 3},
		{5, "1e999", false, 0}, {5, "0e999", false, 0}, {math.NaN(), "1", false, 1},
	} {
		holds, digits, err := Rounds(c.value, c.written)
		if err != nil || holds != c.holds || digits != c.digits {
			t.Errorf("Rounds(%g, %s) = %v, %d, %v; want %v, %d", c.value, c.written, holds, digits, err, c.holds, c.digits)
		}
	}
	if _, _, err := Rounds(1, "one"); err == nil {
		t.Error("a word was taken for a number")
	}
}

func TestChineseNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"1000万": 1e7, "100亿": 1e10, "1.5萬": 15000, "2億": 2e8, "1万亿": 1e12, "5千万": 5e7, "1百万": 1e6, "１００亿": 1e10, "1/1万": 1e-4,
	} {
		if got, err := Number(text); got != want || err != nil {
			t.Errorf("Number(%s) = %g, %v; want %g", text, got, err, want)
		}
	}
	for _, text := range []string{"万", "1万5", "1k万", "1万%", "1亿万"} {
		if got, err := Number(text); err == nil {
			t.Errorf("Number(%s) = %g, and no error", text, got)
		}
	}
}
