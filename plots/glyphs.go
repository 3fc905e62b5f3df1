package plots

import (
	_ "embed"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

//go:embed fonts/wqy-microhei-gb2312.ttf
var chineseTTF []byte

var chinese struct {
	once sync.Once
	font *sfnt.Font
}

func chineseFont() *sfnt.Font {
	chinese.once.Do(func() { chinese.font = must(sfnt.Parse(chineseTTF)) })
	return chinese.font
}

// must is for calls that can fail only if the built-in fonts or colours are broken.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// em is the size at which glyphs are read, before they are scaled.
const em fixed.Int26_6 = 2048

// A glyph is a character's place in the first font that has it.
type glyph struct {
	font    *sfnt.Font
	index   sfnt.GlyphIndex
	advance vg.Length
}

// findGlyph falls back on Chinese, then on the face's own glyph 0, a box.
func findGlyph(face font.Face, r rune, buffer *sfnt.Buffer) glyph {
	g := glyph{font: face.Face, index: must(face.Face.GlyphIndex(buffer, r))}
	if g.index == 0 {
		if index := must(chineseFont().GlyphIndex(buffer, r)); index != 0 {
			g = glyph{font: chineseFont(), index: index}
		}
	}
	g.advance = scaled(face, must(g.font.GlyphAdvance(buffer, g.index, em, 0)))
	return g
}

func scaled(face font.Face, v fixed.Int26_6) vg.Length {
	return face.Font.Size * vg.Length(v) / vg.Length(em)
}

func advance(face font.Face, s string) vg.Length {
	var buffer sfnt.Buffer
	var total vg.Length
	for _, r := range s {
		total += findGlyph(face, r, &buffer).advance
	}
	return total
}

// outline traces s along a baseline that starts at origin.
func outline(face font.Face, origin vg.Point, s string) vg.Path {
	var buffer sfnt.Buffer
	var path vg.Path
	place := func(p fixed.Point26_6) vg.Point {
		return origin.Add(pt(scaled(face, p.X), -scaled(face, p.Y)))
	}
	for _, r := range s {
		g := findGlyph(face, r, &buffer)
		for _, segment := range must(g.font.LoadGlyph(&buffer, g.index, em, nil)) {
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
