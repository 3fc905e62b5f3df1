package engine

import (
	"fmt"
	"slices"
	"strconv"

	"bloomlab/engine/hashing"
)

// A Trace is the story of one lookup.
type Trace struct {
	Hashing []string // how the key became positions, a step a line
	Probes  []Probe  // every cell that the key leads to
	Reason  string   // what those cells prove
}

// A Probe is a look at one cell.
type Probe struct {
	Step     string  // such as "hash 2" or "bucket 5"
	Working  string  // the arithmetic, for a textbook hash
	Fraction float64 // the default hash chose this fraction
	Of       uint64  // of so many cells
	Cell     uint64
	Value    uint64
	Matches  bool // the cell is as this key would leave it
}

func (p Probe) wantingSet(cells *Array, cell uint64) Probe {
	p.Cell, p.Value = cell, cells.Get(cell)
	p.Matches = p.Value != 0
	return p
}

// needAll gives the reason of a filter that needs every probe to match.
func (t *Trace) needAll() {
	var empty []string
	for _, probe := range t.Probes {
		if cell := strconv.FormatUint(probe.Cell, 10); !probe.Matches && !slices.Contains(empty, cell) {
			empty = append(empty, cell)
		}
	}
	switch len(empty) {
	case 0:
		t.Reason = "all its cells are set"
	case 1:
		t.Reason = "cell " + empty[0] + " is empty"
	case 2, 3:
		t.Reason = "cells " + List(empty, "and") + " are empty"
	default:
		t.Reason = fmt.Sprintf("cell %s and %d more are empty", empty[0], len(empty)-1)
	}
}

// hashingSteps describes how a hasher treats the one key of a batch.
func hashingSteps(d *Design, key *Batch) []string {
	if d.family != hashing.Default {
		return []string{"position = " + d.family.Rule}
	}
	return []string{sumStep(d, key), "position = " + d.family.Rule}
}

func sumStep(d *Design, key *Batch) string {
	sum := key.Sums(d.Seed)[0]
	return fmt.Sprintf("h = murmur3(key, seed %d) = %#016x, or %.4f of 2^64", d.Seed, sum, float64(sum)/0x1p64)
}

// Pretend deletes a key by force, calls look, and then puts every cell back.
func Pretend(f Filter, key []byte, look func()) {
	probes := f.Trace(key).Probes
	if d, ok := f.(Distortable); ok {
		before := *d.Distortion()
		defer func() { *d.Distortion() = before }()
	}
	ForceDelete(f, Keys(string(key)))
	look()
	for _, probe := range probes {
		array, index := Find(f.Arrays(), probe.Cell)
		f.Arrays()[array].put(index, probe.Value)
	}
}

// CellCount is the number of cells in all of a filter's arrays.
func CellCount(f Filter) (cells uint64) {
	for _, array := range f.Arrays() {
		cells += array.Len()
	}
	return cells
}

// Find returns which of a filter's arrays has a cell, and its index there.
func Find(arrays []*Array, cell uint64) (array int, index uint64) {
	for cell >= arrays[array].Len() {
		cell -= arrays[array].Len()
		array++
	}
	return array, cell
}
