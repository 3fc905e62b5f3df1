package report

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Title says what was measured, and of what.
func (r Report) Title() string {
	label := r.Metric().Label
	title := strings.ToUpper(label[:1]) + label[1:]
	var details []string
	kind, oneKind := r.Common("kind")
	if oneKind {
		details = append(details, kind.Name+" filter")
	}
	thousands := message.NewPrinter(language.English)
	if n, same := r.Common("n"); same && r.Metric().UsesN() {
		details = append(details, thousands.Sprintf("n = %.0f", n.Number))
	}
	if m, same := r.Common("m"); same && oneKind {
		details = append(details, thousands.Sprintf("m = %.0f", m.Number))
	}
	if k, same := r.Common("k"); same && oneKind {
		details = append(details, "k = "+k.String())
	} else if oneKind && slices.Contains(r.Settings, "k") && !slices.Contains(r.Swept, "k") {
		details = append(details, "the best k for each size")
	}
	if len(details) == 0 {
		return title
	}
	return title + ": " + strings.Join(details, ", ")
}

// Footer says how to make the sweep again.
func (r Report) Footer() string {
	footer := fmt.Sprintf("bloomlab: %s   (seed %d)", r.Line, r.Seed)
	if r.Partial {
		return "PARTIAL: interrupted before the end.   " + footer
	}
	return footer
}
