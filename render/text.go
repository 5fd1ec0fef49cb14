package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/picture/palette"
)

// labels keeps text that the browser has typeset, as textures. Ebiten's own
// text package would add 1.4 MB to the download, and need a font.
type labels struct {
	typeset func(string, float32, bool) *image.RGBA
	images  map[label]*ebiten.Image
}

type label struct {
	text string
	size float32
	bold bool
}

func newLabels(typeset func(string, float32, bool) *image.RGBA) *labels {
	return &labels{typeset: typeset, images: map[label]*ebiten.Image{}}
}

func (l *labels) image(key label) *ebiten.Image {
	if l.images[key] == nil {
		l.images[key] = ebiten.NewImageFromImage(l.typeset(key.text, key.size, key.bold))
	}
	return l.images[key]
}

// trim bounds the cache, which readouts would otherwise fill without end.
func (l *labels) trim() {
	const most = 500
	if len(l.images) > most {
		for _, img := range l.images {
			img.Deallocate()
		}
		clear(l.images)
	}
}

// style is how text is set. Its anchor is the share of the text's width and
// height that lies before the point given.
type style struct {
	colour  palette.RGB
	anchor  point
	bold    bool
	upright bool
}

var (
	toRight = point{0, 0.5}
	toLeft  = point{1, 0.5}
	below   = point{0.5, 0}
	above   = point{0.5, 1}
)

func (p *pen) measure(text string, bold bool) float32 {
	return float32(p.labels.image(label{text, p.Type, bold}).Bounds().Dx())
}

// shorten cuts the middle out of a text until it fits a width. Names often differ only in their ends.
func (p *pen) shorten(text string, width float32, bold bool) string {
	letters := []rune(text)
	for kept := len(letters); kept > 1 && p.measure(text, bold) > width; {
		kept = min(kept-1, max(1, int(float32(kept)*width/p.measure(text, bold))))
		text = string(letters[:kept-kept/3]) + "…" + string(letters[len(letters)-kept/3:])
	}
	return text
}

type placedText struct {
	on, image *ebiten.Image
	how       ebiten.DrawImageOptions
}

// text draws a label, moved inwards if it would be clipped.
func (p *pen) text(text string, at point, s style) {
	img := p.labels.image(label{text, p.Type, s.bold})
	width, height := float32(img.Bounds().Dx()), float32(img.Bounds().Dy())
	var op ebiten.DrawImageOptions
	if s.upright {
		op.GeoM.Rotate(-math.Pi / 2)
		op.GeoM.Translate(0, float64(width))
		width, height = height, width
	}
	room := boxOf(p.clipped.Bounds())
	left := clamp(at.x-s.anchor.x*width, room.left, room.right-width)
	top := clamp(at.y-s.anchor.y*height, room.top, room.bottom-height)
	op.GeoM.Translate(float64(round(left)), float64(round(top)))
	op.ColorScale.Scale(s.colour.R, s.colour.G, s.colour.B, 1)
	p.texts = append(p.texts, placedText{p.clipped, img, op})
}

// digits sets a text rightwards letter by letter, so that a running number adds nothing to the labels that are kept. It gives the end.
func (p *pen) digits(text string, at point, s style) point {
	for _, letter := range text {
		p.text(string(letter), at, s)
		at.x += p.measureDigits(string(letter), s.bold)
	}
	return at
}

func (p *pen) measureDigits(text string, bold bool) (width float32) {
	const padding = 2 // of each label
	for _, letter := range text {
		width += p.measure(string(letter), bold) - padding
	}
	return width
}

// textAlong draws a label round its middle, turned to run along a direction.
func (p *pen) textAlong(text string, middle, along point, colour palette.RGB) {
	img := p.labels.image(label{text, p.Type, false})
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	op.GeoM.Translate(-float64(img.Bounds().Dx())/2, -float64(img.Bounds().Dy())/2)
	op.GeoM.Rotate(math.Atan(float64(along.y / along.x)))
	op.GeoM.Translate(float64(middle.x), float64(middle.y))
	op.ColorScale.Scale(colour.R, colour.G, colour.B, 1)
	p.texts = append(p.texts, placedText{p.clipped, img, op})
}
