package live

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"bloomlab/engine"
	"bloomlab/repl/view"
)

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	switch key.String() {
	case "esc", "ctrl+d":
		return tea.Quit
	case "ctrl+c":
		return tea.Interrupt
	case "ctrl+l":
		return tea.ClearScreen
	case "enter":
		return m.addTyped()
	case "delete", "ctrl+x":
		return m.deleteTyped()
	case "tab":
		return m.togglePour()
	case "ctrl+f":
		return m.hunt()
	case "left":
		return m.turn(across, -1)
	case "right":
		return m.turn(across, +1)
	case "down":
		return m.turn(upDown, -1)
	case "up":
		return m.turn(upDown, +1)
	case "backspace", "ctrl+h":
		_, size := utf8.DecodeLastRuneInString(m.typed)
		m.retype(m.typed[:len(m.typed)-size])
	case "ctrl+u", "ctrl+w":
		m.retype("")
	default:
		if key.Text != "" {
			m.retype(m.typed + key.Text)
		}
	}
	return nil
}

// keyLines names the keys that do something for this filter.
func (m *model) keyLines() []string {
	f := m.filter()
	kind, hasTruth := f.Kind(), f.Truth() != nil
	arrows := []string{m.theme.Glyph("←→", "Left/Right"), m.theme.Glyph("↑↓", "Up/Down")}
	lines := []string{""}
	name := func(key, action string) {
		text, last := m.theme.Paint(view.Accent, key)+" "+action, len(lines)-1
		if view.Width(lines[last]+text) > m.width {
			lines, last = append(lines, ""), last+1
		}
		lines[last] += text + "  "
	}
	name("Enter", "add")
	if engine.Can[engine.Deleter](kind) && hasTruth {
		name("Del", "delete")
	}
	for i, knob := range knobsOf(f.Design()) {
		if hasTruth {
			name(arrows[i], knob.Name)
		}
	}
	if m.pour.on {
		name("Tab", "stop")
	} else {
		name("Tab", "pour")
	}
	if engine.Can[engine.Checker](kind) && hasTruth && !kind.KeepsKeys {
		name("Ctrl-F", "fool it")
	}
	if view.Width(lines[len(lines)-1]+"Ctrl-U erase  Esc leave") <= m.width { // it is not worth a line
		name("Ctrl-U", "erase")
	}
	name("Esc", "leave")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}
