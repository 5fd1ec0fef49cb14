package render

import (
	"image"
	"math"
	"slices"

	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
)

// curve is a series with how to draw it.
type curve struct {
	*snapshot.Series
	lane  scene.Lane
	ghost bool
}

// curves gathers what a panel shows, the ghosts first. A lane's mean over seeds
// stands in for its first seed, as far as that has got.
func (r *Renderer) curves(name string) []curve {
	var curves []curve
	add := func(lane scene.Lane, s *snapshot.Snapshot, until float32, ghost bool) {
		for _, series := range s.Series {
			if series.Name == name || name == snapshot.Error && series.Name == snapshot.TestError && !ghost {
				for len(series.X) > 0 && series.X[len(series.X)-1] > until {
					series.X = series.X[:len(series.X)-1]
				}
				curves = append(curves, curve{&series, lane, ghost})
			}
		}
	}
	for _, lane := range r.scene.Lanes {
		add(lane, r.layer(lane.ID, scene.Ghost), float32(r.target().Total), true)
	}
	for _, lane := range r.scene.Lanes {
		own := r.layer(lane.ID, "")
		before := len(curves)
		add(lane, r.layer(lane.ID, scene.Band), float32(own.Sample), false)
		if len(curves) == before {
			add(lane, own, math.MaxFloat32, false)
		}
		add(lane, r.layer(lane.ID, scene.Sweep), math.MaxFloat32, false)
	}
	return curves
}

// drawCurves plots one measure for all lanes.
func (r *Renderer) drawCurves(p scene.Panel) {
	pen, area, curves := r.pen, r.plotArea(p), r.curves(p.Kind)
	x := linear(snapshot.Axis{Name: "samples", High: float64(r.target().Total)})
	y := valueScale(p.Kind, curves)
	if p.Kind == snapshot.Sweep {
		x = span(curves, true, func(c curve) []float32 { return c.X })
		x.Name = "fields"
	}
	if r.squat(p) {
		x.Name = ""
	}
	pen.axes(area, x, y, true)
	place := func(c curve, i int, offset float32) point { return area.at(x.of(c.X[i]), y.of(c.Y[i]+offset)) }

	// On a logarithmic scale a band cannot reach down to zero.
	under := func(c curve, i int) float32 {
		if y.log {
			return -min(c.Spread[i], 0.8*c.Y[i])
		}
		return -c.Spread[i]
	}

	pen.clip(area.grown(4 * pen.Pixel))
	if p.Kind != snapshot.Sweep {
		r.drawEndPhases(area, x, p.Kind == snapshot.Error)
	}
	for _, c := range curves {
		for i := 1; i < min(len(c.X), len(c.Spread)) && !c.ghost; i++ {
			pen.fill(paint{c.lane.Colour, 0.17}, place(c, i-1, under(c, i-1)), place(c, i, under(c, i)), place(c, i, c.Spread[i]), place(c, i-1, c.Spread[i-1]))
		}
		if len(c.Optimum) > 0 && !c.ghost {
			level := y.of(c.Optimum[0])
			pen.dashes([]point{area.at(0, level), area.at(1, level)}, 1, solid(pen.Ink))
		}
	}
	for _, c := range curves {
		points := make([]point, len(c.X))
		for i := range points {
			points[i] = place(c, i, 0)
		}
		r.drawCurve(c, points)
	}
	r.drawLabels(area, curves, func(c curve, i int) point { return place(c, i, 0) })
	if r.scene.Readout.Set && p.Kind != snapshot.Sweep {
		r.drawReadout(area, curves, func(c curve, i int) point { return place(c, i, 0) })
	}
}

func (r *Renderer) drawCurve(c curve, points []point) {
	pen, colour := r.pen, solid(c.lane.Colour)
	switch {
	case len(points) == 0:
		return
	case c.ghost:
		pen.path(points, 1.4, solid(c.lane.Colour.Mix(pen.Paper, 0.68)))
		return
	case c.Name == snapshot.TestError:
		pen.dashes(points, 1.4, colour)
		return
	}
	pen.path(points, 1.7, colour)
	end := points[len(points)-1]
	pen.marker(c.lane.ID, end, 3.6, colour)
	for i, note := range c.Notes {
		pen.marker(c.lane.ID, points[i], 3.6, colour)
		pen.text(note, points[i].plus(0.3*pen.Type, -0.2*pen.Type), style{colour: pen.Muted, anchor: point{0, 1}})
	}
}

