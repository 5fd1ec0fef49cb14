// Package observe looks at runs without changing them, and makes snapshots.
package observe

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem"
)

// The number of grid points along each axis.
const (
	// Coarse keeps up with a running learner.
	Coarse = 57
	// Rough does so among three or more inputs, where many more fields answer at each point.
	Rough = 29
	// Fine is for one that stands still.
	Fine = 121
	// lineSide serves for both, with one input.
	lineSide = 401
)

// The most samples that a picture shows.
const (
	mostRows    = 1200
	mostSamples = 150
)

// Observer makes the snapshots of one experiment's problem.
type Observer struct {
	experiment *experiment.Experiment
	// problem is that of the moment, and output the one that is shown.
	problem *problem.Problem
	output  int
	// slice is the part of the whole plane that pictures show.
	slice, whole problem.Slice
	// truths holds the target on the grids that have been asked for, by side.
	truths map[int][]float32
	x      []float64
	// heights is the target's range, once it has been asked for.
	heights     snapshot.Axis
	turnoverLog turnoverLog

	workspace workspace
	// shown is the arm of the last still picture, from which one that is moving sets out.
	shown, moving *shownArm
	// playing is a world's episode in motion, if there is one.
	playing *shownEpisode
}

// New makes an observer.
func New(e *experiment.Experiment) *Observer {
	return &Observer{
		experiment: e, problem: e.Problem, output: min(e.View.Output, len(e.Problem.Outputs)-1), slice: e.View.Slice(), whole: e.View.WholeSlice(),
		truths: map[int][]float32{}, x: make([]float64, len(e.Problem.Inputs)),
	}
}

// At turns the observer to the target of the moment, when so many samples have been learned.
func (o *Observer) At(samples int) *Observer {
	if now := o.problem.After(samples); now != o.problem {
		o.problem, o.truths = now, map[int][]float32{}
	}
	return o
}

// predictor is the one whose fields are shown.
func (o *Observer) predictor(r *run.Run) *model.Predictor {
	return r.Model.Predictor(o.experiment.View.Output)
}

func (o *Observer) flat() bool { return len(o.x) == 1 }

func (o *Observer) blank() *snapshot.Snapshot {
	u, v, side := o.experiment.View.Window()
	return &snapshot.Snapshot{
		Window: snapshot.Window{U: float32(u), V: float32(v), Size: float32(side)},
		Total:  o.experiment.Samples(), Inputs: len(o.x), Classes: snapshot.Classes{Names: o.problem.Classes},
		Across: snapshot.Axis(o.slice.Across), Up: snapshot.Axis(o.slice.Up),
	}
}

// side is the grid that stands in for the one asked for.
func (o *Observer) side(side int) int {
	if o.flat() {
		return lineSide
	}
	return side
}

// eachPlace visits a grid's points in order.
func (o *Observer) eachPlace(side int, visit func(x []float64)) {
	rows, last := side, float64(side-1)
	if o.flat() {
		rows = 1
	}
	for j := range rows {
		for i := range side {
			visit(o.slice.Place(o.x, float64(i)/last, float64(j)/last))
		}
	}
}

func (o *Observer) truth(side int) []float32 {
	if o.truths[side] == nil && o.problem.Data == nil {
		var grid []float32
		o.eachPlace(side, func(x []float64) {
			y, defined := o.problem.Truth(x, o.output)
			if !defined {
				y = math.NaN()
			}
			grid = append(grid, narrow(y))
		})
		o.truths[side] = grid
	}
	return o.truths[side]
}

// Target is a snapshot of the problem itself. Its axis of heights serves all
// lanes, before and after a change.
func (o *Observer) Target() *snapshot.Snapshot {
	s := o.blank()
	if o.problem.World != nil {
		s.Height = ValueRange(o.experiment)
		return s
	}
	output := o.problem.Outputs[o.output]
	low, high := output.Low, output.High
	if o.problem.Data != nil {
		s.Points = o.points(nil, o.problem.Typical(2*mostRows), nil, false)
	} else {
		if s.Side = o.side(Fine); o.showsDots() {
			s.Points = o.points(nil, o.problem.Fresh(0, mostDots), nil, false)
		}
		s.Heights = o.truth(s.Side)
		low, high = math.Inf(1), math.Inf(-1)
		heights := s.Heights
		if o.problem.Changes() {
			first, last := New(o.experiment), New(o.experiment)
			s.Before, s.After = first.truth(s.Side), last.At(o.problem.Schedule.Change+o.problem.Schedule.Over+1).truth(s.Side)
			s.Change, s.Over = o.problem.Schedule.Change, o.problem.Schedule.Over
			heights = slices.Concat(s.Before, s.After)
		}
		for _, h := range slices.Concat(heights, o.elsewhere()) {
			if y := float64(h); math.Abs(y) <= math.MaxFloat32 {
				low, high = min(low, y), max(high, y)
			}
		}
	}
	if !(high-low > 1e-6*math.Abs(high)) {
		middle := max(-math.MaxFloat32, min(high, math.MaxFloat32))
		low, high = middle-max(0.5, math.Abs(middle)/100), middle+max(0.5, math.Abs(middle)/100)
	}
	if o.flat() {
		margin := 0.2*(high-low) + 2.5*o.problem.Noise
		low, high = low-margin, high+margin
	} else if o.problem.Data == nil {
		// Round outwards to two digits, so that 0.00005 to 1.25 starts at 0.
		step := math.Pow(10, math.Floor(math.Log10(high-low))-2)
		low, high = step*math.Floor(low/step+1e-4), step*math.Ceil(high/step-1e-4)
	}
	s.Height = snapshot.Axis{Name: output.Name, Low: low, High: high}
	return s
}

