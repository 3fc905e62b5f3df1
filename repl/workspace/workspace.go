// Package workspace holds the named filters of a sitting, the ground truth
// beside each, and the memory budget that they share.
package workspace

import (
	"fmt"
	"runtime/debug"
	"slices"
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

// Put adds a filter and selects it. It replaces one of the same name.
func (w *Workspace) Put(f *Filter) (replaced bool) {
	old := w.Find(f.Name)
	if old == nil {
		w.filters = append(w.filters, f)
	} else {
		w.filters[slices.Index(w.filters, old)] = f
	}
	f.home, w.byName[f.Name], w.selected = w, f, f
	f.account()
	if old != nil {
		w.release(old)
	}
	return old != nil
}

// Drop forgets a filter. If it was selected, none is.
func (w *Workspace) Drop(f *Filter) {
	w.filters = slices.DeleteFunc(w.filters, func(other *Filter) bool { return other == f })
	delete(w.byName, f.Name)
	if w.selected == f {
		w.selected = nil
	}
	w.release(f)
}

func (w *Workspace) release(f *Filter) {
	const worthReturning = 64 << 20
	w.used -= f.counted
	f.Filter, f.truth, f.index = nil, nil, ownerIndex{}
	if f.counted > worthReturning {
		debug.FreeOSMemory()
	}
	paceCollector(w.used)
}

var collectorPace = 100

// paceCollector keeps garbage to some megabytes. By default it may grow as
// large as the filters themselves.
func paceCollector(used uint64) {
	const garbage = 24 << 20
	if pace := int(max(1, 100*garbage/max(garbage, used))); pace != collectorPace {
		collectorPace = pace
		debug.SetGCPercent(pace)
	}
}
