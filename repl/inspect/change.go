package inspect

import (
	"slices"

	"bloomlab/engine"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// A Change watches a small filter through one command, to redraw it with what
// happened marked. A nil Change, that of a large filter, does nothing.
type Change struct {
	filter *workspace.Filter
	most   uint64
	before []uint64
	marks  map[uint64]view.Mark
	takers map[uint64]string // for each cell, the first key of this command that used it
	stuck  map[uint64]bool   // cells of deleted keys that could not be lowered

	rebuilds bool            // every add solves all the cells anew, so what they held before tells nothing
	held     uint64          // adds, by a kind that forgets
	cleared  map[uint64]bool // cells that it has let go during this command
}

// Watch starts a Change, if the filter has at most so many cells.
func Watch(f *workspace.Filter, most uint64) *Change {
	if cells := engine.CellCount(f); cells == 0 || cells > most {
		return nil
	}
	return &Change{filter: f, most: most, before: CellValues(f), rebuilds: engine.Can[engine.Finisher](f.Kind()),
		held: heldBy(f), cleared: map[uint64]bool{},
		marks: map[uint64]view.Mark{}, takers: map[uint64]string{}, stuck: map[uint64]bool{}}
}

func (c *Change) was(cell uint64) uint64 {
	if cell >= uint64(len(c.before)) {
		return 0 // in a new stage
	}
	return c.before[cell]
}

// Added notes a key that has just been added.
func (c *Change) Added(key string, cells []uint64, moves []engine.Move) {
	if c == nil {
		return
	}
	if held := heldBy(c.filter); held > 0 && held <= c.held {
		c.noteClearing(cells[0])
	}
	c.held = heldBy(c.filter)
	for _, cell := range cells {
		if c.rebuilds {
			c.marks[cell] = view.New
			continue
		}
		first, taken := c.takers[cell]
		if !taken {
			c.takers[cell] = key
		}
		if (taken && first != key || c.was(cell) != 0 && !c.cleared[cell]) && len(moves) == 0 {
			c.marks[cell] = view.Collided
		} else if !taken {
			c.marks[cell] = view.New
		}
	}
	for _, m := range moves {
		c.marks[m.To] = view.Moved
	}
}

func heldBy(f *workspace.Filter) uint64 {
	if forgetter, ok := f.Filter.(engine.Forgetter); ok {
		return forgetter.Held()
	}
	return 0
}

// noteClearing forgets who used the array that has a cell, since it was cleared to make room.
func (c *Change) noteClearing(cell uint64) {
	array, index := engine.Find(c.filter.Arrays(), cell)
	for i := range c.filter.Arrays()[array].Len() {
		gone := cell - index + i
		c.cleared[gone] = true
		delete(c.takers, gone)
		delete(c.marks, gone)
	}
}

// Deleting notes keys that are about to be deleted.
func (c *Change) Deleting(f *workspace.Filter, keys *engine.Batch) {
	if c == nil || !f.Kind().Saturates {
		return
	}
	positions := Positions(f, keys)
	for _, key := range f.Filter.(engine.Checker).Check(keys) {
		for _, cell := range positions[key] {
			c.stuck[cell] = c.was(cell) == f.Arrays()[0].Max()
		}
	}
}

// Draw draws the filter as it is now, with the changes marked.
func (c *Change) Draw() *Drawing {
	if c == nil || engine.CellCount(c.filter) > c.most {
		return nil
	}
	for i, now := range CellValues(c.filter) {
		cell := uint64(i)
		switch _, marked := c.marks[cell]; {
		case marked || c.rebuilds:
		case now < c.was(cell):
			c.marks[cell] = view.Lowered
		case c.stuck[cell]:
			c.marks[cell] = view.Stuck
		case now != 0 && c.was(cell) == 0:
			c.marks[cell] = view.New
		}
	}
	return Draw(c.filter, c.marks)
}

// Placed returns the cells that the last key added went to, and the moves that made room for it.
func Placed(f *workspace.Filter, key *engine.Batch) (cells []uint64, moves []engine.Move) {
	if evicter, ok := f.Filter.(engine.Evicter); ok {
		slot, moves := evicter.LastAdd()
		return []uint64{slot}, slices.Clone(moves)
	}
	return Positions(f, key)[0], nil
}
