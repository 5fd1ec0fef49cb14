package animation

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
	"time"

	scales "fieldlab/internal/picture/palette"
)

const width, height = 64, 32

// frame is white paper with a band, so many rows deep, of more shades than a GIF has colours.
func frame(rows int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for y := range rows {
		for x := range width {
			c, light := scales.Heights.At(float32(x)/width), 255-3*float32(y)
			img.SetRGBA(x, y, color.RGBA{uint8(light * c.R), uint8(light * c.G), uint8(light * c.B), 255})
		}
	}
	return img
}

func TestFramesComeBack(t *testing.T) {
	frames := []*image.RGBA{frame(0), frame(24), frame(24), frame(8)}
	a, err := New(width, height, time.Second/8, slices.Concat(frames[0].Pix, frames[1].Pix))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range frames {
		if err := a.Add(f.Pix); err != nil {
			t.Fatal(err)
		}
	}
	file, err := a.Encode()
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || len(film.Image) != len(frames) {
		t.Fatalf("it does not decode to %d frames: %v", len(frames), err)
	}
	screen := image.NewRGBA(frames[0].Rect)
	for i, f := range film.Image {
		draw.Draw(screen, screen.Rect, f, image.Point{}, draw.Over)
		for at, want := range frames[i].Pix {
			if miss := int(screen.Pix[at]) - int(want); miss < -12 || miss > 12 {
				t.Fatalf("frame %d, byte %d is %d, not %d", i, at, screen.Pix[at], want)
			}
		}
	}
	if slices.Max(film.Image[2].Pix) != 0 {
		t.Error("an unchanged frame is not transparent")
	}
	if film.LoopCount != 0 || film.Delay[3] <= film.Delay[0] {
		t.Errorf("it should rest on its last frame and loop, but has delays %v and loop count %d", film.Delay, film.LoopCount)
	}
}

func TestMisfitsAreRefused(t *testing.T) {
	for _, c := range [][3]int{{0, 1, 4}, {1, -1, 4}, {1, 1, 0}, {2, 2, 20}} {
		if _, err := New(c[0], c[1], time.Second, make([]byte, c[2])); err == nil {
			t.Errorf("%d×%d took %d bytes", c[0], c[1], c[2])
		}
	}
	a, err := New(1, 1, time.Second, make([]byte, 4))
	if err != nil {
		t.Fatal(err)
	}
	if a.Add(make([]byte, 8)) == nil {
		t.Error("a frame of another size was taken")
	}
	if _, err := a.Encode(); err == nil {
		t.Error("an animation without frames was written")
	}
}
