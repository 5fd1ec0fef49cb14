package render

import (
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// drawLine draws a function of one input: the samples, the local models, their
// mix, and a band of two standard deviations round it.
func (r *Renderer) drawLine(p scene.Panel) {
	pen, t, s := r.pen, r.target(), r.layer(p.Lane, "")
	lane, area, height := r.scene.Lane(p.Lane), r.plotArea(p), r.classScale(t.Height)
	place := func(u, h float32) point { return area.at(u, height.of(h)) }
	pen.axes(area, linear(t.Across), height, true)
	pen.clip(area.grown(2 * pen.Pixel))

	step := 1 / float32(s.Side-1)
	for i := 1; i < len(s.Confidence); i++ {
		from, to := float32(i-1)*step, float32(i)*step
		if uncovered(s, i-1) || uncovered(s, i) {
			pen.fillBox(box{area.at(from, 0).x, area.top, area.at(to, 0).x, area.bottom}, paint{pen.Muted, 0.14})
			continue
		}
		a, b, da, db := s.Heights[i-1], s.Heights[i], 2*s.Confidence[i-1], 2*s.Confidence[i]
		pen.fill(paint{lane.Colour, 0.13}, place(from, a-da), place(to, b-db), place(to, b+db), place(from, a+da))
	}
	for _, q := range s.Points {
		at, radius := place(q.U, q.Height), dotRadius(len(s.Points))
		pen.dot(at, radius, paint{pen.Muted, 0.45})
		if q.HeldOut {
			pen.dot(at, radius-0.9, solid(pen.Paper))
		}
	}
	if p.Lane == scene.Target {
		pen.path(graph(t, place), 2, solid(pen.Ink))
	} else {
		r.drawModels(s, lane, place)
		pen.dashes(graph(t, place), 1.2, solid(pen.Ink))
	}

	focus := r.layer(p.Lane, scene.Focus)
	for _, path := range focus.Paths {
		pen.path(pairs(path, place), 0.8+1.4*path.Weight, paint{pen.Ink, 0.3 + 0.7*path.Weight})
	}
	marked := focus.Points
	if len(marked) == 0 {
		marked = s.Turnover.Sample
	}
	for _, q := range marked {
		r.drawSample(place(q.U, q.Height))
	}
	if at := r.scene.Cursor; at.Set {
		pen.rule(area.at(at.U, 0), area.at(at.U, 1), pen.Ink)
	}
}

// drawModels draws the local models and their mix. A few models stand out, with
// marked ends, over a paler mix. More of them lie beneath it, and a crowd stays
// faint, with a margin of paper round the mix.
func (r *Renderer) drawModels(s *snapshot.Snapshot, lane scene.Lane, place func(u, h float32) point) {
	const few, crowd = 12, 40
	pen, mix, count := r.pen, graph(s, place), len(s.Paths)
	if count <= few {
		pen.path(mix, 5, solid(lane.Colour.Mix(pen.Paper, 0.45)))
	}
	for _, path := range s.Paths {
		points, ink := pairs(path, place), paint{lane.Colour.Mix(pen.Ink, 0.3), 0.3 + 0.7*path.Weight}
		if count > crowd {
			pen.path(points, 1, paint{lane.Colour.Mix(pen.Paper, 0.2), max(0.3, 0.7*crowd/float32(count)) * path.Weight})
		} else if len(points) > 0 {
			pen.path(points, 1.3, ink)
			pen.dot(points[0], 2.2, ink)
			pen.dot(points[len(points)-1], 2.2, ink)
		}
	}
	if count > crowd {
		pen.path(mix, 4.6, solid(pen.Paper))
	}
	if count > few {
		pen.path(mix, 2.6, solid(lane.Colour))
	}
}

// graph places a row of heights.
func graph(s *snapshot.Snapshot, place func(u, h float32) point) []point {
	points := make([]point, len(s.Heights))
	for i, h := range s.Heights {
		points[i] = place(float32(i)/float32(s.Side-1), h)
	}
	return points
}

// drawFit plots each lane's predictions against a table's own outputs: the
// held-out rows, if there are any.
func (r *Renderer) drawFit(p scene.Panel) {
	pen, area := r.pen, r.plotArea(p)
	actual, predicted := linear(r.target().Height), linear(r.target().Height)
	actual.Name, predicted.Name = "actual "+actual.Name, "predicted"
	pen.axes(area, actual, predicted, true)
	pen.clip(area.grown(2 * pen.Pixel))
	pen.dashes([]point{area.at(0, 0), area.at(1, 1)}, 1, solid(pen.Muted))
	for _, lane := range r.scene.Lanes {
		points := r.layer(lane.ID, "").Points
		anyHeldOut := len(points) > 0 && points[0].HeldOut
		for _, q := range points {
			if q.HeldOut == anyHeldOut {
				at := area.at(actual.of(q.Height), clamp(predicted.of(q.Predicted), 0, 1))
				pen.marker(lane.ID, at, dotRadius(len(points)), paint{lane.Colour, 0.5})
			}
		}
	}
}
