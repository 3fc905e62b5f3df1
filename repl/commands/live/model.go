package live

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/unicode/norm"

	"bloomlab/repl/inspect"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// A model is all that the screen shows.
type model struct {
	call          *shell.Call
	theme         view.Theme
	width, height int

	typed   string
	answer  answer           // to what is typed
	news    string           // what the last key did, or why it could not
	drawing *inspect.Drawing // of the filter as it is, with the last change marked
	facts   facts

	hops    *hops // nil unless evictions are being played
	pour    pour
	lastRun string // which series of like commands the history ends with, if any
	hunted  uint64 // candidates that the search for false positives has been through

	lab    *lab
	charts charts
}

func newModel(c *shell.Call) *model {
	m := &model{call: c, theme: c.Out.Theme, lab: newLab(c.Ctx)}
	m.refresh(nil)
	return m
}

// filter must be asked each time, since resize puts a new one in its place.
func (m *model) filter() *workspace.Filter { return m.call.Filters.Selected() }

func (m *model) Init() tea.Cmd { return m.measure(true) }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m, m.press(msg)
	case tea.PasteMsg:
		firstLine, _, _ := strings.Cut(strings.ReplaceAll(msg.Content, "\r", "\n"), "\n")
		m.retype(m.typed + firstLine)
	case drip:
		return m, m.drip(msg)
	case *hops:
		return m, m.hop(msg)
	case finding:
		if msg.ctx.Err() == nil { // otherwise the filter has changed since
			msg.apply(m)
		}
	}
	return m, nil
}

// retype changes the text, and looks it up.
func (m *model) retype(text string) {
	const longest = 1000
	if len(text) > longest {
		m.news = m.refusal("a key that is typed here has at most 1,000 bytes")
		return
	}
	m.typed = strings.Join(strings.FieldsFunc(text, unicode.IsControl), "") // without control characters
	if m.filter().Design().System() == nil {
		m.typed = norm.NFC.String(m.typed) // as the prompt would
	}
	m.news, m.hops, m.drawing.Marks = "", nil, nil
	m.answer = m.lookUp(m.typed)
}

// refresh follows a change of the filter. The drawing may be nil.
func (m *model) refresh(changed *inspect.Drawing) {
	m.drawing, m.hops = changed, nil
	if changed == nil {
		m.drawing = inspect.Draw(m.filter(), nil)
	}
	m.facts = factsOf(m.filter())
	m.answer = m.lookUp(m.typed)
}

func (m *model) refusal(text string) string {
	return m.theme.Paint(view.Bad, "no:") + " " + view.Safe(text)
}
