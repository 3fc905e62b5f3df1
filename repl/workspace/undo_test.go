package workspace

import (
	"testing"

	"bloomlab/engine"
)

func TestFiltersKeepTheirOrderThroughUndoAndRedo(t *testing.T) {
	w, f := put(engine.Spec{N: 8}, TruthIfSmall)
	g := Empty("g", f.Design(), TruthIfSmall)
	w.Put(g)
	w.Put(Empty("h", f.Design(), TruthIfSmall))
	w.EndStep("make three", 3)
	w.Drop(f)
	w.Drop(g)
	w.EndStep("drop two", 2)

	for i, move := range []struct {
		take func(int) (Steps, error)
		want string
	}{{w.Undo, "fgh"}, {w.Redo, "h"}, {w.Undo, "fgh"}, {w.Undo, ""}, {w.Redo, "fgh"}} {
		_, err := move.take(1)
		names := ""
		for _, f := range w.Filters() {
			names += f.Name
		}
		if err != nil || names != move.want {
			t.Fatalf("move %d left %q, not %q (%v)", i+1, names, move.want, err)
		}
	}
}
