package filters

import (
	"fmt"
	"slices"
	"strings"

	"bloomlab/repl/inspect"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

func (r checkResult) Text(p *view.Page) {
	if r.printing {
		return
	}
	var table view.Table
	for _, result := range r.Results {
		table.Add(p.Key(result.Key), inspect.Verdict(p, result.Verdict), result.why(p))
	}
	p.Table(table)
	if bulk := r.Checked - uint64(len(r.Results)); bulk > 0 || r.Checked == 0 {
		p.Line("checked " + view.Plural(bulk, "key"))
		r.summarise(p)
	}
}

func (k checkedKey) why(p *view.Page) string {
	if k.Verdict == workspace.FalseNegative || k.Verdict == workspace.Expired {
		return "it was added, but " + k.Reason
	}
	if k.Blame == nil && k.Verdict == workspace.FalsePositive {
		return "by chance, " + k.Reason
	}
	if k.Blame == nil {
		return k.Reason
	}
	var parts []string
	for _, b := range k.Blame {
		owner := "no member"
		if b.Key != nil {
			owner = p.Key(*b.Key)
		}
		parts = append(parts, fmt.Sprintf("%d (%s)", b.Cell, owner))
	}
	if !slices.ContainsFunc(k.Blame, func(b blamed) bool { return b.Key != nil }) {
		return "its cells are left over from keys that have gone"
	}
	return "set by others: " + strings.Join(parts, ", ")
}

func (r checkResult) summarise(p *view.Page) {
	table := view.Table{Align: "r", Indent: 2}
	for _, verdict := range []workspace.Verdict{workspace.Present, workspace.FalsePositive,
		workspace.Absent, workspace.Expired, workspace.FalseNegative} {
		if s := r.bulk[verdict]; s.count > 0 {
			table.Add(view.Count(s.count), inspect.Verdict(p, verdict), s.show(p))
		}
	}
	p.Table(table)
	wrong := r.bulk[workspace.FalsePositive].count
	if strangers := wrong + r.bulk[workspace.Absent].count; wrong > 0 {
		p.Prose(fmt.Sprintf("%s of the %s never added fooled the filter",
			view.Rate(float64(wrong)/float64(strangers)), view.Plural(strangers, "key")))
	}
}
