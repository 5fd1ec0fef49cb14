package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// classes are the target's, or nil if its outputs are numbers.
func (r *Renderer) classes() []string {
	if t := r.target(); t != nil {
		return t.Classes.Names
	}
	return nil
}

// isMap reports whether a panel is seen from above. Classes have no heights, so their surface is a map without fields.
func (r *Renderer) isMap(p scene.Panel) bool {
	return p.Kind == scene.Map || p.Kind == scene.Surface && r.classes() != nil
}

// drawClasses draws the ground of each class, and the samples on it.
func (r *Renderer) drawClasses(p scene.Panel, area box, s *snapshot.Snapshot) {
	pen, ground := r.pen, s
	if p.Kind == scene.Map && r.scene.Beneath == scene.ShowTarget {
		ground = r.target()
	}
	if side := ground.Side; len(ground.Heights) > 0 {
		pixels := make([]byte, 0, 4*len(ground.Heights))
		for cell := range ground.Heights {
			c := ground.ClassGround(cell, pen.Paper)
			pixels = append(pixels, byte(255*c.R), byte(255*c.G), byte(255*c.B), 255)
		}
		img, frame := r.gridImage(p.Lane+p.Kind, side), r.frame(area, ground)
		img.WritePixels(pixels)
		// The outermost pixels' centres lie on the edges.
		op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
		op.GeoM.Translate(-0.5, -0.5)
		op.GeoM.Scale(float64(frame.width())/float64(side-1), -float64(frame.height())/float64(side-1))
		op.GeoM.Translate(float64(frame.left), float64(frame.bottom))
		pen.flush()
		pen.clipped.DrawImage(img, &op)
	}
	frame := r.frame(area, s)
	r.drawUncovered(frame, s)
	radius := dotRadius(len(s.Points)) * clamp(area.width()/(170*pen.Pixel), 0.55, 1.5)
	if p.Kind == scene.Map { // beneath the fields
		radius *= 0.7
	}
	for _, q := range slices.Backward(s.Points) { // the test rows come first, and lie on top
		class, at := int(q.Height), frame.at(q.U, q.V)
		rim := paint{pen.Paper, 0.8}
		if q.HeldOut && p.Kind != scene.Map {
			rim = solid(pen.Ink)
		}
		pen.classMarker(class, at, radius+0.8, rim)
		pen.classMarker(class, at, radius, solid(palette.Class(class, pen.Paper)))
	}
}

func (p *pen) classMarker(class int, at point, radius float32, c paint) {
	shape := palette.ClassShape(class)
	if shape == nil {
		p.dot(at, radius, c)
		return
	}
	var corners []point
	for _, corner := range shape { // its outline, which smooths its edges, adds half a pixel
		corners = append(corners, at.plus(corner[0]*(radius-0.4)*p.Pixel, -corner[1]*(radius-0.4)*p.Pixel))
	}
	p.fill(c, corners...)
	p.path(append(corners, corners[0]), 1, c)
}

// drawClassKey names the classes in a row: as many as fit, with long names cut short.
func (r *Renderer) drawClassKey(room box, y float32) {
	pen, em, names := r.pen, r.pen.Type, r.classes()
	const marker, shortest = 1.25, 1 // in ems
	shown := min(len(names), max(1, int(room.width()/((marker+shortest)*em))))
	longest := room.width()
	var labels []string
	var width float32
	for ; labels == nil || width > room.width() && longest > shortest*em; longest *= 0.85 {
		labels, width = nil, 0
		for _, name := range names[:shown] {
			labels = append(labels, pen.cut(name, longest))
			width += marker*em + pen.measure(labels[len(labels)-1], false)
		}
	}
	x := room.left + max(0, room.width()-width)/2
	for class, label := range labels {
		if class == shown-1 && shown < len(names) {
			pen.text("…", point{x, y}, style{colour: pen.Muted, anchor: toRight})
			return
		}
		pen.classMarker(class, point{x + 0.5*em, y}, 0.3*em/pen.Pixel, solid(palette.Class(class, pen.Paper)))
		pen.text(label, point{x + em, y}, style{colour: pen.Muted, anchor: toRight})
		x += marker*em + pen.measure(label, false)
	}
}

// cut shortens a class's name to a width. One of several words, such as a species', is known by its beginning.
func (p *pen) cut(name string, width float32) string {
	first, _, several := strings.Cut(name, " ")
	if !several || len(first) < 3 || p.measure(name, false) <= width {
		return p.shorten(name, width, false)
	}
	letters := []rune(first)
	for len(letters) > 1 && p.measure(string(letters)+"…", false) > width {
		letters = letters[:len(letters)-1]
	}
	return string(letters) + "…"
}

// drawConfusions draws a table for each lane, with a row for each true class and a column for each answer.
func (r *Renderer) drawConfusions(p scene.Panel) {
	pen, em, body, count := r.pen, r.pen.Type, r.body(p).grown(-0.3*r.pen.Type), float32(len(r.classes()))
	each := body.width() / float32(max(1, len(r.scene.Lanes)))
	height := min((body.height()-1.2*em)/count, 2.4*em)
	width := min((each-2*em)/count, max(height, 3.4*em))
	for i, lane := range r.scene.Lanes {
		own := &r.layer(lane.ID, "").Classes
		if len(own.Confusions) != int(count*count) {
			continue
		}
		corner := point{body.left + each*float32(i) + (each-count*width+1.2*em)/2, body.top + (body.height()-count*height+1.2*em)/2}
		pen.marker(lane.ID, corner.plus(-0.6*em, -0.6*em), 0.2*em/pen.Pixel, solid(lane.Colour))
		for truth := range own.Names {
			along, size, colour := float32(truth)+0.5, min(0.3*em, 0.4*min(width, height))/pen.Pixel, solid(palette.Class(truth, pen.Paper))
			pen.classMarker(truth, corner.plus(-0.6*em, along*height), size, colour)
			pen.classMarker(truth, corner.plus(along*width, -0.6*em), size, colour)
			for answer := range own.Names {
				at := corner.plus(float32(answer)*width, float32(truth)*height)
				r.drawConfused(box{at.x, at.y, at.x + width, at.y + height}, lane, own, truth, answer)
			}
		}
		pen.outline(box{corner.x, corner.y, corner.x + count*width, corner.y + count*height}, pen.Rule)
	}
}

func (r *Renderer) drawConfused(cell box, lane scene.Lane, own *snapshot.Classes, truth, answer int) {
	pen := r.pen
	points, share := own.Confused(truth, answer)
	text, ink := strconv.Itoa(points), style{colour: pen.Muted, anchor: toRight}
	if points > 0 { // even one is seen
		pen.fillBox(cell, paint{lane.Colour, 0.1 + 0.3*share})
		ink.colour = pen.Ink
	}
	if width := pen.measureDigits(text, false); width < cell.width() && cell.height() >= 0.9*pen.Type {
		pen.digits(text, cell.at(0.5, 0.5).plus(-width/2-1, 0), ink)
	}
}

// classScale is an axis with a tick for each class.
func (r *Renderer) classScale(a snapshot.Axis) scale {
	s := linear(a)
	for class, name := range r.classes() {
		s.marks = append(s.marks, tick{s.share(float64(class)), r.pen.cut(name, 2.6*r.pen.Type)})
	}
	return s
}
