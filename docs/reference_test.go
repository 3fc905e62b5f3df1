package docs

import (
	"fmt"
	"strings"
	"testing"

	"bloomlab/engine"
	"bloomlab/engine/hashing"
	"bloomlab/repl"
	"bloomlab/repl/commands/meta"
)

func TestCommandReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Commands\n\n<!-- Made from the command records by: go test ./docs -update -->\n\n" +
		"`help COMMAND` prints the same. The [guide](guide.md) has the language that all commands share.\n")
	for _, section := range repl.Commands.Sections {
		fmt.Fprintf(&page, "\n## %s\n", section.Title)
		for _, command := range section.Commands {
			t := meta.TopicOf(command)
			summary := strings.ToUpper(t.Summary[:1]) + t.Summary[1:]
			fmt.Fprintf(&page, "\n### %s\n\n`%s`\n\n%s\n", t.Name, t.Usage, strings.TrimSpace(summary+". "+t.About))
			if t.Items != nil {
				page.WriteString("\n| option | meaning |\n|---|---|\n")
			}
			for _, item := range t.Items {
				fmt.Fprintf(&page, "| `%s` | %s |\n", strings.ReplaceAll(item.Name, "|", `\|`), item.Summary)
			}
			fmt.Fprintf(&page, "\n    %s\n", strings.Join(t.Examples, "\n    "))
		}
	}
	compare(t, "commands.md", read(t, "commands.md"), page.String())
}

// The vectors must never change: other programs rely on them. They were
// checked against an implementation written from the page alone.
func TestVectorsAreTheEngines(t *testing.T) {
	page := read(t, "formats.md")
	classic, _ := engine.New(engine.Spec{M: 1000, K: 3})
	blocked, _ := engine.New(engine.Spec{Kind: "blocked", M: 1024})
	cuckoo, _ := engine.New(engine.Spec{Kind: "cuckoo", M: 400, Own: engine.Own{"fingerprint": 12}})
	cells := func(f engine.Filter, key string) (cells []uint64) {
		for _, probe := range f.Trace([]byte(key)).Probes {
			cells = append(cells, probe.Cell)
		}
		return cells
	}
	for _, key := range []string{"", "ant", "café", "布隆", "a key of more than sixteen bytes"} {
		cuckoo.Add(engine.Keys(key))
		slots := cells(cuckoo, key)
		row := fmt.Sprintf("| `%q` | `%016x` | %v | %v | %d %d %d |", key, engine.Keys(key).Digests(hashing.Default, 0)[0],
			cells(classic, key), cells(blocked, key), cuckoo.Arrays()[0].Get(slots[0]), slots[0]/4, slots[4]/4)
		if row = strings.NewReplacer("[", "", "]", "").Replace(row); !strings.Contains(page, row) {
			t.Errorf("formats.md lacks\n%s", row)
		}
	}
}
