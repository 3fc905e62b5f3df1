package plots

import (
	"image/color"

	"gonum.org/v1/plot/palette/moreland"
)

// rgb is a colour written as 0xRRGGBB.
type rgb uint32

func (c rgb) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}.RGBA()
}

const (
	white     rgb = 0xffffff
	paleGrey  rgb = 0xe6e6e6
	lightGrey rgb = 0xa8a8a8
	grey      rgb = 0x666666
	ink       rgb = 0x1f1f1f

	vermilion rgb = 0xd55e00
	slate     rgb = 0x33475b
)

// distinctColours start with Okabe and Ito's colours for colour-blind readers, without
// the yellow, which is hard to see on white. With 13 colours and 8 shapes, the same
// pair comes round again only after 13 × 8 = 104 series.
var distinctColours = [...]rgb{
	0x0072b2, vermilion, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000,
	0x882255, 0x999933, 0x332288, 0x8c510a, 0xaa4499, 0x117733,
}

// MostColours and MostShapes are how many values each can tell apart alone.
const MostColours, MostShapes = len(distinctColours), 8

// greyShade is one of count shades, in even steps from black to a grey that still prints well.
func greyShade(index, count int) rgb {
	const palest = 0xa0
	return rgb(0x010101 * (palest * index / max(count-1, 1)))
}

// A ramp runs from pale to dark in even steps of brightness, so it also works printed in grey.
type ramp []color.Color

func newRamp() ramp {
	darkToPale := []color.Color{rgb(0x081d58), rgb(0x225ea8), rgb(0x41b6c4), rgb(0xc7e9b4), rgb(0xffffe5)}
	luminance, _ := moreland.NewLuminance(darkToPale) // fails only if they are out of order
	luminance.SetMax(1)
	shades := make(ramp, 129)
	for i := range shades {
		shade, _ := luminance.At(1 - float64(i)/float64(len(shades)-1))
		shades[i] = color.RGBAModel.Convert(shade)
	}
	return shades
}

// at returns the colour for a darkness from 0 to 1, or grey for a missing value.
func (r ramp) at(darkness float64) color.Color {
	if !finite(darkness) {
		return paleGrey
	}
	return r[int(clamp(darkness, 0, 1)*float64(len(r)-1)+0.5)]
}

// legibleOn returns the colour for text on a shade of the ramp.
func legibleOn(darkness float64) color.Color {
	if darkness > 0.46 {
		return white
	}
	return ink
}
