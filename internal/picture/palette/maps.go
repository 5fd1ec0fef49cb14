package palette

import "math"

// Map is the colours of a map in one theme.
//
// The ground keeps to the light half of the range on light paper, and to the dark half on dark,
// so that a field's outline stands out everywhere on it by lightness alone. Each scale
// also runs one way in lightness, so none of them needs colour vision.
type Map struct {
	// Heights and Errors shade the ground. Both are linear between their ends and their middle.
	Heights, Errors *Scale
	// Tints colours fields by a measure: the higher, the farther from the paper.
	Tints *Scale
}

var (
	onLight = Map{
		Heights: through(0xb6bbc4, 0xdededa, 0xfffbe2),
		Errors:  through(0xffffff, 0xf0d9d6, 0xd2aecd),
		Tints:   through(0xeaa916, 0xe8702a, 0xcf3a55, 0x93218b, 0x43178f, 0x120a45),
	}
	onDark = Map{
		Heights: through(0x262c3b, 0x464950, 0x6a644a),
		Errors:  through(0x1b2029, 0x4b3353, 0x885168),
		Tints:   through(0x5560e0, 0x9a5fd6, 0xdc66a6, 0xfb8d6a, 0xfec64d, 0xfcfdbf),
	}
)

func (c RGB) dark() bool { return c.R+c.G+c.B < 1.5 }

// MapOn gives the colours that suit a paper.
func MapOn(paper RGB) Map {
	if paper.dark() {
		return onDark
	}
	return onLight
}

// Tint colours a field's measure, on a logarithmic scale from low to high. A measure of 0 is grey:
// a young field has often measured nothing yet, and must not pass for the most accurate.
func (m Map) Tint(value, low, high float64) RGB {
	if value == 0 {
		return Hex(0x8c8c8c)
	}
	return m.Tints.At(float32(math.Log(value/low) / math.Log(high/low)))
}

// Outline is a lane's colour as it is drawn on the ground.
func Outline(lane, ink RGB) RGB { return lane.Mix(ink, 0.22) }
