// Package workspace holds the named filters of a sitting, the ground truth
// beside each, and the memory budget that they share.
package workspace

import (
	"fmt"
	"runtime/debug"
	"slices"

	"bloomlab/engine"
)

// A Workspace is a set of named filters, one of them selected.
type Workspace struct {
	filters  []*Filter
	selected *Filter
	budget   uint64
	used     uint64
	byName   map[string]*Filter
	changes  uint64
}

// New makes an empty workspace whose filters may take so many bytes together.
func New(budget uint64) *Workspace {
	return &Workspace{budget: budget, byName: map[string]*Filter{}}
}

// Filters lists the filters in the order in which they were made.
func (w *Workspace) Filters() []*Filter { return w.filters }

// Find returns the filter of that name, or nil.
func (w *Workspace) Find(name string) *Filter { return w.byName[name] }

// Selected returns the filter that commands act on, or nil.
func (w *Workspace) Selected() *Filter { return w.selected }

// Select makes commands act on a filter.
func (w *Workspace) Select(f *Filter) { w.selected = f }

// CopyFrom fills an empty workspace with copies of another's filters.
func (w *Workspace) CopyFrom(other *Workspace) error {
	for _, f := range other.filters {
		duplicate, err := f.Copy(f.Name)
		if err != nil {
			return err
		}
		w.Put(duplicate)
	}
	w.selected = nil
	if other.selected != nil {
		w.selected = w.Find(other.selected.Name)
	}
	return nil
}

// Used is the memory that the filters take.
func (w *Workspace) Used() uint64 { return w.used }

// Changes is a number that goes up whenever a filter's contents change.
func (w *Workspace) Changes() uint64 { return w.changes }

// Free is the memory that is left in the budget.
func (w *Workspace) Free() uint64 { return w.budget - min(w.budget, w.used) }

// A BudgetError says that a filter would not fit.
type BudgetError struct{ Need, Room, Budget uint64 }

func (e *BudgetError) Error() string {
	return fmt.Sprintf("%d bytes would pass the memory limit of %d", e.Need, e.Budget)
}

// Admit reports whether so many more bytes fit.
func (w *Workspace) Admit(bytes uint64) error { return w.AdmitInstead("", bytes) }

// AdmitInstead is Admit for an empty filter, which takes no memory until the
// one of that name, if any, has gone.
func (w *Workspace) AdmitInstead(name string, bytes uint64) error {
	room := w.Free()
	if old := w.Find(name); old != nil {
		room += old.counted
	}
	if bytes > room {
		return &BudgetError{bytes, room, w.budget}
	}
	return nil
}

// change is the one gate through which every change to a filter passes: to its
// cells, its truth or its place in the workspace. Edit reports whether it did anything.
func (w *Workspace) change(f *Filter, edit func() (changed bool)) {
	if grower, ok := f.Filter.(engine.Grower); ok {
		grower.Limit(f.Bytes() + w.Free())
	}
	if edit() {
		w.changes++
	}
	f.account()
}

// Put adds a filter and selects it. It replaces one of the same name.
func (w *Workspace) Put(f *Filter) (replaced bool) {
	place := len(w.filters)
	if old := w.Find(f.Name); old != nil {
		place, replaced = slices.Index(w.filters, old), true
		w.Drop(old)
	}
	w.change(f, func() bool {
		w.filters = slices.Insert(w.filters, place, f)
		f.home, w.byName[f.Name], w.selected = w, f, f
		return true
	})
	return replaced
}

// Drop forgets a filter. If it was selected, none is.
func (w *Workspace) Drop(f *Filter) {
	const worthReturning = 64 << 20
	bytes := f.counted
	w.change(f, func() bool {
		w.filters = slices.DeleteFunc(w.filters, func(other *Filter) bool { return other == f })
		delete(w.byName, f.Name)
		if w.selected == f {
			w.selected = nil
		}
		f.Filter, f.truth, f.index = nil, nil, ownerIndex{}
		return true
	})
	if bytes > worthReturning {
		debug.FreeOSMemory()
	}
}
