package workspace

import (
	"errors"
	"flag"
	"maps"
	"os"
	"slices"
	"strconv"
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

func put(spec engine.Spec, policy Policy) (*Workspace, *Filter) {
	design, err := engine.Solve(spec)
	if err != nil {
		panic(err)
	}
	w, f := New(1<<30), Empty("f", design, policy)
	w.Put(f)
	return w, f
}

// Whatever is added and deleted, rightly or wrongly, verdicts, victims and
// blame must agree with a plain map.
func TestTruthAgainstAMap(t *testing.T) {
	aKey := rapid.StringMatching(`[a-e]{1,2}`)
	for _, name := range engine.KindNames(engine.Can[engine.Checker]) {
		rapid.Check(t, func(t *rapid.T) {
			spec := engine.Spec{Kind: name, N: 8}
			if engine.FindKind(name).Takes("fpr") {
				spec.FPR = 0.3
			}
			w, f := put(spec, TruthIfSmall)
			model := map[string]int{}
			reported := func(key string) bool { return engine.Contains(f.Filter.(engine.Checker), key) }
			lost := func() []string { return slices.DeleteFunc(slices.Sorted(maps.Keys(model)), reported) }
			t.Repeat(map[string]func(*rapid.T){
				"add": func(t *rapid.T) {
					key := aKey.Draw(t, "key")
					if added, _ := f.Add(engine.Keys(key)); added == 1 {
						model[key]++
					}
					f.FinishAdding()
				},
				"delete": func(t *rapid.T) {
					if kind := engine.FindKind(name); !engine.Can[engine.Deleter](kind) && !engine.Can[engine.Eraser](kind) {
						t.Skip("delete refuses this kind")
					}
					key, force := aKey.Draw(t, "key"), rapid.Bool().Draw(t, "force")
					before, deletion, wrong := lost(), f.Deleting(force), model[key] == 0 && reported(key)
					err := deletion.Delete(engine.Keys(key), func(_ int, deleted bool) {
						if _, erases := f.Filter.(engine.Eraser); deleted && (model[key] <= 1 || erases) {
							delete(model, key)
						} else if deleted {
							model[key]--
						}
					})
					victims := slices.DeleteFunc(lost(), func(key string) bool { return slices.Contains(before, key) })
					if _, refused := errors.AsType[*WrongDelete](err); refused != (wrong && !force) || refused && len(victims) > 0 {
						t.Fatalf("%v, losing %q", err, victims)
					}
					if named := slices.Sorted(slices.Values(deletion.Victims())); !slices.Equal(named, victims) {
						t.Fatalf("it names %q, not %q", named, victims)
					}
				},
				"check": func(t *rapid.T) {
					key := aKey.Draw(t, "key")
					verdict := f.Judge(engine.Keys(key), nil)[0]
					expired := engine.FindKind(name).Forgets && model[key] > 0 && !reported(key)
					wrong := !expired && reported(key) != (model[key] > 0)
					if verdict.Positive() != reported(key) || verdict.False() != wrong || (verdict == Expired) != expired {
						t.Fatal(verdict)
					}
					var cells []uint64
					f.Locate(engine.Keys(key), func(_ int, own []uint64) { cells = slices.Clone(own) })
					first := f.FirstOwners(t.Context(), cells)
					for cell, owners := range f.Blame(t.Context(), cells, 100) {
						if named := first[cell]; (named == nil) != (owners.Count == 0) || named != nil && !slices.Contains(owners.First, *named) {
							t.Fatalf("cell %d belongs to %q", cell, owners.First)
						}
					}
				},
			})
			if w.Drop(f); w.Free() != 1<<30 {
				t.Fatal("the budget leaks")
			}
		})
	}
}

func TestTruthIsWholeOrAbsent(t *testing.T) {
	keys := make([]string, MaxTruthKeys)
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	million := engine.Keys(keys...)
	for policy, kept := range map[Policy]bool{TruthIfSmall: false, TruthOn: true} {
		_, f := put(engine.Spec{M: 64, K: 1}, policy)
		f.Add(million)
		if f.Add(engine.Keys("0")); f.Truth() == nil {
			t.Fatal("a million distinct keys are too many")
		}
		if f.Add(engine.Keys("one more")); (f.Truth() != nil) != kept {
			t.Errorf("policy %d", policy)
		}
	}
}

func TestOverfillIsNoticedOnceAndRepeatsDoNotCount(t *testing.T) {
	for _, policy := range []Policy{TruthOn, TruthOff} {
		_, f := put(engine.Spec{N: 1000}, policy)
		var noticed []int
		for i := range 5000 {
			key := i % 1000
			if i >= 3000 {
				key = i
			}
			if f.Add(engine.Keys(strconv.Itoa(key))); f.NoticeOverfill() {
				noticed = append(noticed, i)
			}
		}
		if len(noticed) != 1 || noticed[0] < 3000 || noticed[0] > 3100 {
			t.Errorf("policy %d: at %v", policy, noticed)
		}
	}
}

// BenchmarkFirstOwners is why there is an index beside the replay.
func BenchmarkFirstOwners(b *testing.B) {
	d, _ := engine.Solve(engine.Spec{N: 1e6})
	f := Empty("f", d, TruthOn)
	New(1 << 30).Put(f)
	for i := range 1_000_000 {
		f.Add(engine.Keys(strconv.Itoa(i)))
	}
	var cells []uint64
	f.Locate(engine.Keys("500000"), func(_ int, own []uint64) { cells = slices.Clone(own) })
	b.Run("replay", func(b *testing.B) {
		for b.Loop() {
			f.Blame(b.Context(), cells, 1)
		}
	})
	b.Run("index", func(b *testing.B) {
		for f.index.owners == nil {
			f.FirstOwners(b.Context(), cells)
		}
		for b.Loop() {
			f.FirstOwners(b.Context(), cells)
		}
	})
}
