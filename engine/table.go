package engine

import (
	"math"
	"runtime"
	"slices"
	"strconv"

	"bloomlab/engine/hashing"
)

// A table is the part that every filter of one array has in common.
type table struct {
	design     *Design
	cells      Array
	distortion Distortion
}

func newTable(d *Design, cells Array) table { return table{design: d, cells: cells} }

// Distortion returns the filter's own record of it.
func (t *table) Distortion() *Distortion { return &t.distortion }

// Design returns the settings that the filter was built with.
func (t *table) Design() *Design { return t.design }

// Bytes is the size of the packed cells.
func (t *table) Bytes() uint64 { return uint64(len(t.cells.packed())) }

// Arrays returns the filter's one array.
func (t *table) Arrays() []*Array { return []*Array{&t.cells} }

func (t *table) used() uint64 { return t.cells.Used(0, t.cells.Len()) }

// merge combines the cells with those of a filter of the same design.
func (t *table) merge(other Filter, op func(l lanes, x, y uint64) uint64) error {
	if err := t.design.Matches(other.Design()); err != nil {
		return err
	}
	t.cells.combine(other.Arrays()[0], op)
	theirs := DistortionOf(other)
	t.distortion.Extra = t.distortion.Extra || theirs.Extra
	t.distortion.Missing = t.distortion.Missing || theirs.Missing
	return nil
}

// intersect is merge for an operation that keeps what both have. Different
// keys may have set a cell on each side, so it can outlive them.
func (t *table) intersect(other Filter, op func(l lanes, x, y uint64) uint64) error {
	err := t.merge(other, op)
	t.distortion.Extra = t.distortion.Extra || err == nil
	return err
}

// A bloom is a table in which a hasher gives each key k cells: the part that
// classic, counting and partitioned filters have in common.
type bloom struct {
	table
	hash hashing.Hasher
}

func newBloom(d *Design, width int) bloom {
	return bloom{newTable(d, newArray(d.M, width)), d.family.Hasher(d.M, d.K, d.Seed)}
}

// round is the hasher's Round. In a filter that is far larger than the cache,
// it first fetches the round's cells: a loop that does nothing else has more
// misses under way at once than the loop that uses them could.
func (b *bloom) round(keys *Batch, i int, chosen []int) *hashing.Round {
	const beyondCache, worthIt = 24 << 20, 8
	round := b.hash.Round(keys, i, chosen)
	if len(b.cells.data) > beyondCache && len(chosen) > worthIt {
		b.cells.fetch(round, chosen)
	}
	return round
}

func (a *Array) fetch(round *hashing.Round, chosen []int) {
	var places [BatchSize]uint64
	for part := range slices.Chunk(chosen, len(places)) {
		for i, key := range part {
			places[i] = round.Cell(key) * a.width / 8
		}
		data, seen := a.data, byte(0)
		for _, place := range places[:len(part)] {
			seen |= data[place]
		}
		runtime.KeepAlive(seen)
	}
}

// Locate visits the k cells of each key.
func (b *bloom) Locate(keys *Batch, visit func(key int, cells []uint64)) {
	b.locate(keys, keys.All(), visit)
}

func (b *bloom) locate(keys *Batch, chosen []int, visit func(key int, cells []uint64)) {
	k, positions := b.hash.K(), b.hash.Positions(keys, chosen)
	for i, key := range chosen {
		visit(key, positions[i*k:(i+1)*k])
	}
}

// takeBack lowers the cells of each key that has them all set. It goes key by
// key, because one key's going can make the next absent.
func (b *bloom) takeBack(keys *Batch, lower func(cell uint64)) []int {
	all := b.design.family.Hashable(keys)
	removed := all[:0]
	b.locate(keys, all, func(key int, cells []uint64) {
		if b.least(cells) == 0 {
			return
		}
		for _, cell := range cells {
			lower(cell)
		}
		removed = append(removed, key)
	})
	return removed
}

func (b *bloom) least(cells []uint64) uint64 {
	least := b.cells.Max()
	for _, cell := range cells {
		least = min(least, b.cells.Get(cell))
	}
	return least
}

// Predicted is the chance that k random cells are all in use.
func (b *bloom) Predicted() float64 {
	return math.Pow(float64(b.used())/float64(b.cells.Len()), float64(b.hash.K()))
}

// Estimate counts the distinct keys from the share of cells in use.
func (b *bloom) Estimate() Estimate {
	return b.distortion.qualify(classicFill(b.cells.Len(), b.hash.K()).estimate(b.used()))
}

// Trace follows the lookup of one key.
func (b *bloom) Trace(key []byte) Trace {
	batch := Keys(string(key))
	trace := Trace{Hashing: hashingSteps(b.design, batch)}
	for i, cell := range b.hash.Positions(batch, batch.All()) {
		probe := Probe{Step: "hash " + strconv.Itoa(i+1), Working: b.design.family.Working(key, i)}
		probe.Fraction, probe.Of = b.hash.Fraction(batch, i)
		trace.Probes = append(trace.Probes, probe.wantingSet(&b.cells, cell))
	}
	trace.needAll()
	return trace
}
