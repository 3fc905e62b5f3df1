package live

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	tea "charm.land/bubbletea/v2"

	"bloomlab/engine"
	"bloomlab/repl/inspect"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

// exec runs a command, and reports whether it succeeded. If not, the news says why.
func (m *model) exec(line string) bool {
	var err error
	m.lab.pause(func() { err = m.call.ExecUnseen(line) })
	m.lastRun = ""
	if err != nil {
		m.news = m.refusal(err.Error())
	}
	return err == nil
}

// lineFor writes a command for the typed key, if that reads back as the same key.
func (m *model) lineFor(command string) (line string, ok bool) {
	if m.typed == "" {
		m.news = "type a key to " + command + " first"
		return "", false
	}
	line = command + " " + syntax.Quote(m.typed)
	call, err := m.call.Parse(m.call.Ctx, line)
	if err != nil || len(call.Args) != 1 || call.Args[0].IsSource() || call.Arg(0) != norm.NFC.String(m.typed) {
		m.news = m.refusal("no command could spell this key, so history could not replay it")
		return "", false
	}
	return line, true
}

func (m *model) addTyped() tea.Cmd {
	line, ok := m.lineFor("add")
	if !ok {
		return nil
	}
	key := m.typed
	m.typed = ""
	cmd, added := m.addOne(line, key)
	if !added {
		m.typed, m.answer = key, m.lookUp(key)
	}
	return cmd
}

// addOne runs a line that adds one key, and shows where the key went.
func (m *model) addOne(line, key string) (cmd tea.Cmd, added bool) {
	f := m.filter()
	change, arrays := inspect.Watch(f, inspect.DrawableFilter), len(f.Arrays())
	if !m.exec(line) {
		m.refresh(nil)
		return m.measure(false), false
	}
	cells, moves := inspect.Placed(f, engine.Keys(key))
	change.Added(key, cells, moves)
	m.refresh(change.Draw())

	kind := f.Kind()
	marks := map[uint64]view.Mark{}
	maps.Copy(marks, m.drawing.Marks)
	for _, cell := range cells {
		array, index := engine.Find(f.Arrays(), cell)
		if a := f.Arrays()[array]; kind.Saturates && a.Get(index) == a.Max() {
			marks[cell] = view.Stuck
		}
	}
	m.drawing.Marks = marks
	m.news = "added " + m.theme.Paint(view.Strong, m.theme.Key(key))
	if len(f.Arrays()) > arrays {
		m.news += ", and the filter grew to " + view.Plural(uint64(len(f.Arrays())), kind.Part)
	}
	if engine.Can[engine.Finisher](kind) {
		m.news += ", and the filter was built anew from all its keys"
	}
	if len(moves) > 0 {
		m.hops = &hops{moves: moves, newcomer: f.Trace([]byte(key)).Wanted}
		cmd = m.hops.later()
	}
	return tea.Batch(cmd, m.measure(false)), true
}

func (m *model) deleteTyped() tea.Cmd {
	line, ok := m.lineFor("delete")
	if !ok {
		return nil
	}
	f, key, before := m.filter(), engine.Keys(m.typed), m.call.Filters.Changes()
	change := inspect.Watch(f, inspect.DrawableFilter)
	if _, err := engine.Accepts(f.Filter, key); err == nil && engine.Can[engine.Deleter](f.Kind()) {
		change.Deleting(f, key)
	}
	ok = m.exec(line)
	if m.call.Filters.Changes() == before {
		if ok {
			m.news = m.refusal("it is not there to be deleted")
		}
		return m.measure(false)
	}
	m.news, m.typed = "deleted "+m.theme.Paint(view.Strong, m.theme.Key(m.typed)), ""
	m.refresh(change.Draw())
	return m.measure(true)
}

// hops plays the evictions of one add, which has already happened, one at a time.
// It is also the message that asks for the next.
type hops struct {
	moves    []engine.Move
	newcomer uint64 // the fingerprint that started it
	done     int
}

func (h *hops) later() tea.Cmd {
	const slowest, whole = 700 * time.Millisecond, 4 * time.Second
	return tea.Tick(min(slowest, whole/time.Duration(len(h.moves)+1)), func(time.Time) tea.Msg { return h })
}

func (m *model) hop(h *hops) tea.Cmd {
	if h != m.hops {
		return nil
	}
	h.done++
	if h.done == len(h.moves) {
		m.hops = nil
		m.news += ", after " + view.Plural(uint64(len(h.moves)), "eviction")
		return nil
	}
	return h.later()
}

// rewind returns the finished drawing as it was while the next move was still to come.
func (h *hops) rewind(finished *inspect.Drawing) *inspect.Drawing {
	d := *finished
	d.Arrays = slices.Clone(d.Arrays)
	d.Marks = map[uint64]view.Mark{h.moves[0].From: view.New}
	for _, move := range h.moves[:h.done] {
		d.Marks[move.To] = view.Moved
	}
	values := slices.Clone(d.Arrays[0].Values)
	for i := len(h.moves) - 1; i >= h.done && values != nil; i-- {
		values[h.moves[i].To] = 0 // the last move found a free slot
		if i+1 < len(h.moves) {
			values[h.moves[i].To] = h.moves[i+1].Fingerprint // every other took the next one's
		}
	}
	d.Arrays[0].Values = values
	return &d
}

func (h *hops) caption(d *inspect.Drawing, group string) string {
	move, size := h.moves[h.done], uint64(max(1, d.Arrays[0].Group))
	pusher := h.newcomer
	if h.done > 0 {
		pusher = h.moves[h.done-1].Fingerprint
	}
	group = cmp.Or(group, d.Kind.Cell)
	return fmt.Sprintf("eviction %d of %d: %d pushes %d out of %s %d, and it hops to %s %d",
		h.done+1, len(h.moves), pusher, move.Fingerprint, group, move.From/size, group, move.To/size)
}
