package theory

import "math"

// KeysFromFill estimates the distinct keys that set so many of m cells, by
// solving Fill for n (Swamidass and Baldi, 2007). It is infinite when every
// cell is set.
func KeysFromFill(m uint64, k int, set float64) float64 {
	if set == 0 {
		return 0
	}
	return math.Log1p(-set/float64(m)) / (float64(k) * math.Log1p(-1/float64(m)))
}

// KeysFromSlices is KeysFromFill where a key's k cells never coincide, as in
// partitioned and blocked filters.
func KeysFromSlices(m uint64, k int, set float64) float64 {
	return KeysFromFill(m/uint64(k), 1, set/float64(k))
}

// EstimateError is the standard error, in keys, of an estimate made at a
// given fill: sqrt(m(e^c - 1 - c))/k, where c = -ln(1 - fill) (Whang et al.,
// 1990, for k = 1).
func EstimateError(m uint64, k int, fill float64) float64 {
	c := -math.Log1p(-fill)
	return math.Sqrt(float64(m)*beyondLinear(c)) / float64(k)
}

// SplitBlockEstimateError is EstimateError for a blocked filter. The eight
// words of a block fill together, and the covariance of a bit with the 224
// bits of the other words adds a term.
func SplitBlockEstimateError(m uint64, fill float64) float64 {
	c := -math.Log1p(-fill)
	uneven := 1 - 256/float64(m) // a lone block always has its share of the keys
	return math.Sqrt(float64(m)*(beyondLinear(c)+224*uneven*beyondLinear(c/32))) / 8
}

// beyondLinear is e^c - 1 - c, accurate for tiny c.
func beyondLinear(c float64) float64 {
	if c < 1e-6 {
		return c * c / 2
	}
	return math.Expm1(c) - c
}
