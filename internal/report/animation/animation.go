// Package animation turns frames of RGBA pixels into an animated GIF.
package animation

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"time"
)

// A GIF counts time in hundredths of a second, and rests on its last frame for lastDelay of them.
const hundredth, lastDelay = 10 * time.Millisecond, 250

// Animation is a GIF in the making.
type Animation struct {
	bounds  image.Rectangle
	palette *palette
	shown   []uint8
	delay   int
	gif     gif.GIF
}

var errSize = errors.New("a frame's pixels do not fit the animation's size")

// New starts an animation whose colours suit the pixels given: any number of
// typical frames, one after another.
func New(width, height int, frameTime time.Duration, typical []byte) (*Animation, error) {
	if width < 1 || height < 1 || len(typical) == 0 || len(typical)%(4*width*height) != 0 {
		return nil, errSize
	}
	return &Animation{bounds: image.Rect(0, 0, width, height), palette: newPalette(typical), delay: int(frameTime / hundredth)}, nil
}

// Add appends a frame. Pixels that have not changed are left transparent, which
// compresses to almost nothing.
func (a *Animation) Add(pixels []byte) error {
	frame := image.NewPaletted(a.bounds, a.palette.colours)
	if len(pixels) != 4*len(frame.Pix) {
		return errSize
	}
	if a.shown == nil {
		a.shown = make([]uint8, len(frame.Pix))
	}
	for i := range frame.Pix {
		if index := a.palette.index(pixels[4*i:]); index != a.shown[i] {
			frame.Pix[i], a.shown[i] = index, index
		}
	}
	a.gif.Image, a.gif.Delay = append(a.gif.Image, frame), append(a.gif.Delay, a.delay)
	a.gif.Disposal = append(a.gif.Disposal, gif.DisposalNone)
	return nil
}

// Encode writes the GIF, which rests on its last frame and then starts again.
func (a *Animation) Encode() ([]byte, error) {
	if len(a.gif.Image) == 0 {
		return nil, errors.New("the animation has no frames")
	}
	a.gif.Delay[len(a.gif.Delay)-1] = lastDelay
	a.gif.Config = image.Config{ColorModel: a.palette.colours, Width: a.bounds.Dx(), Height: a.bounds.Dy()}
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &a.gif)
	return out.Bytes(), err
}
