package theory

import "math"

// Saturated is the expected share of m counters that some random throws take
// to their maximum: P(Binomial(throws, 1/m) >= 2^width - 1) (Fan et al., 2000).
func Saturated(m, throws uint64, width int) float64 {
	most := uint64(1)<<width - 1
	if throws/m > 2*most+200 {
		return 1
	}
	share := 0.0
	eachBinomial(throws, 1/float64(m), func(count uint64, chance float64) {
		if count >= most {
			share += chance
		}
	})
	return min(1, share)
}

// StuckThrows accounts for saturated counters, which a delete cannot lower.
// It returns how many throws would set as many cells as stay set after some
// throws have been made and taken back.
func StuckThrows(m, takenBack uint64, width int) uint64 {
	stuck := Saturated(m, takenBack, width)
	if stuck == 1 {
		return takenBack
	}
	throws := math.Log1p(-stuck) / math.Log1p(-1/float64(m))
	return min(takenBack, uint64(math.Round(throws)))
}

// Overcount is the chance that all k counters of a key that was added once
// are above 1. Each cell that the key hits just once must also be hit by one
// of the other keys' throws.
func Overcount(m, otherThrows uint64, k int) float64 {
	// chance[once][more]: so many cells were hit once, and so many more often.
	grid := func() [][]float64 {
		rows := make([][]float64, k+2)
		for i := range rows {
			rows[i] = make([]float64, k+2)
		}
		return rows
	}
	chance, cells := grid(), float64(m)
	chance[0][0] = 1
	for range k {
		next := grid()
		for once := range k {
			for more := range k - once {
				p := chance[once][more]
				next[once+1][more] += p * max(0, 1-float64(once+more)/cells)
				next[once][more] += p * float64(more) / cells
				if once > 0 {
					next[once-1][more+1] += p * float64(once) / cells
				}
			}
		}
		chance = next
	}
	total := 0.0
	for once, allHit := range covered(m, otherThrows, k) {
		for _, p := range chance[once] {
			total += p * allHit
		}
	}
	return min(1, total)
}