// Run is a snapshot of a run as it stands, on a Rough, a Coarse or a Fine grid.
func (o *Observer) Run(r *run.Run, side int) *snapshot.Snapshot {
	if o.flat() {
		r.Calibrate()
	}
	if r.Acting() != nil {
		return o.world(r, side)
	}
	s, m := o.At(r.Seen()).blank(), o.predictor(r)
	s.Sample, s.Side = r.Seen(), o.side(side)
	s.EndPhase, s.EndPhaseName = m.EndPhase()
	lane := cmp.Or(o.experiment.Lane(r.Lane.ID), r.Lane)
	if o.problem.Classes != nil {
		// With one input a field is drawn as its line, which for a class would be no height.
		if o.classify(s, r, side == Fine); !o.flat() {
			o.shapes(m).addAll(s, lane)
		}
	} else if o.addSamples(s, r, m); o.experiment.View.Mapped() {
		o.survey(s, m)
		o.shapes(m).addAll(s, lane)
	}
	if o.experiment.View.Arrows {
		s.Arrows = o.arrows(m)
	}
	if o.experiment.View.HasArm() {
		o.shown = o.still(r)
		s.Arm = o.picture(o.shown, r, o.experiment.View.Route)
		s.Arm.Ground = o.ground(r)
	}
	s.Turnover = o.turnover(r, side)
	s.Turned = float32(o.problem.Turned(r.Seen()))
	s.Series = Curves(o.experiment, r.Lane, []run.Outcome{{Curve: r.Curve}})
	return s
}

func (o *Observer) addSamples(s *snapshot.Snapshot, r *run.Run, m *model.Predictor) {
	if o.problem.Data != nil {
		s.Points = o.points(s.Points, r.Source.Tests(r.Seen()).Head(mostRows/3), m, true)
		s.Points = o.points(s.Points, r.Source.Samples(r.Seen(), mostRows-len(s.Points)), m, false)
	} else if o.flat() {
		s.Points = o.points(nil, r.Source.Samples(r.Seen(), mostSamples), nil, false)
	}
}

// survey adds a model's predictions.
func (o *Observer) survey(s *snapshot.Snapshot, m *model.Predictor) {
	s.Heights, s.Confidence = make([]float32, 0, s.Side*min(s.Side, Fine)), make([]float32, 0, s.Side*min(s.Side, Fine))
	o.eachPlace(s.Side, func(x []float64) {
		p := m.At(x)
		var confidence float32
		if !p.Covered {
			confidence = float32(math.Inf(1))
		} else if o.flat() {
			confidence = narrow(p.Confidence)
		}
		s.Heights, s.Confidence = append(s.Heights, narrow(p.Value)), append(s.Confidence, confidence)
		if o.showsDisagreement() {
			s.Disagreement = append(s.Disagreement, disagreement(m, x))
		}
	})
	s.Misses = slices.Clone(o.truth(s.Side))
	for i, y := range s.Misses {
		s.Misses[i] = narrow(math.Abs(float64(y - s.Heights[i])))
	}

	if s.Tint = o.tintScale(); o.experiment.View.Cube {
		s.Cube = o.cube()
	}
}

// points adds samples to a list, with a model's predictions if there is one.
func (o *Observer) points(list []snapshot.Point, samples problem.Points, m *model.Predictor, heldOut bool) []snapshot.Point {
	for i, x := range samples.X {
		u, v := o.slice.Project(x)
		p := snapshot.Point{U: narrow(u), V: narrow(v), Height: narrow(samples.Y[o.output][i]), HeldOut: heldOut}
		if m != nil {
			p.Predicted = narrow(m.Value(x))
			if o.showsDisagreement() {
				p.Disagreement = disagreement(m, x)
			}
		}
		list = append(list, p)
	}
	return list
}

// narrow fits a number into a snapshot. A learner on its way to divergence can
// pass the range of float32, and is then shown at its edge. NaN stays NaN.
func narrow(v float64) float32 {
	const edge = math.MaxFloat32 / 16
	switch {
	case v > edge:
		return edge
	case v < -edge:
		return -edge
	}
	return float32(v)
}
