package figure

import (
	"image"
	"image/color"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// pdfCanvas works round three faults of vgpdf in gonum/plot v0.17.
type pdfCanvas struct{ *vgpdf.Canvas }

// SetColor hands over a colour's plain parts. vgpdf takes the premultiplied
// ones for those, and so darkens whatever is translucent.
func (c pdfCanvas) SetColor(colour color.Color) {
	if plain, isPlain := colour.(color.NRGBA); isPlain {
		colour = color.RGBA(plain)
	}
	c.Canvas.SetColor(colour)
}

// DrawImage turns a picture over, as vgpdf draws it upside down.
func (c pdfCanvas) DrawImage(box vg.Rectangle, picture image.Image) {
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{Y: box.Min.Y + box.Max.Y})
	c.Scale(1, -1)
	c.Canvas.DrawImage(box, picture)
}

// FillString draws letters as outlines. vgpdf writes UTF-8 into a font that is
// encoded as Windows-1252, which garbles even a minus sign.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, words string) {
	const em = 1000 // the size at which glyphs are loaded
	place := func(p fixed.Point26_6) vg.Point {
		scale := face.Font.Size / vg.Length(fixed.I(em))
		return vg.Point{X: at.X + scale*vg.Length(p.X), Y: at.Y - scale*vg.Length(p.Y)}
	}
	var outline vg.Path
	for _, letter := range words {
		// A letter that the font lacks is glyph 0, an empty box.
		glyph, _ := face.Face.GlyphIndex(nil, letter)
		segments, _ := face.Face.LoadGlyph(nil, glyph, fixed.I(em), nil)
		var pen vg.Point
		for _, s := range segments {
			first, second, third := place(s.Args[0]), place(s.Args[1]), place(s.Args[2])
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				outline.Move(first)
				pen = first
			case sfnt.SegmentOpLineTo:
				outline.Line(first)
				pen = first
			case sfnt.SegmentOpQuadTo: // PDF has only cubic curves
				outline.CubeTo(pen.Add(first.Sub(pen).Scale(2.0/3)), second.Add(first.Sub(second).Scale(2.0/3)), second)
				pen = second
			case sfnt.SegmentOpCubeTo:
				outline.CubeTo(first, second, third)
				pen = third
			}
		}
		at.X += face.Width(string(letter))
	}
	if len(outline) > 0 {
		c.Fill(outline)
	}
}
