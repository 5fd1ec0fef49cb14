// Package palette holds the two colour scales. Both are perceptually uniform
// and safe for colour-blind readers. They follow van der Walt and Smith's
// viridis and magma, which are in the public domain.
package palette

// RGB is a colour with parts from 0 to 1.
type RGB struct{ R, G, B float32 }

// Hex reads a colour such as 0x1f6feb.
func Hex(code uint32) RGB {
	return RGB{float32(code>>16) / 255, float32(code>>8&0xff) / 255, float32(code&0xff) / 255}
}

// Mix moves a share of the way from c to d.
func (c RGB) Mix(d RGB, share float32) RGB {
	return RGB{c.R + share*(d.R-c.R), c.G + share*(d.G-c.G), c.B + share*(d.B-c.B)}
}

// Scale is a run of colours, from low to high.
type Scale [256]RGB

// The scales. Errors runs from light to dark, so that small errors fade away.
var (
	Heights = through(0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725)
	Errors  = through(0xfcfdbf, 0xfec287, 0xfb8761, 0xe55064, 0xb5367a, 0x812581, 0x4f127b, 0x1c1044)
)

func through(stops ...uint32) *Scale {
	var s Scale
	for i := range s {
		place := float32(i) / float32(len(s)-1) * float32(len(stops)-1)
		k := min(int(place), len(stops)-2)
		s[i] = Hex(stops[k]).Mix(Hex(stops[k+1]), place-float32(k))
	}
	return &s
}

// At gives the colour at a share of the scale. Beyond its ends, it gives the end's.
func (s *Scale) At(share float32) RGB {
	switch {
	case share >= 1:
		return s[len(s)-1]
	case share > 0:
		return s[int(share*float32(len(s)))]
	default:
		return s[0]
	}
}
