package engine

import (
	"encoding/binary"
	"math/bits"
)

// An Array is a row of cells of 1 to 32 bits each, packed without gaps. Cell i
// starts at bit i*width, and bit 0 is the lowest of the first byte.
type Array struct {
	Label     string // tells it from the filter's other arrays, if any
	Group     uint64 // cells in a slice, block or bucket; 0 if there are none
	GroupName string

	packing
	cells uint64
}

// A packing is small enough for a hot loop to keep its copy in registers.
type packing struct {
	data  []byte // with spare bytes, so that any cell can be read as a word
	width uint64
}

const spareBytes = 8

func newArray(cells uint64, width int) Array {
	data := allocate[byte](packedBytes(cells, width) + spareBytes)
	return Array{packing: packing{data, uint64(width)}, cells: cells}
}

func packedBytes(cells uint64, width int) uint64 {
	return (cells*uint64(width) + 7) / 8
}

// Len is the number of cells.
func (a *Array) Len() uint64 { return a.cells }

// Width is the number of bits in a cell.
func (a *Array) Width() int { return int(a.width) }

// Max is the largest value that a cell can hold.
func (a packing) Max() uint64 { return 1<<(a.width&63) - 1 }

// Get returns the value of a cell.
func (a packing) Get(cell uint64) uint64 { return a.from(cell) & a.Max() }

// from returns at least 57 bits, starting with those of a cell.
func (a packing) from(cell uint64) uint64 {
	bit := cell * a.width
	return word(a.data, bit/8) >> (bit % 8)
}

// adjust adds to a cell. The change wraps around to subtract, and must leave
// a value that fits.
func (a packing) adjust(cell, change uint64) {
	bit := cell * a.width
	putWord(a.data, bit/8, word(a.data, bit/8)+change<<(bit%8))
}

func (a packing) put(cell, value uint64) { a.adjust(cell, value-a.Get(cell)) }

func (a *Array) packed() []byte { return a.data[:len(a.data)-spareBytes] }

func word(data []byte, at uint64) uint64 {
	return binary.LittleEndian.Uint64(data[at : at+8 : at+8])
}

func putWord(data []byte, at, value uint64) {
	binary.LittleEndian.PutUint64(data[at:at+8:at+8], value)
}

// lanes returns as many cells as one read can hold. Cells that divide a word
// evenly can use all of it; others may start up to 7 bits into a byte.
func (a *Array) lanes() lanes {
	if 64%a.width == 0 {
		return newLanes(64/a.width, a.width)
	}
	return newLanes(57/a.width, a.width)
}

// Used counts the cells that are not 0, from one cell up to but not including another.
func (a *Array) Used(from, to uint64) uint64 {
	return a.countUnlike(from, to, 0)
}

// Saturated counts the cells that hold their largest value.
func (a *Array) Saturated() uint64 {
	return a.cells - a.countUnlike(0, a.cells, a.Max())
}

func (a *Array) countUnlike(from, to, value uint64) (count uint64) {
	l := a.lanes()
	pattern := l.low * value
	for from < to {
		if from%l.count != 0 || to-from < l.count { // a ragged end
			count += min(1, a.Get(from)^value)
			from++
			continue
		}
		for ; to-from >= l.count; from += l.count {
			count += uint64(bits.OnesCount64(l.nonzero(a.from(from) ^ pattern)))
		}
	}
	return count
}

// Differing counts the cells that differ from those of an array of the same shape.
func (a *Array) Differing(b *Array) (count uint64) {
	l := a.lanes()
	for cell := uint64(0); cell < a.cells; cell += l.count {
		count += uint64(bits.OnesCount64(l.nonzero(a.from(cell) ^ b.from(cell))))
	}
	return count
}

// combine replaces a's cells, a word of them at a time, by the result of op
// on them and b's.
func (a *Array) combine(b *Array, op func(l lanes, x, y uint64) uint64) {
	l := a.lanes()
	all := l.low * a.Max()
	for cell := uint64(0); cell < a.cells; cell += l.count {
		x := a.from(cell) & all
		a.adjust(cell, op(l, x, b.from(cell)&all)-x)
	}
}
