package figure

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/snapshot"
)

// classPanel shows the ground of each class, and the samples on it.
func classPanel(title string, s *snapshot.Snapshot) *panel {
	return (&panel{title: title, x: axisOf(s.Across), y: axisOf(s.Up)}).withClasses(s, 1.3)
}

// withClasses lays those beneath a panel's marks, if the output is a class.
func (p *panel) withClasses(s *snapshot.Snapshot, radius vg.Length) *panel {
	if p.keys = append(p.keys, classKeys(s.Classes.Names)...); s.Classes.Names == nil {
		return p
	}
	p.marks = slices.Insert(p.marks, 0, func(a area) {
		if n := s.Side; n > 0 {
			picture := image.NewNRGBA(image.Rect(0, 0, n, n))
			for i := range s.Heights {
				picture.Set(i%n, n-1-i/n, opaque(s.ClassGround(i, paper)))
			}
			a.DrawImage(a.Rectangle, picture)
		}
		for _, row := range s.Points {
			for _, at := range a.place(a.onMap(float64(row.U), float64(row.V))) {
				if !s.Window.Hides(row) {
					classMarker(a.Canvas, int(row.Height), at, radius)
				}
			}
		}
	})
	return p
}

func classKeys(names []string) (keys []key) {
	for class, name := range names {
		keys = append(keys, key{label: name, class: class + 1})
	}
	return keys
}

func classMarker(c draw.Canvas, class int, at vg.Point, radius vg.Length) {
	colour, shape := color.Color(opaque(palette.Class(class, paper))), palette.ClassShape(class)
	if shape == nil {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}, at)
		return
	}
	var corners []vg.Point
	for _, corner := range shape {
		corners = append(corners, at.Add(vg.Point{X: radius * vg.Length(corner[0]), Y: radius * vg.Length(corner[1])}))
	}
	c.FillPolygon(colour, corners)
}

// confusionPanel has a row for each true class, and a column for each answer.
func confusionPanel(name string, own *snapshot.Classes, colour color.NRGBA) *panel {
	count := float64(len(own.Names))
	p := &panel{title: name + ": true class by answer", x: axis{high: count}, y: axis{high: count}, bare: true, keys: classKeys(own.Names)}
	style := lettering(min(7, side/vg.Length(count)/2.5))
	style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
	p.add(func(a area) {
		for truth := range own.Names {
			x, y := float64(truth), count-float64(truth)
			classMarker(a.Canvas, truth, a.place(point{0, y - 0.5})[0].Add(vg.Point{X: -6}), min(2.5, side/vg.Length(count)/3))
			classMarker(a.Canvas, truth, a.place(point{x + 0.5, 0})[0].Add(vg.Point{Y: -6}), min(2.5, side/vg.Length(count)/3))
			for answer := range own.Names {
				if points, share := own.Confused(truth, answer); points > 0 {
					x = float64(answer)
					a.FillPolygon(faded(colour, 0.1+0.3*float64(share)), a.place(point{x, y}, point{x + 1, y}, point{x + 1, y - 1}, point{x, y - 1}))
					a.FillText(style, a.place(point{x + 0.5, y - 0.5})[0], strconv.Itoa(points))
				}
			}
		}
	})
	return p
}
