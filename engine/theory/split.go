package theory

import "math"

// PartitionedFill is the expected share of set cells when each key sets one
// cell in each of k slices of m/k cells.
func PartitionedFill(m, n uint64, k int) float64 {
	return atLeastOnce(float64(k)/float64(m), float64(n))
}

// Partitioned is the false-positive rate of a partitioned filter,
// (1 - (1 - k/m)^n)^k. Slices are independent, so it is exact (Bloom, 1970,
// gives the same expression).
func Partitioned(m, n uint64, k int) float64 {
	return math.Pow(PartitionedFill(m, n, k), float64(k))
}

// PartitionedSpread is the variance of a partitioned filter's rate from one
// filter to the next.
func PartitionedSpread(m, n uint64, k int) float64 {
	rate := Partitioned(m, n, k)
	return max(0, math.Pow(bothSet(m/uint64(k), n), float64(k))-rate*rate)
}

// bothSet is AllSet for two probes: the mean square of the fill.
func bothSet(m, throws uint64) float64 { return AllSet(m, throws, 2) }

// PartitionedReads is the expected number of cells that a lookup of an absent
// key reads in a partitioned filter.
func PartitionedReads(m, n uint64, k int) float64 {
	fill, reads := PartitionedFill(m, n, k), 0.0
	for i := range k {
		reads += math.Pow(fill, float64(i))
	}
	return reads
}

// SplitBlock is the false-positive rate of a filter whose keys set one bit in
// each of the eight 32-bit words of one block: the rate of a block that holds
// j keys, averaged over a binomial j (Putze, Sanders and Singler, 2007).
func SplitBlock(blocks, n uint64) float64 {
	return overBlocks(blocks, n, func(keys uint64) float64 { return Fill(32, keys) })
}

// SplitBlockSpread is the variance of that rate from one filter to the next,
// or a little more: it takes the blocks as independent.
func SplitBlockSpread(blocks, n uint64) float64 {
	rate := SplitBlock(blocks, n)
	square := overBlocks(blocks, n, func(keys uint64) float64 { return bothSet(32, keys) })
	return max(0, square-rate*rate) / float64(blocks)
}

// overBlocks is the chance that something holds for all eight words of a
// block, given its chance for one word of a block with so many keys.
func overBlocks(blocks, n uint64, inOneWord func(keys uint64) float64) float64 {
	const alwaysFull = 4000 // keys in a block
	if n/blocks > alwaysFull {
		return 1
	}
	total := 0.0
	eachBinomial(n, 1/float64(blocks), func(keys uint64, chance float64) {
		total += chance * math.Pow(inOneWord(keys), 8)
	})
	return min(1, total)
}

// eachBinomial visits the outcomes of Binomial(tries, p) from 0 up, until the
// rest are too unlikely to matter. Its time grows with the mean.
func eachBinomial(tries uint64, p float64, visit func(successes uint64, chance float64)) {
	if p >= 1 {
		visit(tries, 1)
		return
	}
	const negligible = -700 // the logarithm of a chance
	mean := float64(tries) * p
	logChance, logOdds := float64(tries)*math.Log1p(-p), math.Log(p/(1-p))
	for j := uint64(0); j <= tries && (float64(j) <= mean || logChance > negligible); j++ {
		visit(j, math.Exp(logChance))
		logChance += logOdds + math.Log(float64(tries-j)/float64(j+1))
	}
}
