package cells

import "math/bits"

// lanes treats a word as several cells side by side, to work on all at once.
type lanes struct {
	count     uint64 // of cells
	low, high uint64 // the lowest and the highest bit of each
}

func newLanes(count, width uint64) lanes {
	l := lanes{count: count}
	for i := range count {
		l.low |= 1 << (i * width)
	}
	l.high = l.low << (width - 1)
	return l
}

// nonzero marks, by its highest bit, each cell of w that is not 0: adding
// all ones to a cell's lower bits carries unless they are all zero.
func (l lanes) nonzero(w uint64) uint64 {
	lower := l.high - l.low
	return (w&lower + lower | w) & l.high
}

// firstZero marks the lowest cell of w that is 0, if any: taking 1 from every
// cell borrows there. Higher cells may be marked too.
func (l lanes) firstZero(w uint64) uint64 { return (w - l.low) &^ w & l.high }

// spread turns a mark in a cell's highest bit into ones throughout the cell.
func (l lanes) spread(marks uint64) uint64 {
	return marks | (marks - marks>>bits.TrailingZeros64(l.high))
}

// saturatingSum adds cell to cell, and stops each at its largest value.
func (l lanes) saturatingSum(x, y uint64) uint64 {
	lower := x&^l.high + y&^l.high
	carried := (x&y | (x|y)&lower) & l.high
	return lower ^ (x^y)&l.high | l.spread(carried)
}

// minimum keeps the lesser of each pair of cells.
func (l lanes) minimum(x, y uint64) uint64 {
	all := l.spread(l.high)
	excess := all - l.saturatingSum(all-x, y) // x - y, or 0 where y is larger
	return x - excess
}

func (l lanes) maximum(x, y uint64) uint64 { return x + y - l.minimum(x, y) }
