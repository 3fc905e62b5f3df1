package syntax

import (
	"slices"
	"testing"
)

func TestCells(t *testing.T) {
	for _, c := range []struct {
		text    string
		areBits bool
		want    string
	}{
		{"000101", true, "000101"}, {"0001 01", true, "000101"}, {"[0, 1, 1]", true, "011"}, {"０１|１０", true, "0110"},
		{"0,12,1", false, "0,12,1"}, {"0 12 1", false, "0,12,1"}, {"021", false, "0,2,1"}, {"0，2、1", false, "0,2,1"},
	} {
		values, err := Cells(c.text, c.areBits)
		if got := FormatCells(values, c.areBits); err != nil || got != c.want {
			t.Errorf("Cells(%s) = %s, %v; want %s", c.text, got, err, c.want)
		}
	}
	for _, text := range []string{"01x", "0,,1", "0,-1", "0.5", "0,1 1", "1,99999999999999999999"} {
		if values, err := Cells(text, false); err == nil {
			t.Errorf("Cells(%s) = %v, and no error", text, values)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string][]float64{
		"8.2MB": {8_200_000}, "100,1KiB": {100, 1024}, "1KB..3KB:1KB": {1000, 2000, 3000}, "1MiB..4MiB:x2": {1 << 20, 2 << 20, 4 << 20},
		"10..23:x1.5": {10, 15, 22},
	} {
		if got, err := Sizes(text, 10); err != nil || !slices.Equal(got, want) {
			t.Errorf("Sizes(%s) = %v, %v; want %v", text, got, err, want)
		}
	}
}
