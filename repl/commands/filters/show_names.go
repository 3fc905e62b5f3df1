package filters

import (
	"bloomlab/engine"
	"bloomlab/repl/inspect"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// The names by which show.go knows the package inspect.

const drawableFilter = inspect.DrawableFilter

var (
	describe, probeMarks    = inspect.Describe, inspect.ProbeMarks
	cellValues, positionsOf = inspect.CellValues, inspect.Positions

	verdictLooks = func() (looks [workspace.Verdicts]struct{ words string }) {
		for v := range looks {
			looks[v].words = inspect.VerdictWords(workspace.Verdict(v))
		}
		return looks
	}()
)

type drawing struct {
	*inspect.Drawing
	arrays      []drawnArray
	cells, used uint64
	cellName    string
}

type drawnArray struct {
	label        string
	first, cells uint64
	group        int
	values       []uint64
	shares       []float64
}

func draw(f engine.Filter, marks map[uint64]view.Mark) *drawing {
	whole := inspect.Draw(f, marks)
	d := &drawing{Drawing: whole, cells: whole.Cells, used: whole.Used, cellName: whole.CellName}
	for _, a := range whole.Arrays {
		d.arrays = append(d.arrays, drawnArray{a.Label, a.First, a.Cells, a.Group, a.Values, a.Shares})
	}
	return d
}
