package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/snapshot"
)

// tinted gives the colour of a field with a value, which is the plain one unless the link asks for a tint.
func tinted(s *snapshot.Snapshot, plain color.NRGBA) func(value float32) color.NRGBA {
	if s.Tint.Name == "" {
		return func(float32) color.NRGBA { return plain }
	}
	return func(value float32) color.NRGBA { return tint(s.Tint, float64(value)) }
}

func tint(scale snapshot.Axis, value float64) color.NRGBA {
	c := palette.MapOn(palette.Hex(0xffffff)).Tint(value, scale.Low, scale.High)
	return color.NRGBA{uint8(255 * c.R), uint8(255 * c.G), uint8(255 * c.B), 255}
}

// tintKeys gives the legend an entry for each decade of the scale.
func tintKeys(scale snapshot.Axis) (keys []key) {
	for value := scale.Low; scale.Name != "" && value < 2*scale.High; value *= 10 {
		keys = append(keys, key{label: scale.Name + " " + words.Typeset(value, 3), line: draw.LineStyle{Color: tint(scale, value), Width: 4}})
	}
	return keys
}
