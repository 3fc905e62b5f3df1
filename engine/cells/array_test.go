package cells

import (
	"testing"

	"pgregory.net/rapid"
)

// Working on a word of cells at once must equal working on each.
func TestPackedArithmetic(t *testing.T) {
	for width := 1; width <= 32; width++ {
		rapid.Check(t, func(t *rapid.T) {
			cells, most := rapid.IntRange(1, 70).Draw(t, "cells"), uint64(1)<<width-1
			values := rapid.SliceOfN(rapid.Uint64Range(0, most), cells, cells)
			xs, ys := values.Draw(t, "xs"), values.Draw(t, "ys")
			pack := func(values []uint64) *Array {
				a := New(uint64(cells), width)
				for i, value := range values {
					a.Put(uint64(i), value)
				}
				return &a
			}
			sum, least, greatest := pack(xs), pack(xs), pack(xs)
			sum.Combine(pack(ys), Sum)
			least.Combine(pack(ys), Minimum)
			greatest.Combine(pack(ys), Maximum)

			from := rapid.IntRange(0, cells).Draw(t, "from")
			var used, saturated, differing int
			for i, x := range xs {
				y, cell := ys[i], uint64(i)
				if sum.Get(cell) != min(most, x+y) || least.Get(cell) != min(x, y) || greatest.Get(cell) != max(x, y) {
					t.Fatalf("%d and %d give %d, %d and %d", x, y, sum.Get(cell), least.Get(cell), greatest.Get(cell))
				}
				used, saturated, differing = used+OneIf(i >= from && x != 0), saturated+OneIf(x == most), differing+OneIf(x != y)
			}
			a := pack(xs)
			if a.Used(uint64(from), a.Len()) != uint64(used) || a.Saturated() != uint64(saturated) || a.Differing(pack(ys)) != uint64(differing) {
				t.Fatal("miscounted")
			}
		})
	}
}
