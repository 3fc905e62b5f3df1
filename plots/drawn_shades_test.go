package plots

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
)

// readHeat reads a heat map's columns, rows and colour key.
func readHeat(t *testing.T, c Chart) (d drawing, columns, rows, key ruler) {
	t.Helper()
	c.Style = Heat
	d = record(c, Options{})
	up := d.rulersUp()
	if len(up) != 2 {
		t.Fatalf("the upright rulers are %v, want the rows and a key", up)
	}
	return d, only(t, d.rulersAcross(), "a ruler of columns"), up[0], up[1]
}

func TestHeatCellsHaveTheShadeAndNumberOfTheirValue(t *testing.T) {
	measured := map[string][]string{"first": {"50%", "20%", "5%"}, "second": {"30%", "10%", "<1.8%"}}
	predicted := map[string][]string{"first": {"47%", "22%", "5%"}, "second": {"33%", "11%", "1.5%"}}
	for _, scale := range []Scale{Linear, Log} {
		theoryAlone := changed(twoSeries(Linear, scale), func(c *Chart) { c.Series[0].Points, c.Series[1].Points = nil, nil })
		for _, test := range []struct {
			chart Chart
			cells map[string][]string
		}{{twoSeries(Linear, scale), measured}, {theoryAlone, predicted}} {
			d, columns, rows, key := readHeat(t, test.chart)
			height := key.scaling(t, scale)
			for name, wants := range test.cells {
				for i, x := range []string{"10", "40", "300"} {
					centre := pt(columns.at(t, x), rows.at(t, name))
					if got := d.textAt(centre); got != wants[i] {
						t.Errorf("%s at %s says %q, want %s", name, x, got, wants[i])
					}
					value := readNumber(t, strings.TrimPrefix(wants[i], "<"))
					if !d.keyShows(key, height(value), d.colourAt(centre)) {
						t.Errorf("%s at %s does not have the %s key's shade for %s", name, x, scale, wants[i])
					}
				}
			}
		}
	}
}

func TestAHeatMapFramesTheBestAndLeavesGapsGrey(t *testing.T) {
	c := twoSeries(Linear, Linear)
	c.Series[1].Points = slices.Delete(c.Series[1].Points, 1, 2)
	d, columns, rows, _ := readHeat(t, c)
	if rows.at(t, "first") <= rows.at(t, "second") {
		t.Error("the first series is not at the top")
	}
	frame := only(t, d.lines.coloured(vermilion), "a frame")
	if want := pt(columns.at(t, "300"), rows.at(t, "first")); !samePlace(frame.centre(), want) {
		t.Errorf("the frame is at %v, want %v", frame.centre(), want)
	}
	if gap := pt(columns.at(t, "40"), rows.at(t, "second")); d.colourAt(gap) != paleGrey || d.textAt(gap) != "" {
		t.Errorf("a missing value is %06x, and says %q", d.colourAt(gap), d.textAt(gap))
	}
}

func TestAColourKeyDarkensUpwards(t *testing.T) {
	d, _, _, key := readHeat(t, twoSeries(Linear, Linear))
	previous := uint8(255)
	for i, height := range key.places {
		lightness := color.GrayModel.Convert(d.colourAt(pt(middle(key.frame).X, height))).(color.Gray).Y
		if lightness >= previous {
			t.Errorf("%s is no darker than the tick below it", key.labels[i])
		}
		previous = lightness
	}
}

func TestDensityStripsShowEachStretchAndMarkTheKeysCells(t *testing.T) {
	density := Density{Strips: []Strip{
		{Label: "small", Cells: 2000, Shares: []float64{0.1, 0.9, 0.5, 0.3}, Marks: []uint64{0, 700, 1999}},
		{Label: "large", Cells: 5e9, Shares: []float64{1, 0, 0.25, 0.6, 0.45}, Marks: []uint64{4.5e9}},
	}}
	d := record(density, Options{})
	axes, key := d.rulersAcross(), only(t, d.rulersUp(), "a colour key")
	if len(axes) != len(density.Strips) || axes[0].frame.Min.Y <= axes[1].frame.Max.Y {
		t.Fatalf("want two strips, the first on top; got %v", axes)
	}
	height := key.scaling(t, Linear)
	for i, strip := range density.Strips {
		frame, x := axes[i].frame, axes[i].scaling(t, Linear)
		if !near(x(0), frame.Min.X) || !near(x(float64(strip.Cells)), frame.Max.X) {
			t.Errorf("%s does not run from 0 to %d", strip.Label, strip.Cells)
		}
		if !between(d.find(t, strip.Label).box.Min.Y, frame.Max.Y, frame.Max.Y+stripLabelRoom) {
			t.Errorf("the label %s is not over its strip", strip.Label)
		}
		stretch := float64(strip.Cells) / float64(len(strip.Shares))
		for n, share := range strip.Shares {
			for _, along := range []float64{0.001, 0.999} {
				cell := (float64(n) + along) * stretch
				if !d.keyShows(key, height(share), d.colourAt(pt(x(cell), middle(frame).Y))) {
					t.Errorf("%s does not have the shade for %v at cell %.0f", strip.Label, share, cell)
				}
			}
		}
		marks := d.lines.coloured(NoVerdict.colour()).within(frame)
		if len(marks) != len(strip.Marks) {
			t.Errorf("%s has %d marks, want %d", strip.Label, len(marks), len(strip.Marks))
		}
		for _, cell := range strip.Marks {
			at := x(float64(cell) + 0.5)
			only(t, marks.passingThrough(pt(at, frame.Min.Y), pt(at, frame.Max.Y)), fmt.Sprint("a mark at cell ", cell))
		}
	}
}

func TestPanelsShadeEachCountUnderTheirOwnTitle(t *testing.T) {
	// Every ratio is one that the key names. Five panels take two rows.
	ratios := []float64{0, 0.2, 0.5, 1, 2, 5, 50}
	var p Panels
	for i := range 5 {
		r := slices.Concat(ratios[i:], ratios[:i])
		p.Panels = append(p.Panels, Panel{fmt.Sprint("title ", i), fmt.Sprint("caption ", i),
			[][]float64{r[0:2], r[2:4], r[4:6]}})
	}
	d := record(p, Options{})
	key := only(t, d.rulersUp(), "a colour key")
	for _, panel := range p.Panels {
		title, caption := d.find(t, panel.Title).box, d.find(t, panel.Caption).box
		square := only(t, d.lines.coloured(grey).where(func(s shape) bool {
			return inside(title.Min.Sub(pt(0, 5)), s.box()) && inside(caption.Max.Add(pt(0, 5)), s.box())
		}), "a square between "+panel.Title+" and its caption").box()
		tile := pt(square.Size().X/3, square.Size().Y/2)
		for x, column := range panel.Counts {
			for y, ratio := range column {
				centre := square.Min.Add(pt((vg.Length(x)+0.5)*tile.X, (vg.Length(y)+0.5)*tile.Y))
				if !d.keyShows(key, key.at(t, fmt.Sprint(ratio)), d.colourAt(centre)) {
					t.Errorf("%s does not have the shade for %v at (%d, %d)", panel.Title, ratio, x, y)
				}
			}
		}
	}
	if !near(key.at(t, "1")-key.at(t, "0.5"), key.at(t, "2")-key.at(t, "1")) {
		t.Error("half and double are not equally far from even")
	}
}
