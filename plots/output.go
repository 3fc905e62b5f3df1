package plots

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Proof is a Writer for a picture, which also learns what could not be drawn in it.
type Proof struct {
	io.Writer
	// Missing lists the characters that no built-in font has, which were drawn as boxes.
	// An SVG has none: the program that opens it brings its own fonts.
	Missing []rune
}

// write paints a picture in the chosen format.
func (o Options) write(w io.Writer, size pixels, paint func(draw.Canvas)) error {
	paintAndNote := func(c draw.Canvas) {
		if proof, ok := w.(*Proof); ok {
			c.Canvas = notingCanvas{c.Canvas, &proof.Missing}
		}
		paint(c)
	}
	switch o.Format {
	case SVG:
		return writeSVG(w, size, paint)
	case PDF:
		return writePDF(w, size, paintAndNote)
	}
	return writePNG(w, size, paintAndNote)
}

// A notingCanvas lists, once each, the characters that it is given and no font has.
type notingCanvas struct {
	vg.Canvas
	missing *[]rune
}

func (c notingCanvas) FillString(face font.Face, at vg.Point, s string) {
	var buffer sfnt.Buffer
	for _, r := range s {
		if findGlyph(face, r, &buffer).index == 0 && !slices.Contains(*c.missing, r) {
			*c.missing = append(*c.missing, r)
		}
	}
	c.Canvas.FillString(face, at, s)
}

func writePNG(w io.Writer, size pixels, paint func(draw.Canvas)) error {
	image := vgimg.NewWith(vgimg.UseWH(size.points()), vgimg.UseDPI(size.dpi))
	paint(draw.New(outlineCanvas{image}))
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return encoder.Encode(w, image.Image())
}

// An outlineCanvas fills the outlines of text itself, because vgimg and vgpdf
// know one font at a time, and drop or garble the characters that it lacks.
type outlineCanvas struct{ vg.CanvasSizer }

func (c outlineCanvas) FillString(face font.Face, at vg.Point, s string) {
	c.Fill(outline(face, at, s))
}

// A PDF is dated by the clock unless it is told otherwise, and then no two would have the same bytes.
func init() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultCatalogSort(true)
}

// writePDF makes one page, of the size in points that the picture was laid out on.
func writePDF(w io.Writer, size pixels, paint func(draw.Canvas)) error {
	pdf := vgpdf.New(size.points())
	paint(draw.New(outlineCanvas{pdfCanvas{pdf}}))
	_, err := pdf.WriteTo(w)
	return err
}

// A pdfCanvas turns quadratic curves into the cubic ones of the same shape.
// PDF has only cubic curves, and vgpdf's own conversion would distort letters.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) Fill(path vg.Path) {
	path = slices.Clone(path)
	for i, step := range path {
		if len(step.Control) == 1 {
			towards := func(end vg.Point) vg.Point { return end.Add(step.Control[0].Sub(end).Scale(2.0 / 3)) }
			path[i].Control = []vg.Point{towards(path[i-1].Pos), towards(step.Pos)}
		}
	}
	c.Canvas.Fill(path)
}

// svgFonts are tried in turn by the viewer. The first three have equal widths.
const svgFonts = "'Liberation Sans',Arial,Helvetica," +
	"'WenQuanYi Micro Hei','PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif"

func writeSVG(w io.Writer, size pixels, paint func(draw.Canvas)) error {
	svg := vgsvg.New(size.points())
	c := draw.New(svg)
	fill(c, white, c.Rectangle)
	paint(c)
	var document bytes.Buffer
	if _, err := svg.WriteTo(&document); err != nil {
		return err
	}
	// vgsvg gives its size in points and names a single font. Neither pattern
	// can occur in a user's text, where quotes are escaped.
	sized := regexp.MustCompile(`<svg width="\S+" height="\S+"`).ReplaceAllString(document.String(),
		fmt.Sprintf(`<svg xml:space="preserve" width="%d" height="%d"`, size.width, size.height))
	_, err := strings.NewReplacer(`"font-family:Liberation Sans`, `"font-family:`+svgFonts).WriteString(w, sized)
	return err
}
