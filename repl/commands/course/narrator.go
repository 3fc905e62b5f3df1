package course

import (
	"strings"

	"bloomlab/repl/seal"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
)

// A narrator sets a lesson's comments as paragraphs. The first is the title.
type narrator struct {
	out    *shell.Output
	live   bool
	titled bool
	blocks []string // of the paragraph; each starts a new line
}

// add takes the text of a comment. One that is indented, or is an item of a
// list, starts a new line; others run on.
func (n *narrator) add(text string) {
	if seal.IsTag(text) {
		return
	}
	text = view.Safe(strings.TrimPrefix(strings.TrimLeft(strings.ReplaceAll(text, "\t", "    "), "#"), " "))
	last := len(n.blocks) - 1
	if last < 0 || isIndented(text) || isIndented(n.blocks[last]) || isListItem(text) {
		n.blocks = append(n.blocks, text)
	} else {
		n.blocks[last] += " " + text
	}
}

func isIndented(text string) bool { return strings.HasPrefix(text, " ") }

func isListItem(text string) bool {
	marker, _, _ := strings.Cut(text, " ")
	return marker == "-" || marker == "*" || len(marker) == 2 && marker[0] >= '1' && marker[0] <= '9' && marker[1] == '.'
}

func (n *narrator) endParagraph() {
	if n.blocks == nil {
		return
	}
	n.out.Show(func(p *view.Page) {
		p.Line("")
		p.Width = min(p.Width, 78)
		for _, block := range n.blocks {
			n.showBlock(p, block)
		}
		if !n.titled && n.live {
			p.Prose(p.Paint(view.Faint, "Enter runs the next command. Or type your own, which undo takes back, or quit."))
		}
	})
	n.blocks, n.titled = nil, true
}

func (n *narrator) showBlock(p *view.Page, block string) {
	switch {
	case isIndented(block):
		p.Line(p.Paint(view.Accent, block))
	case !n.titled && view.Width(block) <= p.Width:
		p.Line(p.Paint(view.Strong, block))
	default:
		// A first word with a colon, such as "Predict:", is a cue for the reader.
		if cue, rest, found := strings.Cut(block, ": "); found && !strings.Contains(cue, " ") {
			block = p.Paint(view.Notable, cue+":") + " " + rest
		}
		p.Prose(block)
	}
}
