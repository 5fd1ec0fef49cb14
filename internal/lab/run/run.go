// Package run feeds a problem's samples to one lane's learner and measures it.
//
// A run's state is a function of its link, its seed and a sample count. How it
// gets there, in what steps and past what measurements, changes nothing.
package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// Run is one lane of an experiment, with one seed.
type Run struct {
	Experiment *experiment.Experiment
	Lane       *experiment.Lane
	Seed       uint64
	State

	// Brief leaves the test errors out of the curve, for a run whose curve nobody reads.
	Brief bool

	// unrehearsed marks a run that needs no rehearsal, or can have none.
	unrehearsed bool
	// origin is the model that the run goes on from, if any.
	origin *Saved
	stream *problem.Stream
	// test holds the test points of the target when it had turned so far.
	test      *problem.Points
	turned    float64
	predicted []float64
	history   *history
	// stride is how many samples to learn between looks at the clock.
	stride int
}

// State is all of a run that changes.
type State struct {
	Models Models
	Progress
	// Failure says why the run stopped early, if it did.
	Failure string
	seconds float64
	// calibrated is the sample at which the models last were, and rehearsal is nil until it is needed.
	calibrated int
	rehearsal  *Run
}

// Progress is how far a run has come. Model files hold it.
type Progress struct {
	// Seen counts the samples learned.
	Seen int `json:"seen"`
	// EndPhase is the sample at which XCSF's end phase starts, or 0.
	EndPhase int `json:"endPhase"`
	// Walk is where a random walk stands.
	Walk []float64 `json:"walk"`
	// Recent holds the online errors of sample i, one for each output, as row i mod errorWindow.
	Recent []float64 `json:"recent"`
	// Pending sums the online errors, as means over the outputs, since the curve's last point.
	Pending float64 `json:"pending"`
	Curve   []Point `json:"curve"`
}

func (s *State) clone() State {
	c := *s
	c.Models, c.Walk, c.Recent, c.Curve = s.Models.Clone(), slices.Clone(s.Walk), slices.Clone(s.Recent), slices.Clip(s.Curve)
	if s.rehearsal != nil {
		c.rehearsal = new(*s.rehearsal)
		c.rehearsal.State = s.rehearsal.clone()
	}
	return c
}

// New starts a run.
func New(e *experiment.Experiment, lane *experiment.Lane, seed uint64) (*Run, error) {
	models, err := newModels(e, lane, seed)
	if err != nil {
		return nil, fmt.Errorf("lane %s: %w", lane.ID, err)
	}
	endPhase, _ := lane.EndPhase()
	return start(e, lane, seed, State{Models: models, Progress: Progress{EndPhase: endPhase, Walk: e.Problem.StartWalk()}}), nil
}

func start(e *experiment.Experiment, lane *experiment.Lane, seed uint64, s State) *Run {
	s.calibrated = s.Seen
	return &Run{Experiment: e, Lane: lane, Seed: seed, State: s, stream: e.Problem.Stream(seed), stride: 1}
}

// Model is the model of the output that pictures show.
func (r *Run) Model() *Model { return r.Models[r.Experiment.Shown()] }

// Problem is the problem of the moment.
func (r *Run) Problem() *problem.Problem { return r.Experiment.Problem.After(r.Seen) }

// Reached reports whether the run has no more to do to get to a sample.
func (r *Run) Reached(goal int) bool { return r.Seen >= goal || r.Failure != "" }

// Advance learns up to a sample, or for about the given time if that is less.
func (r *Run) Advance(goal int, budget time.Duration) {
	const glance = 500 * time.Microsecond
	goal = min(goal, r.Experiment.Samples())
	for begun := time.Now(); !r.Reached(goal); {
		point := r.nextPoint()
		until := min(goal, point, r.Seen+r.stride)
		whole := until == r.Seen+r.stride
		before := time.Now()
		for r.Seen < until && r.Failure == "" {
			r.step()
		}
		after := time.Now()
		took := after.Sub(before)
		r.seconds += took.Seconds()
		if took > 2*glance {
			r.stride = max(1, r.stride/2)
		} else if took < glance && whole {
			r.stride *= 2
		}
		if r.Seen == point {
			r.addPoint()
		}
		r.rehearse()
		r.history.consider(&r.State)
		if time.Since(begun) >= budget {
			return
		}
	}
}

func (r *Run) step() {
	x, y, err := r.stream.Sample(r.Seen, r.Walk, r.Belief())
	if err == nil {
		r.predicted, err = r.Models.Learn(r.predicted[:0], x, y)
	}
	if err != nil {
		r.fail(err)
		return
	}
	r.record(y, r.predicted)
}

func (r *Run) fail(cause error) {
	verb := "stopped"
	why, diverged := strings.CutPrefix(cause.Error(), learner.ErrDiverged.Error()+": ")
	if diverged {
		verb = "diverged"
	}
	r.Failure = fmt.Sprintf("%s %s at sample %d: %s.", r.Lane.Kind.Label, verb, r.Seen+1, strings.TrimSuffix(why, "."))
}

// Story is what the next sample will do to the model that is shown.
type Story struct {
	X      []float64
	Y      float64
	Stages []learner.Stage
}

// NarrateNext narrates the next sample on a copy of the learner, so that watching
// changes nothing.
func (r *Run) NarrateNext() (Story, error) {
	if r.Reached(r.Experiment.Samples()) {
		return Story{}, errors.New("the run has ended")
	}
	if r.Model().Frozen {
		return Story{}, learner.ErrFrozen
	}
	x, y, err := r.NextSample()
	if err != nil {
		return Story{}, err
	}
	m := r.Model().Clone()
	_, stages, err := m.Learner.Narrate(m.In(x), m.Output.In(y), learner.Units{Offset: m.Output.Offset, Scale: m.Output.Scale})
	return Story{x, y, stages}, err
}

// NextSample gives the sample that the run will learn next, with the output that is shown.
func (r *Run) NextSample() (x []float64, y float64, err error) {
	x, outputs, err := r.stream.Sample(r.Seen, slices.Clone(r.Walk), r.Belief())
	if err != nil {
		return nil, 0, err
	}
	return slices.Clone(x), outputs[r.Experiment.Shown()], nil
}

// LastSamples gives up to count of the samples just learned. Those of a random
// walk cannot be recalled.
func (r *Run) LastSamples(count int) problem.Points {
	points := problem.NoPoints(len(r.Models))
	if r.Experiment.Problem.Sampling.Walks() {
		return points
	}
	for i := max(0, r.Seen-count); i < r.Seen; i++ {
		if x, y, err := r.stream.Sample(i, r.Walk, nil); err == nil {
			points.Add(slices.Clone(x), y)
		}
	}
	return points
}

// TrainingRows gives up to count of a table's training rows, evenly spread.
func (r *Run) TrainingRows(count int) problem.Points { return r.stream.Rows(count) }
