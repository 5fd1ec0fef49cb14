package render

import (
	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// frame is where a snapshot lies on a map. While the map is being zoomed or moved
// that is not its area, until a snapshot of the new window comes.
func (r *Renderer) frame(area box, s *snapshot.Snapshot) box {
	w := s.Window.Within(r.scene.Window)
	low, high := area.at(w.U, w.V), area.at(w.U+w.Size, w.V+w.Size)
	return box{low.x, high.y, high.x, low.y}
}

// mapAxes are those of the window that maps show.
func (r *Renderer) mapAxes() (across, up scale) {
	t := r.target()
	w := r.scene.Window.Within(t.Window)
	return linear(t.Across.Part(w.U, w.Size)), linear(t.Up.Part(w.V, w.Size))
}

// drawMap draws a lane's fields from above.
func (r *Renderer) drawMap(p scene.Panel) {
	pen, s, focus := r.pen, r.layer(p.Lane, ""), r.layer(p.Lane, scene.Focus)
	lane, area, g := r.scene.Lane(p.Lane), r.plotArea(p), r.ground(s)

	pen.clip(area)
	if r.classes() != nil {
		r.drawClasses(p, area, s)
	} else {
		r.drawBeneath(p.Lane, area, s, g)
	}
	if p.Kind == scene.Map {
		r.drawPopulation(area, s, focus, lane)
	}
	r.drawCursor(area)
	r.drawZoom(area)

	pen.clip(boxOf(p.Bounds))
	pen.outline(area, pen.Rule.Mix(pen.Muted, 0.4))
	across, up := r.mapAxes()
	pen.axes(area, across, up, false)
	if room, y := r.keyRoom(p, area), area.bottom+3.45*pen.Type; r.showsPolicy(s) {
		r.drawPolicyKey(room, y, s.World.Actions)
	} else if r.classes() != nil {
		r.drawClassKey(room, y)
	} else {
		r.drawGroundKey(room, y, g)
	}
	if p.Kind == scene.Map {
		r.drawTintKey(r.keyRoom(p, area), area.bottom+(3.45+keyRow)*pen.Type, s)
	}
}

// drawBeneath draws a map's ground, and a table's rows on it.
func (r *Renderer) drawBeneath(lane string, area box, s *snapshot.Snapshot, g ground) {
	pen, frame := r.pen, r.frame(area, s)
	if r.showsPolicy(s) {
		r.drawPolicy(frame, s)
	} else {
		r.drawGround(lane, g, 1, r.frame(area, g.values).at)
	}
	r.drawUncovered(frame, s)
	for _, q := range s.Points {
		at, radius := frame.at(q.U, q.V), 0.8*dotRadius(len(s.Points))
		pen.dot(at, radius+0.6, paint{pen.Muted, 0.55})
		pen.dot(at, radius, solid(r.shade(g, g.scale.of(g.value(q)))))
	}
}

// drawPopulation draws the fields, and all that lies over them.
func (r *Renderer) drawPopulation(area box, s, focus *snapshot.Snapshot, lane scene.Lane) {
	frame, strength := r.frame(area, s), float32(1)
	if len(focus.Ellipses)+len(focus.Paths)+len(s.Arrows) > 0 {
		strength = 0.3
	}
	r.drawFields(frame, s, lane, strength)
	r.drawArrows(frame, s.Arrows)
	r.drawEpisode(frame, s, r.world(lane.ID))
	r.drawFocus(r.frame(area, focus), focus, lane)
	if len(focus.Points) == 0 { // slow motion shows its own sample
		r.drawTurnover(area, frame, s.Turnover, lane)
	}
}

// keyRoom is the stretch beneath a map that its keys take. That of a small map is wider than the map.
func (r *Renderer) keyRoom(p scene.Panel, area box) box {
	em, panel := r.pen.Type, boxOf(p.Bounds)
	room := area.grown(max(0, 21*em-area.width()) / 2)
	room.left, room.right = max(room.left, panel.left+1.2*em), min(room.right, panel.right-0.2*em)
	return room
}

// drawZoom shows, in a corner, which part of the domain a zoomed map is.
func (r *Renderer) drawZoom(area box) {
	pen, w := r.pen, r.scene.Window
	if w.Side() >= 1 {
		return
	}
	em, factor := pen.Type, "×"+words.Brief(float64(1/w.Size), 2)
	whole := box{area.right - 2.3*em, area.bottom - 2.3*em, area.right - 0.3*em, area.bottom - 0.3*em}
	pen.fillBox(box{whole.left - pen.measure(factor, false) - 0.5*em, whole.bottom - 1.1*em, whole.left, area.bottom}, paint{pen.Paper, 0.88})
	pen.fillBox(whole.grown(0.3*em), solid(pen.Paper))
	pen.outline(whole, pen.Muted)
	low, high := whole.at(w.U, w.V), whole.at(w.U+w.Size, w.V+w.Size)
	pen.fillBox(box{low.x, high.y, high.x, low.y}.grown(0.5*pen.Pixel), solid(pen.Ink))
	pen.text(factor, point{whole.left - 0.35*em, whole.bottom - 0.4*em}, style{colour: pen.Ink, anchor: toLeft})
}

// drawFocus draws the inspected or narrated fields, always at their true size.
func (r *Renderer) drawFocus(area box, focus *snapshot.Snapshot, lane scene.Lane) {
	pen := r.pen
	for _, e := range focus.Ellipses {
		if e.Weight >= 1 {
			r.drawEllipse(area, e, 1, 4, 0.25, solid(pen.Paper))
		}
		r.drawEllipse(area, e, 1, 0.8+1.2*e.Weight, 0.12*e.Weight, paint{lane.Colour.Mix(pen.Ink, 0.25), 0.25 + 0.75*e.Weight})
	}
	for _, path := range focus.Paths {
		if path.Weight >= 1 && len(focus.Points) == 0 {
			pen.fill(paint{lane.Colour.Mix(pen.Ink, 0.5), 0.2}, pairs(path, area.at)...)
		}
		pen.path(pairs(path, area.at), 0.8+1.2*path.Weight, solid(lane.Colour.Mix(pen.Ink, 0.25)))
	}
	for _, q := range focus.Points {
		r.drawSample(area.at(q.U, q.V))
	}
}

func (r *Renderer) drawEllipse(area box, e snapshot.Ellipse, size, width, fill float32, c paint) {
	side := area.width()
	reach := side * (hypot(e.U-0.5, e.V-0.5) + 0.75) // past the farthest corner
	r.pen.ellipse(area.at(e.U, e.V), e.A*size*side, e.B*size*side, e.Angle, reach, width, fill, c)
}

// drawSample marks the sample that is being narrated.
func (r *Renderer) drawSample(at point) {
	r.pen.dot(at, 6, solid(r.pen.Paper))
	r.pen.dot(at, 4, solid(r.pen.Ink))
}

func (r *Renderer) drawCursor(area box) {
	cursor := r.scene.Cursor.Within(r.scene.Window)
	if !cursor.Set {
		return
	}
	pen, at := r.pen, area.at(cursor.U, cursor.V)
	arm := 7 * pen.Pixel
	for i, c := range []paint{solid(pen.Paper), solid(pen.Ink)} {
		width := 4 - 2.5*float32(i)
		pen.line(at.plus(-arm, 0), at.plus(arm, 0), width, c)
		pen.line(at.plus(0, -arm), at.plus(0, arm), width, c)
	}
}

// pairs places a path's points.
func pairs(path snapshot.Path, place func(a, b float32) point) []point {
	points := make([]point, len(path.Pairs)/2)
	for i := range points {
		points[i] = place(path.Pairs[2*i], path.Pairs[2*i+1])
	}
	return points
}
