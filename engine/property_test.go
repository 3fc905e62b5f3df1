package engine_test

import (
	"errors"
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bloomlab/engine"
)

// The properties run on fixed seeds, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func drawDesign(t *rapid.T, kind *engine.Kind) *engine.Design {
	spec := sized(kind, rapid.Uint64Range(1, 40).Draw(t, "n"), rapid.Float64Range(0.01, 0.6).Draw(t, "fpr"))
	spec.Seed = rapid.Uint32Range(0, 5).Draw(t, "seed")
	if kind.Takes("width") && kind.Takes("depth") {
		spec.M = 0
	}
	for _, own := range kind.Own {
		if value := float64(rapid.IntRange(1, 32).Draw(t, own.Name)); own.Check(value) == nil {
			spec = spec.With(own.Name, value)
		}
	}
	design, err := engine.Solve(spec)
	if err != nil {
		t.Skip(err)
	}
	return design
}

var someKeys = rapid.SliceOfN(rapid.StringMatching(`[a-f]{0,2}`), 0, 12)

// addTo adds to the model what the filter says it took.
func addTo(t *rapid.T, f engine.Filter, model map[string]uint64) {
	keys := someKeys.Draw(t, "keys")
	added, err := f.Add(engine.Keys(keys...))
	if (added < len(keys)) != (errors.Is(err, engine.ErrFull) || errors.Is(err, engine.ErrCopies)) {
		t.Fatalf("added %d of %d: %v", added, len(keys), err)
	}
	for _, key := range keys[:added] {
		model[key]++
	}
}

func TestRandomSequencesAgainstAMap(t *testing.T) {
	eachKind(t, func(k *engine.Kind) bool { return takesMore(k) && !k.Forgets }, func(t *testing.T, kind *engine.Kind) {
		rapid.Check(t, func(t *rapid.T) {
			design := drawDesign(t, kind)
			f, model := design.Build(), map[string]uint64{}
			other := func(t *rapid.T) (engine.Filter, map[string]uint64) {
				g, theirs := design.Build(), map[string]uint64{}
				addTo(t, g, theirs)
				return g, theirs
			}
			actions := map[string]func(*rapid.T){
				"":     func(t *rapid.T) { agrees(t, f, model) },
				"add":  func(t *rapid.T) { addTo(t, f, model) },
				"save": func(t *rapid.T) { f = reloaded(t, f) },
			}
			if engine.Can[engine.Deleter](kind) {
				actions["delete"] = func(t *rapid.T) {
					var doomed []string
					for _, key := range someKeys.Draw(t, "keys") {
						if model[key] > 0 {
							doomed = append(doomed, key)
							model[key]--
						}
					}
					if deleted := f.(engine.Deleter).Delete(engine.Keys(doomed...)); len(deleted) != len(doomed) {
						t.Fatalf("deleted %v of %q", deleted, doomed)
					}
				}
			}
			if engine.Can[engine.Merger](kind) {
				actions["union"] = func(t *rapid.T) {
					g, theirs := other(t)
					if err := f.(engine.Merger).Union(g); err != nil {
						t.Fatal(err)
					}
					for key, copies := range theirs {
						model[key] += copies
					}
				}
			}
			if engine.Can[engine.Intersecter](kind) {
				actions["intersect"] = func(t *rapid.T) {
					g, theirs := other(t)
					if err := f.(engine.Intersecter).Intersect(g); err != nil {
						t.Fatal(err)
					}
					for key := range model {
						model[key] = min(model[key], theirs[key])
					}
				}
			}
			t.Repeat(actions)
		})
	})
}

func agrees(t *rapid.T, f engine.Filter, model map[string]uint64) {
	maps.DeleteFunc(model, func(_ string, copies uint64) bool { return copies == 0 })
	keys := slices.Sorted(maps.Keys(model))
	checker, checks := f.(engine.Checker)
	if _, counts := f.(engine.Counter); !checks && !counts {
		fresh := f.Design().Build()
		if mustAdd(t, fresh, engine.Keys(keys...)); !sameCells(f, fresh) {
			t.Fatal("its cells depend on more than the set of keys")
		}
		return
	}
	if checks && len(checker.Check(engine.Keys(keys...))) != len(keys) {
		t.Fatalf("it has lost some of %q", keys)
	}
	set, exact := f.(*engine.Exact)
	if exact && set.Len() != uint64(len(keys)) {
		t.Fatalf("%d keys, want %q", set.Len(), keys)
	}
	if counter, ok := f.(engine.Counter); ok {
		for i, count := range counter.Count(engine.Keys(keys...)) {
			if want := model[keys[i]]; count.Times < want && !count.Saturated || exact && count.Times != want {
				t.Fatalf("%q counts %+v, want %d", keys[i], count, want)
			}
		}
	}
}
