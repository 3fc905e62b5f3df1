package filters

import (
	"io"
	"slices"
	"testing"

	"bloomlab/engine"
	"bloomlab/plots"
	"bloomlab/repl/inspect"
	"bloomlab/repl/options"
	"bloomlab/repl/shell"
)

func sitting(t *testing.T) *shell.Session {
	table := &shell.Table{Sections: []shell.Section{{Commands: []*shell.Command{New, Add, Show}}}, Reword: options.Reword}
	s, err := shell.New(shell.Options{Stdout: io.Discard, Stderr: io.Discard, Threads: 1, MaxMemory: "1GiB"}, table)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// showing runs the lines and then shows the key.
func showing(t *testing.T, s *shell.Session, lines, key string) shown {
	t.Helper()
	if err := s.RunText(t.Context(), lines+"\nshow "+key); err != nil {
		t.Fatal(err)
	}
	result, _, _ := s.Last()
	return result.(shown)
}

func TestASlideIsGivenTheFiltersOwnCellsAndKeys(t *testing.T) {
	for _, design := range []string{"m=32 k=3", "counting m=16 k=3", "partitioned m=48 k=3"} {
		s := sitting(t)
		result := showing(t, s, "new demo "+design+"\nadd cat dog fox", "dog")
		slide := result.diagram(t.Context())
		if len(slide.Rows) != 1 || !slices.Equal(slide.Rows[0].Values, result.Cells) {
			t.Errorf("%s: the rows are %v, want %v", design, slide.Rows, result.Cells)
		}
		if len(slide.Keys) != 3 || slide.Query == nil || slide.Query.Text != "dog" {
			t.Fatalf("%s: the keys are %v, and the query %v", design, slide.Keys, slide.Query)
		}
		for _, key := range append(slide.Keys, *slide.Query) {
			var want []plots.Cell
			for _, position := range showing(t, s, "", key.Text).Positions {
				want = append(want, plots.Cell{Index: int(position)})
			}
			if len(want) != 3 || !slices.Equal(key.Cells, want) {
				t.Errorf("%s: %s leads to %v, want %v", design, key.Text, key.Cells, want)
			}
		}
	}
}

func TestAStripIsGivenTheCellsOfTheKey(t *testing.T) {
	s := sitting(t)
	result := showing(t, s, "new demo m=100000 k=3\nadd cat dog fox", "dog")
	strip := result.density().Strips[0]
	if strip.Cells != 100000 || len(strip.Marks) != 3 || !slices.Equal(strip.Marks, result.Positions) {
		t.Errorf("%v of %d cells are marked, want %v", strip.Marks, strip.Cells, result.Positions)
	}
}

func slideAfter(t *testing.T, lines, key string) plots.Diagram {
	t.Helper()
	return showing(t, sitting(t), lines, key).diagram(t.Context())
}

func TestACuckooSlideHasBothBucketsAndEveryCopy(t *testing.T) {
	slide := slideAfter(t, "new demo cuckoo n=20\nadd ant cow cow", "cow")
	if row := slide.Rows[0]; row.GroupName != "bucket" || row.FirstGroup != 0 {
		t.Errorf("the groups start at %s %d", row.GroupName, row.FirstGroup)
	}
	if !slide.ByGroup || len(slide.Query.Cells) != 8 || len(slide.Found) != 2 {
		t.Errorf("the lookup reads %v, and finds %v", slide.Query.Cells, slide.Found)
	}
	if cow := slide.Keys[1]; cow.Copies != 2 || !slices.Equal(cow.Cells, slide.Found) {
		t.Errorf("cow is %+v, want two copies at %v", cow, slide.Found)
	}
}

func TestASlideHasTheOutcomeAndTheCellsThatSayNo(t *testing.T) {
	const lines = `new demo m=8 hash="x, x+1"` + "\nadd 1 3"
	for key, want := range map[string]plots.Outcome{"1": plots.Present, "2": plots.FalsePositive, "4": plots.Absent} {
		slide := slideAfter(t, lines, key)
		if slide.Outcome != want || slices.Equal(slide.Misses, []plots.Cell{{Index: 5}}) != (want == plots.Absent) {
			t.Errorf("%s has the outcome %d and misses %v", key, slide.Outcome, slide.Misses)
		}
	}
	if slide := slideAfter(t, "new demo hll registers=16", "cat"); slide.Outcome != plots.NoVerdict || slide.Misses != nil {
		t.Errorf("a kind with no verdict has the outcome %d and misses %v", slide.Outcome, slide.Misses)
	}
}

func TestACrowdedSlideKeepsTheKeysThatCollide(t *testing.T) {
	// 70 leads to cells 70 and 71, which the last two keys set.
	slide := slideAfter(t, `new demo counting m=150 hash="x, x+1"`+"\nadd @ints:19\nadd 69 71", "70")
	var names []string
	for _, key := range slide.Keys {
		names = append(names, key.Text)
	}
	if !slices.Contains(names, "69") || !slices.Contains(names, "71") || len(names)+int(slide.MoreKeys) != 21 {
		t.Errorf("the slide has %v and %d more", names, slide.MoreKeys)
	}
}

func TestASlideCountsNoExpiredKeyAmongTheRest(t *testing.T) {
	// Three generations of 20 adds are full, and the 40 adds before those have expired.
	slide := slideAfter(t, "new recent window n=40 generations=3 fpr=0.5%\nadd @ints:100", "100")
	if held := len(slide.Keys) + int(slide.MoreKeys); held < 60 || held > 63 { // an expired key can pass by chance
		t.Errorf("the slide has %d keys and %d more", len(slide.Keys), slide.MoreKeys)
	}
}

func TestEveryKindHasASlideWhoseKeysLeadToCellsInUse(t *testing.T) {
	for _, kind := range engine.Kinds {
		if kind.KeepsKeys {
			continue
		}
		result := showing(t, sitting(t), kind.Example[0]+"\nadd @ints:9", "8")
		if result.drawing.Cells > inspect.DrawableFilter {
			continue
		}
		slide := result.diagram(t.Context())
		if len(slide.Keys) == 0 || len(slide.Query.Cells) == 0 {
			t.Errorf("%s: the keys are %v, and the query %v", kind.Name, slide.Keys, slide.Query)
		}
		for _, key := range slide.Keys {
			for _, cell := range key.Cells {
				if row := slide.Rows[cell.Row]; row.Values[cell.Index] == 0 && !row.NoEmpty {
					t.Errorf("%s: %s leads to the empty cell %v", kind.Name, key.Text, cell)
				}
			}
		}
	}
}