// drawLabels writes each label once, above its curve and as far to the right as
// there is room. A label that fits nowhere is left to the readout.
func (r *Renderer) drawLabels(area box, curves []curve, place func(c curve, i int) point) {
	pen := r.pen
	taken, written := []image.Rectangle{}, map[string]bool{"": true}
	for _, c := range curves {
		for i := len(c.X) - 1; i >= 0 && !c.ghost && !written[c.Label]; i-- {
			at := place(c, i).plus(-0.4*pen.Type, 0)
			room := box{at.x - pen.measure(c.Label, false) - 0.4*pen.Type, at.y - pen.Type, at.x, at.y}
			if room.left < area.left {
				break
			}
			if !slices.ContainsFunc(taken, room.rectangle().Overlaps) {
				pen.text(c.Label, at, style{colour: pen.Ink, anchor: point{1, 1}})
				taken, written[c.Label] = append(taken, room.rectangle()), true
			}
		}
	}
}

// drawEndPhases marks where condensation starts, and with named, says so.
func (r *Renderer) drawEndPhases(area box, x scale, named bool) {
	pen := r.pen
	for _, lane := range r.scene.Lanes {
		s := r.layer(lane.ID, "")
		if s.EndPhase <= 0 || s.EndPhase >= s.Total {
			continue
		}
		share := x.share(float64(s.EndPhase))
		pen.dashes([]point{area.at(share, 1), area.at(share, 0)}, 1, solid(lane.Colour.Mix(pen.Paper, 0.4)))
		if named {
			pen.text(s.EndPhaseName, area.at(share, 1).plus(-0.3*pen.Type, 0), style{colour: pen.Muted, anchor: point{1, 0}})
			named = false
		}
	}
}

// valueScale chooses the upright axis of a panel.
func valueScale(name string, curves []curve) scale {
	values := func(c curve) []float32 { return append(c.Y[:len(c.X):len(c.X)], c.Optimum...) }
	switch name {
	case snapshot.Fields, snapshot.Projections:
		s := span(curves, false, values)
		s.Low, s.High = 0, max(s.High, 3)
		return s
	case snapshot.Weights:
		return span(curves, false, values)
	default:
		return span(curves, true, values)
	}
}

// span is a scale with round ends that holds the curves' values. A logarithmic
// one leaves out dips far below any curve's middle or end, and spans seven
// decades at most, so that neither a zero nor a divergence flattens the rest.
func span(curves []curve, log bool, values func(curve) []float32) scale {
	low, high, floor := math.Inf(1), math.Inf(-1), math.Inf(1)
	for _, c := range curves {
		shown := slices.DeleteFunc(slices.Clone(values(c)), func(v float32) bool { return !finite(v) || log && v <= 0 })
		if len(shown) == 0 {
			continue
		}
		last := shown[len(shown)-1]
		slices.Sort(shown)
		low, high = min(low, float64(shown[0])), max(high, float64(shown[len(shown)-1]))
		floor = min(floor, float64(last), float64(shown[len(shown)/2])/30)
	}
	if low > high {
		low, high, floor = 0.01, 1, 0
	}
	if log {
		const widest, negligible = 1e7, 1e-7
		low = max(low, floor, min(high, 1)*negligible)
		high = min(high, low*widest)
		return scale{snapshot.Axis{Low: ticks.RoundDown(min(low, high/3)), High: ticks.RoundUp(high * 1.01)}, true}
	}
	step := ticks.RoundUp(max(high-low, math.Abs(high)/100, 1e-9) / 8)
	return linear(snapshot.Axis{Low: step * math.Floor(low/step-0.1), High: step * math.Ceil(high/step+0.1)})
}
