package hashing

import (
	"cmp"
	"fmt"
	"slices"

	"bloomlab/engine/hashing/formula"
)

// A worksheet has all the positions that a textbook hash gives a batch's keys.
// Only working them out shows whether it can take a key, so they are kept for
// the rounds that follow.
type worksheet struct {
	madeFor   task
	positions []uint64 // k for each key
	refused   []int    // the keys that have none, in order
	reason    error    // for the first of those

	columns [][]uint64 // for each function, its result for each key
	inputs  formula.Inputs
}

// A task is all that decides what a worksheet holds, but for the keys' text.
type task struct {
	family         *Family
	seed           uint32
	m              uint64
	first, k, keys int
}

// worksheet returns the batch's worksheet, filled in for this hasher.
func (h *Hasher) worksheet(keys *Batch) *worksheet {
	w, k := &keys.worksheet, h.K()
	wanted := task{h.family, h.seed, h.m, h.first, k, keys.Len()}
	if w.madeFor == wanted {
		return w
	}
	w.madeFor, w.refused, w.reason = wanted, w.refused[:0], nil
	w.positions = resize(w.positions, k*keys.Len())
	w.callFunctions(h, keys)
	for key := range keys.Len() {
		own := w.positions[key*k : (key+1)*k]
		if err := w.place(own, h, keys, key); err != nil {
			clear(own)
			w.refused, w.reason = append(w.refused, key), cmp.Or(w.reason, err)
		}
	}
	return w
}

func (w *worksheet) callFunctions(h *Hasher, keys *Batch) {
	t := h.family.textbook
	if len(w.columns) < len(t.functions) {
		w.columns, w.inputs.Results = make([][]uint64, len(t.functions)), make([]uint64, len(t.functions))
	}
	for _, i := range t.called {
		w.columns[i] = resize(w.columns[i], keys.Len())
		t.functions[i].fill(w.columns[i], keys, h.seed)
	}
}

// load makes the inputs those of one key.
func (w *worksheet) load(h *Hasher, keys *Batch, key int) error {
	w.inputs.M = h.m
	for _, i := range h.family.textbook.called {
		w.inputs.Results[i] = w.columns[i][key]
	}
	if h.family.NeedsNumbers() {
		return w.inputs.SetKey(keys.Key(key))
	}
	return nil
}

// place works out the positions of one key.
func (w *worksheet) place(own []uint64, h *Hasher, keys *Batch, key int) error {
	t := h.family.textbook
	if t.listed != nil {
		return t.lookUp(own, keys.Key(key), h.m)
	}
	culprit := h.family.Name
	err := w.load(h, keys, key)
	for i := 0; i < len(own) && err == nil; i++ {
		f := t.formula(i)
		w.inputs.I, culprit = uint64(h.first+i), f.Body
		own[i], err = f.Position(&w.inputs)
	}
	if err != nil {
		return fmt.Errorf("the hash %q cannot take the key %.40q: %w", culprit, keys.Key(key), err)
	}
	return nil
}

// refusals returns the keys that have no positions, in order, and why the first has none.
func (h *Hasher) refusals(keys *Batch) ([]int, error) {
	switch {
	case h.family.textbook != nil:
		w := h.worksheet(keys)
		return w.refused, w.reason
	case h.family.borrowed != nil:
		return h.family.borrowed.form.misfits(keys)
	}
	return nil, nil
}

// Accepts returns how many keys, from the first, have positions, and why the next has none.
func (h *Hasher) Accepts(keys *Batch) (int, error) {
	if refused, reason := h.refusals(keys); reason != nil {
		return refused[0], reason
	}
	return keys.Len(), nil
}

// Hashable is Batch.All without the keys that have no positions, which no
// filter can hold.
func (h *Hasher) Hashable(keys *Batch) []int {
	refused, reason := h.refusals(keys)
	if reason == nil {
		return keys.All()
	}
	return slices.DeleteFunc(keys.All(), func(key int) bool {
		_, found := slices.BinarySearch(refused, key)
		return found
	})
}

// Working shows how position i of a batch's first key comes about. It is empty
// unless the hash is made of formulas.
func (h *Hasher) Working(keys *Batch, i int) string {
	if h.family.textbook == nil || h.family.Listed() {
		return ""
	}
	w := h.worksheet(keys)
	if err := w.load(h, keys, 0); err != nil {
		return err.Error()
	}
	w.inputs.I = uint64(h.first + i)
	working := h.family.textbook.formula(i).Working(&w.inputs)
	if start := uint64(i) * h.step; start > 0 {
		working += fmt.Sprintf("; its slice starts at %d", start)
	}
	return working
}
