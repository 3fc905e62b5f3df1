package filters

import (
	"bloomlab/engine"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// A change watches a small filter through one command, to redraw it with what
// happened marked. A nil change, that of a large filter, does nothing.
type change struct {
	filter engine.Filter
	before []uint64
	marks  map[uint64]view.Mark
	takers map[uint64]string // for each cell, the first key of this command that used it
	stuck  map[uint64]bool   // cells of deleted keys that could not be lowered
}

func watchCells(c *shell.Call, f *workspace.Filter) *change {
	if cells := engine.CellCount(f); !c.Redraw || c.Options.JSON || cells == 0 || cells > smallFilter {
		return nil
	}
	return &change{filter: f, before: cellValues(f), marks: map[uint64]view.Mark{}, takers: map[uint64]string{}, stuck: map[uint64]bool{}}
}

func (c *change) was(cell uint64) uint64 {
	if cell >= uint64(len(c.before)) {
		return 0 // in a new stage
	}
	return c.before[cell]
}

func (c *change) added(key addedKey) {
	if c == nil {
		return
	}
	for _, cell := range key.Positions {
		first, taken := c.takers[cell]
		if !taken {
			c.takers[cell] = key.Key
		}
		if (taken && first != key.Key || c.was(cell) != 0) && key.Moves == nil {
			c.marks[cell] = view.Collided
		} else if !taken {
			c.marks[cell] = view.New
		}
	}
	for _, m := range key.Moves {
		c.marks[m.To] = view.Moved
	}
}

func (c *change) deleting(f *workspace.Filter, keys *engine.Batch) {
	if c == nil || !f.Design().KindInfo().Saturates {
		return
	}
	positions := positionsOf(f, keys)
	for _, key := range f.Filter.(engine.Checker).Check(keys) {
		for _, cell := range positions[key] {
			c.stuck[cell] = c.was(cell) == f.Arrays()[0].Max()
		}
	}
}

func (c *change) draw() *drawing {
	if c == nil || engine.CellCount(c.filter) > smallFilter {
		return nil
	}
	for i, now := range cellValues(c.filter) {
		cell := uint64(i)
		switch _, marked := c.marks[cell]; {
		case marked:
		case now < c.was(cell):
			c.marks[cell] = view.Lowered
		case c.stuck[cell]:
			c.marks[cell] = view.Stuck
		case now != 0 && c.was(cell) == 0:
			c.marks[cell] = view.New
		}
	}
	return draw(c.filter, c.marks)
}
