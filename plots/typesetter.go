package plots

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// In units of the font's size. The baseline centres capitals on their line.
const lineHeight, baseline = 1.2, 0.25

// A typesetter is the text.Handler for every picture. Unlike gonum's own, it
// measures Chinese, and it can raise the exponent of 10⁻⁹, which no font here has.
type typesetter struct{}

func (typesetter) Cache() *font.Cache { return font.DefaultCache }

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: lineHeight * f.Size, Height: lineHeight * f.Size}
}

func (typesetter) Lines(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' })
}

func (typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	for _, r := range runs(line, f) {
		width += advance(r.face, r.text)
	}
	return width, lineHeight * f.Size, 0
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	c.SetColor(style.Color)
	size, lines := style.Font.Size, t.Lines(s)
	y := at.Y + vg.Length(style.YAlign+1)*vg.Length(len(lines))*lineHeight*size
	for _, line := range lines {
		y -= lineHeight * size
		x := at.X + vg.Length(style.XAlign)*style.Width(line)
		for _, r := range runs(line, style.Font) {
			c.FillString(r.face, pt(x, y+baseline*size+r.rise), r.text)
			x += advance(r.face, r.text)
		}
	}
}

// A run is a stretch of a line in one size.
type run struct {
	text string
	face font.Face
	rise vg.Length
}

const superscripts, lowered = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789−"

// runs splits a line into plain text and raised exponents.
func runs(line string, f font.Font) (all []run) {
	raised := func(r rune) bool { return strings.ContainsRune(superscripts, r) }
	for line != "" {
		rest := strings.TrimLeftFunc(line, raised)
		if exponent := strings.TrimSuffix(line, rest); exponent != "" {
			small := font.DefaultCache.Lookup(f, 0.72*f.Size)
			all = append(all, run{translate(exponent, superscripts, lowered), small, 0.38 * f.Size})
		}
		line = strings.TrimLeftFunc(rest, func(r rune) bool { return !raised(r) })
		if plain := strings.TrimSuffix(rest, line); plain != "" {
			all = append(all, run{text: plain, face: font.DefaultCache.Lookup(f, f.Size)})
		}
	}
	return all
}

// translate replaces each character of from with its counterpart in to.
func translate(s, from, to string) string {
	sources, targets := []rune(from), []rune(to)
	return strings.Map(func(r rune) rune {
		if i := slices.Index(sources, r); i >= 0 {
			return targets[i]
		}
		return r
	}, s)
}
