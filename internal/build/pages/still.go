package pages

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"fieldlab/internal/picture/palette"
)

// still is a figure before it runs, in print, and without JavaScript: an SVG for each theme.
type still struct {
	light, dark   []byte
	width, height string
}

var (
	viewBox = regexp.MustCompile(`viewBox="0 0 (\d+)[.\d]* (\d+)`)
	// finePlaces are the digits of a path's coordinates after the first decimal, which no screen shows.
	finePlaces = regexp.MustCompile(`(\.\d)\d+([,LMZ"])`)
	typeface   = regexp.MustCompile(`font-family:[^;]*;font-variant:normal`)
	colour     = regexp.MustCompile(`:#[0-9A-F]{6}`)
)

// newStill fits a figure that was drawn for paper to the screen.
func newStill(svg []byte) (still, error) {
	size := viewBox.FindSubmatch(svg)
	if size == nil {
		return still{}, errors.New("the figure has no size")
	}
	svg = typeface.ReplaceAll(finePlaces.ReplaceAll(svg, []byte("$1$2")), []byte("font-family:Liberation Sans,Arial,sans-serif"))
	dark := colour.ReplaceAllFunc(svg, func(match []byte) []byte {
		code, _ := strconv.ParseUint(string(match[2:]), 16, 32) // the pattern allows only digits
		c := onDark(palette.Hex(uint32(code)))
		return fmt.Appendf(nil, ":#%02X%02X%02X", int(255*c.R+0.5), int(255*c.G+0.5), int(255*c.B+0.5))
	})
	dark = bytes.Replace(dark, []byte("<svg "), []byte(`<svg fill="#9BA5B4" `), 1) // for the ticks' labels, which name no colour
	return still{svg, dark, string(size[1]), string(size[2])}, nil
}

// The colours of web/styles/theme.css: the dark theme's ink and paper, and each lane's in both themes.
var (
	darkInk, darkPaper = palette.Hex(0xe8ebf0), palette.Hex(0x171b22)
	darkLanes          = map[uint32]uint32{0x1660c9: 0x74b2ff, 0xc8470b: 0xffa061, 0x0b7a55: 0x55d6a4, 0x9135b0: 0xd9a0f2}
)

// onDark turns greys round and brightens the lanes. The colours of a scale mean the same in both themes.
func onDark(c palette.RGB) palette.RGB {
	near := func(d palette.RGB) bool { return (c.R-d.R)*(c.R-d.R)+(c.G-d.G)*(c.G-d.G)+(c.B-d.B)*(c.B-d.B) < 0.002 }
	if near(palette.RGB{R: c.G, G: c.G, B: c.G}) {
		return darkInk.Mix(darkPaper, c.G)
	}
	for light, dark := range darkLanes {
		if near(palette.Hex(light)) {
			return palette.Hex(dark)
		}
	}
	return c
}
