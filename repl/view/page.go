// Package view lays out text for a terminal: styled words, wrapped prose,
// tables and pictures of cells. Everything is clear without colour, and
// users' text never acts on the terminal.
package view

import (
	"bytes"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
)

// A Theme is what the terminal can show.
type Theme struct {
	ASCII  bool
	Width  int
	styles []lipgloss.Style // by Tone; nil without colour
}

// A Tone is the meaning of a style.
type Tone int

const (
	Plain Tone = iota
	Strong
	Faint
	Good
	Bad
	Notable
	Accent
)

// NewTheme uses colour if w is a terminal that wants it. It keeps to those of
// the 16 ANSI colours that show on both dark and light backgrounds.
func NewTheme(w io.Writer, ascii bool) Theme {
	theme := Theme{ASCII: ascii, Width: 80}
	if renderer := lipgloss.NewRenderer(w); renderer.ColorProfile() != termenv.Ascii {
		plain := renderer.NewStyle()
		theme.styles = []lipgloss.Style{
			Plain:   plain,
			Strong:  plain.Bold(true),
			Faint:   plain.Faint(true),
			Good:    plain.Foreground(lipgloss.Color("2")),
			Bad:     plain.Foreground(lipgloss.Color("1")).Bold(true),
			Notable: plain.Foreground(lipgloss.Color("5")).Bold(true),
			Accent:  plain.Foreground(lipgloss.Color("6")),
		}
	}
	return theme
}

// Paint styles one line of text.
func (t Theme) Paint(tone Tone, text string) string {
	if t.styles == nil || tone == Plain || text == "" {
		return text
	}
	return t.styles[tone].Render(text)
}

// Glyph picks a symbol, or its stand-in for --ascii.
func (t Theme) Glyph(unicode, ascii string) string {
	if t.ASCII {
		return ascii
	}
	return unicode
}

// Facts joins short statements on one line, leaving out empty ones.
func (t Theme) Facts(facts ...string) string {
	var kept []string
	for _, fact := range facts {
		if fact != "" {
			kept = append(kept, fact)
		}
	}
	return strings.Join(kept, t.Glyph(" · ", "; "))
}

// Span writes an interval.
func (t Theme) Span(low, high string) string { return low + t.Glyph(" – ", " - ") + high }

// A Page collects the lines of one result.
type Page struct {
	Theme
	bytes.Buffer
}

// Line adds a line as it is.
func (p *Page) Line(text string) {
	p.WriteString(strings.TrimRight(text, " "))
	p.WriteByte('\n')
}

// Prose adds text, wrapped to the page.
func (p *Page) Prose(text string) { p.Hanging("", text) }

// Hanging adds text after a lead, with later lines indented to match.
func (p *Page) Hanging(lead, text string) {
	p.Indented(lead, min(Width(lead), p.Width/2), text)
}

// Indented adds text after a lead, with later lines indented by so many columns.
func (p *Page) Indented(lead string, indent int, text string) {
	line, used, fresh := lead, Width(lead), true
	if used+Width(text) <= p.Width {
		p.Line(line + text)
		return
	}
	for word := range strings.SplitSeq(text, " ") {
		for _, piece := range breakUp(word, max(8, p.Width-indent)) {
			width := Width(piece)
			switch {
			case fresh && used+width <= p.Width || used <= indent && fresh:
			case used+1+width <= p.Width:
				line, used = line+" ", used+1
			default:
				p.Line(line)
				line, used = strings.Repeat(" ", indent), indent
			}
			line, used, fresh = line+piece, used+width, false
		}
	}
	p.Line(line)
}

// breakUp cuts a word that is wider than a line. Chinese prose is such a word.
func breakUp(word string, width int) []string {
	if Width(word) <= width {
		return []string{word}
	}
	return strings.Split(ansi.Hardwrap(word, width, true), "\n")
}

// Width is the number of columns that text takes, styles aside.
func Width(text string) int {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return lipgloss.Width(text)
		}
	}
	return len(text)
}
