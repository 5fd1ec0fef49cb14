package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/chromedp/cdproto/page"
)

// slot selects one of the places that the view draws into. Curves belong to no lane.
func slot(kind, lane string) string {
	return fmt.Sprintf(`.slot[data-kind=%q][data-lane=%q]`, kind, lane)
}

// picture is a part of a screenshot or of an exported image.
type picture struct {
	image.Image
	area image.Rectangle
}

func whole(img image.Image) picture { return picture{img, img.Bounds()} }

// screenshot gives what the user sees of elements, which must be in the window.
func (p *tab) screenshot(selectors ...string) (pictures []picture) {
	p.t.Helper()
	var shot page.CaptureScreenshotResult
	if err := p.send("Page.captureScreenshot", params{"optimizeForSpeed": true}, &shot); err != nil {
		p.t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(shot.Data))
	if err != nil {
		p.t.Fatal(err)
	}
	for _, selector := range selectors {
		// The border is left out: a focus ring may be there.
		box := get[[4]int](p, `(({ left, top, right, bottom }) => [left + 3, top + 3, right - 3, bottom - 3].map((at) => Math.round(at * devicePixelRatio)))
			($(args[0]).getBoundingClientRect())`, selector)
		pictures = append(pictures, picture{img, image.Rect(box[0], box[1], box[2], box[3]).Intersect(img.Bounds())})
	}
	return pictures
}

// waitPicture waits until an element looks right.
func (p *tab) waitPicture(selector, how string, right func(picture) bool) {
	p.t.Helper()
	p.until(func() error {
		if !right(p.screenshot(selector)[0]) {
			return fmt.Errorf("%s should %s", selector, how)
		}
		return nil
	})
}

type rgb struct{ r, g, b int }

func (pic picture) rgb(x, y int) rgb {
	c := color.RGBAModel.Convert(pic.At(pic.area.Min.X+x, pic.area.Min.Y+y)).(color.RGBA)
	return rgb{int(c.R), int(c.G), int(c.B)}
}

// where gives the share of the pixels that pass a test, by their place from the top left.
func (pic picture) where(test func(x, y int) bool) float64 {
	count := 0
	for y := range pic.area.Dy() {
		for x := range pic.area.Dx() {
			if test(x, y) {
				count++
			}
		}
	}
	return float64(count) / float64(max(1, pic.area.Dx()*pic.area.Dy()))
}

func (pic picture) share(test func(rgb) bool) float64 {
	return pic.where(func(x, y int) bool { return test(pic.rgb(x, y)) })
}

// difference gives the share of the pixels in which two pictures of one size visibly differ.
func (pic picture) difference(other picture) float64 {
	return pic.where(func(x, y int) bool {
		c, d := pic.rgb(x, y), other.rgb(x, y)
		return max(c.r-d.r, d.r-c.r, c.g-d.g, d.g-c.g, c.b-d.b, d.b-c.b) > 32
	})
}

// middle leaves out the axes and the colour bar.
func (pic picture) middle() picture {
	return picture{pic.Image, pic.area.Inset(min(pic.area.Dx(), pic.area.Dy()) / 4)}
}

// The inks of lanes a and b in the light theme, which no washed-out ground
// comes near, and two parts of the scale of heights.
func blue(c rgb) bool   { return c.b-c.r > 60 && c.b-c.g > 30 }
func orange(c rgb) bool { return c.r-c.b > 70 && c.r-c.g > 40 }
func green(c rgb) bool  { return c.g-c.r > 40 && c.g > c.b }
func violet(c rgb) bool { return c.b-c.g > 30 && c.r > c.g && c.g < 90 }

// hasSurface asks for both low and high ground, and more of them than a colour bar has.
func (pic picture) hasSurface() bool {
	return pic.middle().share(green) > 0.03 && pic.middle().share(violet) > 0.01
}

// slant compares how often ink goes on down and to the right with how often it
// goes on up and to the right. It is far above 1 for needles along (1,−1).
func (pic picture) slant(ink func(rgb) bool) float64 {
	const reach = 4
	breaks := func(down int) float64 {
		return pic.where(func(x, y int) bool { return ink(pic.rgb(x, y)) != ink(pic.rgb(x+reach, y+down)) })
	}
	return breaks(-reach) / breaks(reach)
}
