package engine_test

import (
	"bytes"
	"slices"
	"testing"

	"bloomlab/engine"
)

func TestABudgetIsKeptAndSpent(t *testing.T) {
	for _, kind := range engine.Kinds {
		solved := 0
		for _, budget := range []uint64{1, 3, 13, 33, 100, 1001, 65_537} {
			for _, spec := range []engine.Spec{{}, {N: budget/3 + 1}, {FPR: 0.01}, {K: 7}, {K: 7, FPR: 0.01}, {Bits: 12}} {
				spec.Kind, spec.Memory = kind.Name, budget
				d, err := engine.Solve(spec)
				if err != nil {
					continue
				}
				solved++
				// Less than a group of cells is left over, or half where sizes double.
				least := budget - min(budget, 32)
				if !kind.Takes("m") {
					least = budget / 2
				}
				f := d.Build()
				if f.Bytes() > budget || f.Bytes() < least || d.RoundedFrom != 0 {
					t.Errorf("%+v takes %d bytes", spec, f.Bytes())
				}
				if d.FPR != 0 && d.RateAt(d.N) > d.FPR {
					t.Errorf("%+v has a rate of %g", spec, d.RateAt(d.N))
				}
				var file bytes.Buffer
				if err := engine.Save(&file, f); err != nil {
					t.Fatal(err)
				}
				loaded, err := engine.Load(bytes.NewReader(file.Bytes()), int64(file.Len()), 1<<20)
				if err != nil || loaded.Design().Matches(d) != nil || bytes.Contains(file.Bytes(), []byte("emory")) {
					t.Errorf("%+v is not saved as its cells alone: %v", spec, err)
				}
			}
		}
		if sizable := kind.Takes("memory"); (solved >= 10) != sizable {
			t.Errorf("%s took %d budgets", kind.Name, solved)
		}
	}
}

func TestAFilterStartsAgainFromItsCells(t *testing.T) {
	for _, name := range engine.KindNames((*engine.Kind).HasFixedSize) {
		original, err := engine.New(engine.Spec{Kind: name, N: 20, Memory: 64})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := original.Add(engine.Keys("ant", "bee", "bee", "cow")); err != nil {
			t.Fatal(err)
		}
		array, d := original.Arrays()[0], original.Design()
		values := make([]uint64, array.Len())
		for i := range values {
			values[i] = array.Get(uint64(i))
		}
		spec := engine.Spec{Kind: name, Own: d.Own}
		if d.KindInfo().Takes("k") {
			spec.K = d.K
		}
		again, err := engine.SolveForCells(spec, array.Len())
		if err != nil {
			t.Fatal(name, err)
		}
		f, err := again.BuildFromCells(values)
		if err != nil || again.Matches(d) != nil || !slices.Equal(f.Arrays()[0].Packed(), array.Packed()) {
			t.Errorf("%s came back different: %v", name, err)
		}
	}
}
