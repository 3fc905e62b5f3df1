package filters

import (
	"io"
	"slices"
	"testing"

	"bloomlab/plots"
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
		slide := result.diagram(s.Filters.Find("demo"), "")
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
	strip := result.density("").Strips[0]
	if strip.Cells != 100000 || len(strip.Marks) != 3 || !slices.Equal(strip.Marks, result.Positions) {
		t.Errorf("%v of %d cells are marked, want %v", strip.Marks, strip.Cells, result.Positions)
	}
}
