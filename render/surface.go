package render

import (
	"slices"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// drawSurface draws a target or a learned function in three dimensions. All
// surfaces share the camera and the target's scale of heights.
func (r *Renderer) drawSurface(p scene.Panel) {
	pen, s, height := r.pen, r.layer(p.Lane, ""), linear(r.target().Height)
	em, area := pen.Type, r.body(p)
	ticks := height.ticks(3)
	var widest float32
	for _, t := range ticks {
		widest = max(widest, pen.measure(t.label, false))
	}
	across, up, name := r.target().Across, r.target().Up, height.Name
	if area.width() < 15*em || area.height() < 11*em { // long names would leave the surface no room
		across.Name, up.Name, name = pen.ifShort(across.Name), pen.ifShort(up.Name), pen.ifShort(name)
	}
	if pen.isLong(name) {
		area.left += 1.2 * em
	}
	if pen.isLong(across.Name) || pen.isLong(up.Name) {
		area.bottom -= 1.3 * em
		area.right -= 1.5 * em
	}
	area.left += widest + 0.9*em
	area.right -= 0.8 * em
	area.bottom -= 1.2 * em
	c := aim(r.scene.Camera, area)

	r.drawFloor(c, across, up)
	if s.Side > 1 {
		r.mesh.draw(pen, s, height, r.shades, c)
	}
	if bar := r.drawHeightAxis(c, ticks); pen.isLong(name) {
		pen.text(pen.shorten(name, area.height(), false), bar.at(0, 0.5).plus(-widest-0.4*em, 0), style{colour: pen.Muted, anchor: toLeft, upright: true})
	} else {
		pen.text(name, bar.at(0.5, 1).plus(0, -0.6*em), style{colour: pen.Muted, anchor: above})
	}
	r.drawCloud(s, height, c)
	r.drawPatch(r.layer(p.Lane, scene.Focus).Patch, height, c, r.scene.Lane(p.Lane).Colour)
	if at := r.scene.Cursor.Within(s.Window); at.Set && s.Side > 1 {
		cell := int(round(at.V*float32(s.Side-1)))*s.Side + int(round(at.U*float32(s.Side-1)))
		top := c.project(at.U, at.V, clamp(height.of(s.Heights[cell]), -overshoot, 1+overshoot))
		pen.line(top, top.plus(0, -1.3*em), 1.5, solid(pen.Ink))
		pen.dot(top.plus(0, -1.3*em), 4, solid(pen.Paper))
		pen.dot(top.plus(0, -1.3*em), 3, solid(pen.Ink))
	}
}

// drawFloor draws the floor, with ticks and names along its two near edges.
func (r *Renderer) drawFloor(c camera, across, up snapshot.Axis) {
	pen := r.pen
	em := pen.Type
	corners := []point{c.project(0, 0, 0), c.project(1, 0, 0), c.project(1, 1, 0), c.project(0, 1, 0)}
	pen.fill(paint{pen.Rule, 0.45}, corners...)
	pen.path(append(corners, corners[0]), 1, solid(pen.Rule.Mix(pen.Muted, 0.4)))
	nearU, nearV := c.near()
	var labels []box // those that have been set
	edge := func(axis snapshot.Axis, on func(share, out float32) point) {
		from, to := on(0, 0), on(1, 0)
		length := hypot(to.x-from.x, to.y-from.y)
		if length < 4*em {
			return // seen end on
		}
		// away is at right angles to the edge as drawn, pointing off the floor.
		away := point{(to.y - from.y) / length, (from.x - to.x) / length}
		if out := on(0, 1); away.x*(out.x-from.x)+away.y*(out.y-from.y) < 0 {
			away = point{-away.x, -away.y}
		}
		label := style{colour: pen.Muted, anchor: point{0.5 - away.x*0.95, 0.5 - away.y*0.5}}
		var depth float32 // how far the ticks' labels reach from the edge
		for _, tick := range linear(axis).ticks(2) {
			depth = max(depth, abs(away.x)*pen.measure(tick.label, false)+abs(away.y)*em)
			at := on(tick.share, 0)
			if at.x < c.leftmost().x+em/2 {
				continue // the axis of heights stands there
			}
			pen.line(at, at.plus(away.x*0.3*em, away.y*0.3*em), 1, solid(pen.Muted))
			labels = pen.textApart(labels, tick.label, label, at.plus(away.x*0.45*em, away.y*0.35*em))
		}
		if pen.isLong(axis.Name) {
			depth += 0.9 * em
			pen.textAlong(pen.shorten(axis.Name, length*0.95, false), on(0.5, 0).plus(away.x*depth, away.y*depth), point{away.y, -away.x}, pen.Muted)
		} else {
			var places []point
			for _, share := range []float32{0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8} {
				for _, out := range []float32{1.6 * em, depth + 0.6*em, 0.5 * em} {
					places = append(places, on(share, 0).plus(away.x*out, away.y*out))
				}
			}
			labels = pen.textApart(labels, axis.Name, label, places...)
		}
	}
	edge(across, func(share, out float32) point { return c.project(share, nearV+out*(2*nearV-1), 0) })
	edge(up, func(share, out float32) point { return c.project(nearU+out*(2*nearU-1), share, 0) })
}

// textApart sets a label at the first of the places where it keeps clear of those taken, and adds it to them.
// With no such place it is left out.
func (p *pen) textApart(taken []box, text string, s style, places ...point) []box {
	size, room := boxOf(p.labels.image(label{text, p.Type, false}).Bounds()), boxOf(p.clipped.Bounds())
	width, height := size.width(), size.height()
	for _, at := range places {
		// As text does, this moves a label inwards from the panel's edge.
		left := clamp(at.x-s.anchor.x*width, room.left, room.right-width)
		top := clamp(at.y-s.anchor.y*height, room.top, room.bottom-height)
		b := box{left, top + (height-p.Type)/2, left + width, top + (height+p.Type)/2}
		if !slices.ContainsFunc(taken, func(other box) bool { return b.rectangle().Overlaps(other.rectangle()) }) {
			p.text(text, at, s)
			return append(taken, b)
		}
	}
	return taken
}

// drawHeightAxis stands the colour bar on the floor's leftmost corner, where it
// is the axis of heights too.
func (r *Renderer) drawHeightAxis(c camera, ticks []tick) box {
	pen := r.pen
	em := pen.Type
	foot := c.leftmost()
	// Seen from above the box has no height, but the bar still needs some.
	tall := max(c.zoom*boxHeight*c.cosTilt, 3*em)
	bar := box{foot.x - 0.55*em, foot.y - tall, foot.x - 0.15*em, foot.y}
	height := r.target().Height
	pen.colourBar(bar, func(share float32) palette.RGB {
		return palette.Heights.At(r.shades.share(height.Low + float64(share)*(height.High-height.Low)))
	})
	for _, t := range ticks {
		pen.text(t.label, bar.at(0, t.share).plus(-0.2*em, 0), style{colour: pen.Muted, anchor: toLeft})
	}
	return bar
}

// briefName is the widest, in ems, that an axis's name can be in its usual place, and not reach over the surface.
const briefName = 3

func (p *pen) isLong(name string) bool { return p.measure(name, false) > briefName*p.Type }

// ifShort leaves out a long name, of which a few letters would tell nothing.
func (p *pen) ifShort(name string) string {
	if p.isLong(name) {
		return ""
	}
	return name
}

// drawCloud draws a table's rows. Those beneath a learned surface are fainter.
func (r *Renderer) drawCloud(s *snapshot.Snapshot, height scale, c camera) {
	pen := r.pen
	radius := dotRadius(len(s.Points))
	for _, q := range s.Points {
		if s.Window.Hides(q) {
			continue
		}
		h := height.of(q.Height)
		colour := solid(palette.Heights.At(r.shades.of(q.Height)))
		if s.Side > 1 {
			colour = paint{pen.Ink, 0.55}
			if q.Height < q.Predicted {
				colour.opacity = 0.2
			}
		}
		pen.dot(c.project(q.U, q.V, h), radius*0.8, colour)
	}
}

// dotRadius makes dots smaller as they grow in number.
func dotRadius(count int) float32 { return clamp(2.8-float32(count)/500, 1.4, 2.4) }

// drawPatch draws one field's own model above its ellipse.
func (r *Renderer) drawPatch(patch []snapshot.Point, height scale, c camera, colour palette.RGB) {
	const spokes = snapshot.PatchSpokes
	if len(patch) < 2*spokes {
		return
	}
	at := make([]point, len(patch))
	for i, q := range patch {
		at[i] = c.project(q.U, q.V, clamp(height.of(q.Height), -2*overshoot, 1+2*overshoot))
	}
	for i := spokes; i < len(at); i++ {
		next := i - i%spokes + (i+1)%spokes
		r.pen.fill(paint{colour.Mix(r.pen.Paper, 0.35), 0.75}, at[i-spokes], at[i], at[next], at[next-spokes])
	}
	rim := at[len(at)-spokes:]
	rim = append(rim, rim[0])
	r.pen.path(rim, 3.5, solid(r.pen.Paper))
	r.pen.path(rim, 1.8, solid(colour))
}
