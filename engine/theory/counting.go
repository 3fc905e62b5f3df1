package theory

// Saturated is the expected share of m counters that some random throws take
// to their maximum: P(Binomial(throws, 1/m) >= 2^width - 1) (Fan et al., 2000).
func Saturated(m, throws uint64, width int) float64 {
	chance, _ := reaching(m, throws, 1<<width-1)
	return chance
}

// reaching returns the chance that a cell gets at least so many of the throws,
// and how many more than the average cell it then expects.
func reaching(m, throws, least uint64) (chance, excess float64) {
	if throws/m > 2*least+200 {
		return 1, 0
	}
	mean := float64(throws) / float64(m)
	eachBinomial(throws, 1/float64(m), func(count uint64, p float64) {
		if count >= least {
			chance += p
			excess += p * (float64(count) - mean)
		}
	})
	if chance == 0 {
		return 0, 0
	}
	return min(1, chance), max(0, excess/chance)
}

// Overcount is the chance that all k counters of a key that was added once
// are above 1, where the cells hold the other keys. Each cell that the key hits
// just once must also be set by them.
func (c Cells) Overcount(k int) float64 {
	// chance[once][more]: so many cells were hit once, and so many more often.
	grid := func() [][]float64 {
		rows := make([][]float64, k+2)
		for i := range rows {
			rows[i] = make([]float64, k+2)
		}
		return rows
	}
	chance, cells := grid(), float64(c.M)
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
	if c.StickAt > 0 {
		c.StickAt-- // the key itself has raised each of its counters by one
	}
	total := 0.0
	for once, allHit := range c.givenSet(k) {
		for _, p := range chance[once] {
			total += p * allHit
		}
	}
	return min(1, total)
}
