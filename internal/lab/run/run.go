// Package run is the loop: it lets a source teach a model, measures the model on
// the way, and keeps a history for seeking. It knows no kind of problem.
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
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// Run is one lane of an experiment, with one seed.
type Run struct {
	Experiment *experiment.Experiment
	Lane       *experiment.Lane
	Seed       uint64
	State
	// Brief leaves the tests out of the curve, for a run whose curve nobody reads.
	Brief bool

	// began is the sample at which a loaded model was taken on, and otherwise negative.
	began   int
	history *history
	// stride is how many samples to learn between looks at the clock.
	stride int
}

// State is all of a run that changes.
type State struct {
	Model *model.Model
	progress
	// Failure says why the run stopped early, if it did.
	Failure string
	seconds float64
	// calibrated is the sample at which the model's confidence last was.
	calibrated int
}

// progress is the part of a run's state that its model's file carries.
type progress struct {
	Source source.Source `json:"source"`
	Curve  []Point       `json:"curve"`
	// Pending sums each output's online errors over the samples since the curve's last point.
	Pending        []float64 `json:"pending"`
	PendingSamples int       `json:"pendingSamples"`
}

func (s *State) clone() State {
	c := *s
	c.Model, c.Source, c.Pending, c.Curve = s.Model.Clone(), s.Source.Clone(), slices.Clone(s.Pending), slices.Clip(s.Curve)
	return c
}

// Seen counts the samples learned.
func (s *State) Seen() int { return s.Model.Seen }

// New starts a run.
func New(e *experiment.Experiment, lane *experiment.Lane, seed uint64) (*Run, error) {
	m, err := e.NewModel(lane, seed)
	if err != nil {
		return nil, fmt.Errorf("lane %s: %w", lane.ID, err)
	}
	r := start(e, lane, seed, m)
	r.began = -1
	return r, nil
}

func start(e *experiment.Experiment, lane *experiment.Lane, seed uint64, m *model.Model) *Run {
	r := &Run{Experiment: e, Lane: lane, Seed: seed, began: m.Seen, stride: 1}
	r.Model, r.calibrated = m, m.Seen
	r.Source, r.Pending = source.New(e, lane, seed, m.Seen), make([]float64, len(m.Outputs))
	return r
}

// Shown is the predictor of the output, or the class, that pictures show.
func (r *Run) Shown() *model.Predictor { return r.Model.Predictor(r.Experiment.View.Output) }

// Problem is the problem of the moment.
func (r *Run) Problem() *problem.Problem { return r.Experiment.Problem.After(r.Seen()) }

// Reached reports whether the run has no more to do to get to a sample.
func (r *Run) Reached(goal int) bool { return r.Seen() >= goal && r.tester() == nil || r.Failure != "" }

// tester is the source, while it has a test to finish before the next sample.
func (r *Run) tester() source.Tester {
	if t, tests := r.Source.(source.Tester); tests && t.Testing() {
		return t
	}
	return nil
}

// Acting is the run's side of its world, to look at, or nil if the problem is none.
func (r *Run) Acting() *source.Acting {
	a, _ := r.Source.(*source.Acting)
	return a
}

// Advance learns up to a sample, or for about the given time if that is less.
func (r *Run) Advance(goal int, budget time.Duration) {
	goal = min(goal, r.Experiment.Samples())
	for begun := time.Now(); !r.Reached(goal); {
		if t := r.tester(); t == nil {
			r.learn(min(goal, r.pointAfter(r.Seen())))
		} else if err := t.Test(r.Model); err != nil {
			r.fail(r.Seen(), err)
		}
		if r.tester() == nil {
			if r.Seen() == r.pointAfter(r.Seen()-1) && r.Failure == "" {
				r.addPoint()
			}
			r.history.consider(&r.State)
		}
		if time.Since(begun) >= budget {
			return
		}
	}
}

// learn goes some way towards a sample: as far as it can between two looks at the clock.
func (r *Run) learn(goal int) {
	const glance = 500 * time.Microsecond
	until := min(goal, r.Seen()+r.stride)
	whole := until == r.Seen()+r.stride
	before := time.Now()
	t, tests := r.Source.(source.Tester)
	for r.Seen() < until && r.Failure == "" && (!tests || !t.Testing()) {
		r.step()
	}
	took := time.Since(before)
	r.seconds += took.Seconds()
	if took > 2*glance {
		r.stride = max(1, r.stride/2)
	} else if took < glance && whole && r.Seen() == until {
		r.stride *= 2
	}
}

func (r *Run) step() {
	sample := r.Seen()
	if err := r.Source.Teach(r.Model); err != nil {
		r.fail(sample, err)
		return
	}
	for k, miss := range r.Model.Misses(sample) {
		r.Pending[k] += miss
	}
	r.PendingSamples++
}

func (r *Run) fail(sample int, cause error) {
	verb := "stopped"
	if errors.Is(cause, learner.ErrDiverged) {
		verb = "diverged"
	}
	why := strings.TrimSuffix(strings.TrimPrefix(cause.Error(), verb+": "), ".")
	r.Failure = fmt.Sprintf("%s %s at sample %d: %s.", r.Lane.Kind.Label, verb, sample+1, why)
}

// Calibrate brings the model's confidence up to date with what it has learned. Call it
// before reading one. A loaded model that has learned nothing more stays as it was.
func (r *Run) Calibrate() {
	if r.calibrated != r.Seen() && r.Failure == "" {
		r.calibrated = r.Seen()
		r.Source.Calibrate(r.Model)
	}
}
