package docs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"bloomlab/repl"
	"bloomlab/repl/shell"
)

var vectorKeys = []string{`""`, `"ant"`, `"café"`, `"布隆"`, `"a key of more than sixteen bytes"`}

// The test vectors were worked out from the page's formulas. Real filters must use the same cells.
func TestVectorsAreTheCellsThatKeysTake(t *testing.T) {
	page := read(t, "formats.md")
	for _, design := range []string{
		"classic m=1000 k=3", "blocked m=1024", "fuse fingerprint=8", "window n=30",
		"countmin width=100 depth=3", "hll registers=1024", "classic m=1000 k=3 hash=xxh3",
	} {
		var screen bytes.Buffer
		session, err := repl.New(shell.Options{Stdout: &screen, Stderr: &screen, JSON: true, Threads: 1, MaxMemory: "1GiB"})
		if err != nil {
			t.Fatal(err)
		}
		if err := session.RunText(t.Context(), "new f "+design+"\nadd "+strings.Join(vectorKeys, " ")); err != nil {
			t.Fatal(err)
		}
		_, lastLine, _ := bytes.Cut(screen.Bytes(), []byte("\n"))
		var added struct{ Results []struct{ Positions []int } }
		if err := json.Unmarshal(lastLine, &added); err != nil {
			t.Fatal(err)
		}
		for i, key := range vectorKeys {
			cells := strings.Trim(fmt.Sprint(added.Results[i].Positions), "[]")
			if !regexp.MustCompile("`" + key + "`.*\\| " + cells + " ").MatchString(page) {
				t.Errorf("%s: %s takes cells %s, which the page does not say", design, key, cells)
			}
		}
	}
}
