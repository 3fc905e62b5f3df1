package wordlists

import (
	"slices"
	"testing"
)

func TestAFieldWithTheVeryNameBeatsOneInOtherCapitals(t *testing.T) {
	t.Chdir(t.TempDir())
	const records = `{"id":"ant","ID":"no"}` + "\n" + `{"ID":"no","id":"bee"}` + "\n" + `{"ID":"cow"}`
	keys, _, err := fileCase{source: "a.jsonl[id]", content: records}.read(t)
	if want := []string{"ant", "bee", "cow"}; err != nil || !slices.Equal(keys, want) {
		t.Errorf("got %q and %v, want %q", keys, err, want)
	}
}
