package plots

import (
	"bytes"
	"compress/zlib"
	"io"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func written(t *testing.T, o Options, paint func(draw.Canvas)) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := o.write(&out, pixels{width: 300, height: 200, dpi: 72}, paint); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func writes(text string) func(draw.Canvas) {
	return func(c draw.Canvas) { regular(12, ink).label(text).centre(c, c.Center()) }
}

// pdfOperators returns the instructions that paint a PDF's one page.
func pdfOperators(t *testing.T, pdf []byte) string {
	t.Helper()
	_, stream, _ := bytes.Cut(pdf, []byte("stream\n"))
	unpacked, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	operators, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return string(operators)
}

func TestPDFIsOutlinesOnAPageOfThePicturesSize(t *testing.T) {
	pdf := written(t, Options{Format: PDF}, writes("过滤器"))
	for _, want := range []string{"%PDF-", "/MediaBox [0 0 300.00 200.00]", "/CreationDate (D:1970", "/ModDate (D:1970"} {
		if !bytes.Contains(pdf, []byte(want)) {
			t.Errorf("the PDF lacks %q", want)
		}
	}
	if !bytes.Equal(pdf, written(t, Options{Format: PDF}, writes("过滤器"))) {
		t.Error("the same picture gives other bytes")
	}
	if operators := pdfOperators(t, pdf); strings.Count(operators, " c\n") < 10 || strings.Contains(operators, "Tj") {
		t.Errorf("the text is not drawn as curves:\n%s", operators)
	}
}

func TestPDFKeepsTheShapeOfAQuadraticCurve(t *testing.T) {
	pdf := written(t, Options{Format: PDF}, func(c draw.Canvas) {
		var arch vg.Path
		arch.Move(pt(0, 0))
		arch.QuadTo(pt(30, 60), pt(60, 0))
		c.Fill(arch)
	})
	// PDF's y runs the other way, from the top of the page.
	const want = "20.00000 160.00000 40.00000 160.00000 60.00000 200.00000 c"
	if operators := pdfOperators(t, pdf); !strings.Contains(operators, want) {
		t.Errorf("want %s in\n%s", want, operators)
	}
}

func TestMissingCharactersAreReportedOnce(t *testing.T) {
	for format, want := range map[Format]string{PNG: "🙂ก", PDF: "🙂ก", SVG: ""} {
		proof := Proof{Writer: io.Discard}
		if err := (Options{Format: format}).write(&proof, pixels{300, 200, 72}, writes("a🙂过ก🙂 10⁻⁹ é")); err != nil {
			t.Fatal(err)
		}
		if got := string(proof.Missing); got != want {
			t.Errorf("%s reports %q, want %q", format, got, want)
		}
	}
}
