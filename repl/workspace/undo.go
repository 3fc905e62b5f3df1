package workspace

import (
	"errors"
	"fmt"
	"slices"
)

// A step is what one command did.
type step struct {
	line     string
	lines    int // of history that it stands for
	changes  []change
	selected string // at its other end
}

// A change is a filter at the other end of a step: before it, or once it is undone, after it.
type change struct {
	name    string
	place   int
	version *version // nil if there was no such filter
}

// A journal holds the steps that can be undone and redone.
type journal struct {
	past, future []*step
	open         *step
	bytes        uint64 // at most
	overflowed   bool   // the oldest steps have been given up
	lostFuture   bool   // so have those that were undone
}

// EndStep makes one step of all that has changed since the last call. It
// stands for a command's line, and for so many lines of history.
func (w *Workspace) EndStep(line string, lines int) {
	j := &w.journal
	if j.open == nil {
		return
	}
	j.open.line, j.open.lines = line, lines
	j.past, j.future, j.open = append(j.past, j.open), nil, nil
	j.lostFuture = false
	j.bytes += overheadBytes + uint64(len(line))
	w.trimJournal(w.Free())
}

func (w *Workspace) openStep() *step {
	if w.journal.open == nil {
		w.journal.open = &step{selected: w.selectedName()}
	}
	return w.journal.open
}

func (w *Workspace) selectedName() string {
	if w.selected == nil {
		return ""
	}
	return w.selected.Name
}

// remember notes what has a name now, unless the open step has touched it already.
func (w *Workspace) remember(name string) {
	if s := w.openStep(); !s.touches(name) {
		s.changes = append(s.changes, w.current(name))
	}
}

func (s *step) touches(name string) bool {
	return s != nil && slices.ContainsFunc(s.changes, func(c change) bool { return c.name == name })
}

func (w *Workspace) current(name string) change {
	f := w.Find(name)
	if f == nil {
		return change{name: name, place: len(w.filters)}
	}
	return change{name, slices.Index(w.filters, f), f.version}
}

// The reasons for which there is no step to take.
var (
	ErrNoStep    = errors.New("there is no step")
	ErrForgotten = errors.New("earlier steps have been given up")
)

// A TooLargeError is a step whose filter was too large to keep.
type TooLargeError struct{ Line, Filter string }

func (e *TooLargeError) Error() string { return fmt.Sprintf("%s was too large to keep", e.Filter) }

// Undo takes back the last step, and returns what EndStep was told of it.
func (w *Workspace) Undo() (line string, lines int, err error) {
	if len(w.journal.past) == 0 && w.journal.overflowed {
		return "", 0, ErrForgotten
	}
	return w.cross(&w.journal.past, &w.journal.future)
}

// Redo takes the last step that was undone.
func (w *Workspace) Redo() (line string, lines int, err error) {
	if len(w.journal.future) == 0 && w.journal.lostFuture {
		return "", 0, errors.New("redo goes no further: what was taken back has been given up, to save memory")
	}
	return w.cross(&w.journal.future, &w.journal.past)
}

// cross goes to the other end of a step, which then remembers this end.
func (w *Workspace) cross(from, to *[]*step) (string, int, error) {
	if len(*from) == 0 {
		return "", 0, ErrNoStep
	}
	s := (*from)[len(*from)-1]
	restored := make([]*Filter, len(s.changes))
	for i, c := range s.changes {
		if c.version == nil {
			continue
		}
		if !c.version.hasRecipe() {
			return "", 0, &TooLargeError{s.line, c.name}
		}
		var err error
		if restored[i], err = c.version.rebuild(c.name); err != nil {
			return "", 0, err
		}
	}
	selected := w.selectedName()
	for i, c := range slices.Backward(s.changes) {
		s.changes[i] = w.current(c.name)
		w.replace(c.name, restored[i], c.place)
	}
	slices.Reverse(s.changes)
	w.selected, s.selected = w.Find(s.selected), selected
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	w.changes++
	w.trimJournal(w.Free())
	return s.line, s.lines, nil
}

// trimJournal gives up the oldest steps until the rest fit in some room.
func (w *Workspace) trimJournal(room uint64) {
	j, room := &w.journal, min(room, UndoBytes+UndoBytes/8)
	for j.bytes > room || len(j.past) > 2*MaxUndoSteps {
		j.bytes = w.journalBytes()
		switch {
		case j.bytes <= room-room/16 && len(j.past) <= MaxUndoSteps: // with some to spare, so that this is rare
			return
		case len(j.past) > 0:
			j.past, j.overflowed = slices.Delete(j.past, 0, (len(j.past)+7)/8), true
		case len(j.future) > 0:
			j.future, j.lostFuture = nil, true
		default:
			for _, f := range w.filters {
				f.version = new(version)
			}
			j.bytes = 0
		}
	}
}

func (w *Workspace) journalBytes() (bytes uint64) {
	seen := map[*version]bool{}
	count := func(v *version) {
		for ; v != nil && !seen[v]; v = v.parent {
			seen[v], bytes = true, bytes+v.bytes
		}
	}
	for _, s := range slices.Concat(w.journal.past, w.journal.future) {
		bytes += overheadBytes + uint64(len(s.line))
		for _, c := range s.changes {
			count(c.version)
		}
	}
	for _, f := range w.filters {
		count(f.version)
	}
	return bytes
}
