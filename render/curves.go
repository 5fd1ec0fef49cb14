package render

import (
	"math"
	"slices"

	"fieldlab/internal/picture/chart"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
)

// curve is a series with how to draw it.
type curve struct {
	*snapshot.Series
	lane    scene.Lane
	earlier bool
}

// curves gathers what a panel shows, the earlier ones first. A lane's mean over seeds
// stands in for its first seed, as far as that has got.
func (r *Renderer) curves(name string) []curve {
	var curves []curve
	add := func(lane scene.Lane, s *snapshot.Snapshot, until float32, earlier bool) {
		for _, series := range s.Series {
			if series.Name == name || name == snapshot.Error && series.Name == snapshot.TestError && !earlier {
				for len(series.X) > 0 && series.X[len(series.X)-1] > until {
					series.X = series.X[:len(series.X)-1]
				}
				curves = append(curves, curve{&series, lane, earlier})
			}
		}
	}
	for _, lane := range r.scene.Lanes {
		add(lane, r.layer(lane.ID, scene.Earlier), float32(r.target().Total), true)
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

// sameCurves reports whether two snapshots of a lane give the panels of curves the same to draw.
func sameCurves(a, b *snapshot.Snapshot) bool {
	return a.EndPhase == b.EndPhase && a.EndPhaseName == b.EndPhaseName && a.Total == b.Total &&
		slices.EqualFunc(a.Series, b.Series, func(s, t snapshot.Series) bool {
			return s.Name == t.Name && s.Label == t.Label && slices.Equal(s.X, t.X) && slices.Equal(s.Y, t.Y) && slices.Equal(s.Optimum, t.Optimum)
		})
}

// plot is a panel's axes, inside which curves are placed.
type plot struct {
	area box
	x, y scale
}

// at places a value over a curve's point i. What lies beyond an axis runs along its edge.
func (p plot) at(c curve, i int, value float64) point {
	across := clamp(p.x.of(c.X[i]), 0, 1)
	if c.Level {
		across = float32(i)
	}
	return p.area.at(across, clamp(p.y.share(value), 0, 1))
}

func (p plot) place(c curve, i int) point { return p.at(c, i, float64(c.Y[i])) }

// drawCurves plots one measure for all lanes.
func (r *Renderer) drawCurves(p scene.Panel) {
	pen, area, curves := r.pen, r.plotArea(p), r.curves(p.Kind)
	x := linear(snapshot.Axis{Name: "samples", High: float64(r.target().Total)})
	if p.Kind == snapshot.Sweep {
		x = sweepScale(curves)
	}
	if r.squat(p) {
		x.Name = ""
	}
	on := plot{area, x, valueScale(p.Kind, curves, r.target().Height)}
	pen.axes(area, on.x, on.y, true)

	pen.clip(area.grown(4 * pen.Pixel))
	labels := &chart.Labels{Room: area.grown(4 * pen.Pixel).chart()}
	if p.Kind != snapshot.Sweep {
		r.drawChange(area, x, labels, p.Kind == snapshot.Error)
		r.drawEndPhases(area, x, labels, p.Kind == snapshot.Error)
	}
	for _, c := range curves {
		if !c.earlier {
			r.drawBand(on, c)
		}
	}
	for _, c := range curves {
		points := make([]point, len(c.X))
		for i := range points {
			points[i] = on.place(c, i)
		}
		r.drawCurve(c, points)
	}
	r.drawNotes(on, curves, labels)
	r.drawLabels(on, curves, labels)
	if r.scene.Readout.Set && p.Kind != snapshot.Sweep {
		r.drawReadout(area, curves, on.place)
	}
}

// drawBand draws a curve's spread over seeds, and its optimum.
func (r *Renderer) drawBand(on plot, c curve) {
	pen := r.pen
	var lower, upper point
	for i := range min(len(c.X), len(c.Spread)) {
		low, high := chart.Band(*c.Series, i, on.y.log)
		under, over := on.at(c, i, low), on.at(c, i, high)
		if i > 0 {
			pen.fill(paint{c.lane.Colour, 0.17}, lower, under, over, upper)
		}
		lower, upper = under, over
	}
	if len(c.Optimum) > 0 {
		level := on.y.of(c.Optimum[0])
		pen.dashes([]point{on.area.at(0, level), on.area.at(1, level)}, 1, solid(pen.Ink))
	}
}

func (r *Renderer) drawCurve(c curve, points []point) {
	pen, colour := r.pen, solid(c.lane.Colour)
	switch {
	case len(points) == 0:
		return
	case c.earlier:
		pen.path(points, 1.4, solid(c.lane.Colour.Mix(pen.Paper, 0.68)))
		return
	case c.Name == snapshot.TestError, c.Level:
		pen.dashes(points, 1.4, colour)
		return
	}
	pen.path(points, 1.7, colour)
	end := points[len(points)-1]
	pen.marker(c.lane.ID, end, 3.6, colour)
	if c.Name == snapshot.Sweep {
		for _, at := range points {
			pen.marker(c.lane.ID, at, 3.6, colour)
		}
	}
}

// drawNotes says where a curve has left its axis, and names the points of a sweep.
func (r *Renderer) drawNotes(on plot, curves []curve, labels *chart.Labels) {
	pen := r.pen
	write := func(c curve, i int, text string) {
		at := on.place(c, i)
		room, found := labels.Beside(float64(at.x), float64(at.y), float64(4*pen.Pixel), float64(pen.measure(text, false)), float64(1.1*pen.Type))
		if found {
			pen.text(text, point{float32(room.X), float32(room.Y + room.Height/2)}, style{colour: c.lane.Colour.Mix(pen.Ink, 0.3), anchor: toRight})
		}
	}
	for _, c := range curves {
		for i := range c.Notes {
			at := on.place(c, i)
			labels.Avoid(float64(at.x), float64(at.y), float64(3*pen.Pixel))
		}
	}
	for _, c := range curves {
		if c.earlier {
			continue
		}
		for _, stray := range chart.Strays(*c.Series, chart.Range{Low: on.y.Low, High: on.y.High}) {
			write(c, stray.Index, stray.Text)
		}
		for _, i := range chart.EndsFirst(len(c.Notes)) {
			write(c, i, c.Notes[i])
		}
	}
}

// drawLabels writes each label once, above its curve and as far to the right as
// there is room. A label that fits nowhere is left to the readout.
func (r *Renderer) drawLabels(on plot, curves []curve, labels *chart.Labels) {
	pen := r.pen
	written := map[string]bool{"": true}
	for _, c := range curves {
		for i := len(c.X) - 1; i >= 0 && !c.earlier && !written[c.Label]; i-- {
			at := on.place(c, i).plus(-0.4*pen.Type, 0)
			at.y = max(at.y, on.area.top+pen.Type)
			if labels.Take(box{at.x - pen.measure(c.Label, false) - 0.4*pen.Type, at.y - pen.Type, at.x, at.y}.chart()) {
				pen.text(c.Label, at, style{colour: pen.Ink, anchor: point{1, 1}})
				written[c.Label] = true
			}
		}
	}
}

func (b box) chart() chart.Box {
	return chart.Box{X: float64(b.left), Y: float64(b.top), Width: float64(b.width()), Height: float64(b.height())}
}

// drawEndPhases marks where condensation starts, and with named, says so.
func (r *Renderer) drawEndPhases(area box, x scale, labels *chart.Labels, named bool) {
	pen := r.pen
	for _, lane := range r.scene.Lanes {
		s := r.layer(lane.ID, "")
		if s.EndPhase <= 0 || s.EndPhase >= s.Total {
			continue
		}
		share := x.share(float64(s.EndPhase))
		pen.dashes([]point{area.at(share, 1), area.at(share, 0)}, 1, solid(lane.Colour.Mix(pen.Paper, 0.4)))
		if named {
			at := area.at(share, 1).plus(-0.3*pen.Type, 0)
			labels.Take(box{at.x - pen.measure(s.EndPhaseName, false), at.y, at.x, at.y + 1.2*pen.Type}.chart())
			pen.text(s.EndPhaseName, at, style{colour: pen.Muted, anchor: point{1, 0}})
			named = false
		}
	}
}

// valueScale chooses the upright axis of a panel.
func valueScale(name string, curves []curve, heights snapshot.Axis) scale {
	count := name == snapshot.Fields || name == snapshot.Projections
	linear := count || name == snapshot.Weights || name == snapshot.Return || len(curves) > 0 && curves[0].Linear
	s := rounded(chart.Upright(seriesOf(curves), !linear, heights))
	if count {
		s.Low, s.High = 0, max(s.High, 3)
	} else if linear && name == snapshot.Error {
		s.Low = 0
	}
	return s
}

// sweepScale is the level axis of a sweep. It stretches the lanes that are level over it.
func sweepScale(curves []curve) scale {
	if len(curves) == 0 {
		return scale{Axis: snapshot.Axis{High: 1}, marks: []tick{}}
	}
	r, series := chart.Across(seriesOf(curves))
	for i := range curves {
		curves[i].Series = &series[i]
	}
	along := series[0].Along
	s := scale{Axis: snapshot.Axis{Name: along.Name, Low: r.Low, High: r.High}, log: r.Log}
	if along.At == nil && r.High < 10*r.Low {
		s.Low, s.High = ticks.RoundDown(r.Low), ticks.RoundUp(r.High) // so that it has two ticks
	}
	for i, at := range along.At {
		s.marks = append(s.marks, tick{s.of(at), along.Labels[i]})
	}
	return s
}

func seriesOf(curves []curve) []snapshot.Series {
	series := make([]snapshot.Series, len(curves))
	for i, c := range curves {
		series[i] = *c.Series
	}
	return series
}

// rounded is a scale with round ends that holds a range.
func rounded(r chart.Range) scale {
	r = r.Rounded()
	return scale{Axis: snapshot.Axis{Low: r.Low, High: r.High}, log: r.Log}
}
