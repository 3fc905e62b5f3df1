package plots

import (
	_ "embed"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

//go:embed fonts/wqy-microhei-subset.ttf
var chineseTTF []byte

// The fonts are built in and tested, so this file ignores sfnt's errors.
var chineseFont = sync.OnceValue(func() *sfnt.Font {
	parsed, _ := sfnt.Parse(chineseTTF)
	return parsed
})

// em is the size at which glyphs are read, before they are scaled.
const em fixed.Int26_6 = 2048

// A glyph is a character's place in the first font that has it.
type glyph struct {
	font    *sfnt.Font
	index   sfnt.GlyphIndex
	advance vg.Length // how far it moves the pen to the right
}

// findGlyph looks for r in the face's font, and then in the Chinese one. If neither
// has it, the result is glyph 0, which is drawn as a box.
func findGlyph(face font.Face, r rune, buffer *sfnt.Buffer) glyph {
	g := glyph{font: face.Face}
	g.index, _ = g.font.GlyphIndex(buffer, r)
	if g.index == 0 {
		if index, _ := chineseFont().GlyphIndex(buffer, r); index != 0 {
			g = glyph{font: chineseFont(), index: index}
		}
	}
	width, _ := g.font.GlyphAdvance(buffer, g.index, em, 0)
	g.advance = scaled(face, width)
	return g
}

func scaled(face font.Face, v fixed.Int26_6) vg.Length {
	return face.Font.Size * vg.Length(v) / vg.Length(em)
}

func advance(face font.Face, s string) (total vg.Length) {
	var buffer sfnt.Buffer
	for _, r := range s {
		total += findGlyph(face, r, &buffer).advance
	}
	return total
}

// outline traces s along a baseline that starts at origin.
func outline(face font.Face, origin vg.Point, s string) (path vg.Path) {
	var buffer sfnt.Buffer
	place := func(p fixed.Point26_6) vg.Point {
		return origin.Add(pt(scaled(face, p.X), -scaled(face, p.Y)))
	}
	for _, r := range s {
		g := findGlyph(face, r, &buffer)
		segments, _ := g.font.LoadGlyph(&buffer, g.index, em, nil)
		for _, segment := range segments {
			switch segment.Op { // TrueType has no cubic curves
			case sfnt.SegmentOpMoveTo:
				path.Move(place(segment.Args[0]))
			case sfnt.SegmentOpLineTo:
				path.Line(place(segment.Args[0]))
			case sfnt.SegmentOpQuadTo:
				path.QuadTo(place(segment.Args[0]), place(segment.Args[1]))
			}
		}
		origin.X += g.advance
	}
	return path
}
