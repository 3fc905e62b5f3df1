package plots

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"regexp"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

func writePNG(w io.Writer, size pixels, paint func(draw.Canvas)) error {
	image := vgimg.NewWith(vgimg.UseWH(size.points()), vgimg.UseDPI(size.dpi))
	paint(draw.New(outlineCanvas{image}))
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return encoder.Encode(w, image.Image())
}

// An outlineCanvas fills the outlines of text itself, because vgimg knows one
// font at a time and silently drops the characters that it lacks.
type outlineCanvas struct{ *vgimg.Canvas }

func (c outlineCanvas) FillString(face font.Face, at vg.Point, s string) {
	c.Fill(outline(face, at, s))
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
