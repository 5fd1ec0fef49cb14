// Package source gives a run its samples, and tests what was learned from them.
// Each kind of problem is a file here, so that the run's loop knows none.
package source

import (
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/result"
)

// Source is one run's side of a problem. It may look at the model, whose count of samples
// says where the run stands. Its exported fields are its state, and are saved as JSON.
type Source interface {
	// Teach lets the model learn its next sample.
	Teach(m *model.Model) error
	// Peek gives that sample, and changes nothing.
	Peek(m *model.Model) (x, y []float64, err error)
	// Measure fills in what tests of the model show, in a result that has its Outputs. It uses up to so
	// many test points, and leaves out slow measures unless that is Whole. It changes no later result.
	Measure(m *model.Model, points int, res *result.Result)
	// Calibrate brings the model's confidence up to date with what it has learned.
	Calibrate(m *model.Model)
	// Tests are the test points, once so many samples have been learned.
	Tests(seen int) problem.Points
	// Samples are up to count of those that have been or will be learned, for a picture.
	Samples(seen, count int) problem.Points
	// Check refuses a state that was loaded from a damaged file.
	Check(m *model.Model) error
	// Clone returns a copy that goes on by itself.
	Clone() Source
}

// Tester is a Source whose tests are long, and are made between samples a little at a time.
type Tester interface {
	// Testing reports whether a test must be finished before the next sample.
	Testing() bool
	// Test does a little of it.
	Test(m *model.Model) error
}

// Measure's counts of points: all of them, and all with the slow measures too.
const (
	AllPoints = 1 << 30
	Whole     = AllPoints + 1
)

// New starts the source of a lane's run. Its model may have learned some samples elsewhere.
func New(e *experiment.Experiment, lane *experiment.Lane, seed uint64, seen int) Source {
	if w := e.Problem.World; w != nil {
		return newActing(w, seed, e.IsTrial())
	}
	calibrates := e.Facts.Adapted() && !lane.Kind.Calibrated
	if e.Problem.Classes != nil {
		calibrates = !lane.Kind.Classifies
	}
	calibrates = calibrates && !e.IsTrial()
	if d := e.Problem.Data; d != nil && d.Holding == problem.Online {
		return newOnline(e.Problem, seed, seen)
	} else if d != nil {
		return newTable(e, lane, seed, seen, calibrates)
	}
	f := newFunction(e.Problem, seed, calibrates)
	if _, is := e.Problem.Arm(); is {
		return &reaching{*f}
	}
	return f
}

// test fills in a model's errors at some points, whose outputs have their noise or not.
// Only a whole test takes the time for confidences and probabilities.
func test(m *model.Model, points problem.Points, noisy, whole bool, res *result.Result) {
	if m.Classes() != nil {
		tally(m, points, whole).Fill(res, m.Classes())
		return
	}
	if measure.Fill(res, errorsAt(m, points, noisy && whole), noisy); !whole {
		res.Coverage = nil
	}
}

func tally(m *model.Model, points problem.Points, probabilities bool) measure.Tally {
	t := measure.NewTally(len(m.Classes()))
	for i, x := range points.X {
		var c model.Classification
		if probabilities {
			c, _ = m.Classify(x) // a point that is refused has none
		}
		if c.Probabilities == nil {
			c.Class = m.Class(x)
		}
		t.Add(c.Class, c.Probabilities, int(points.Y[0][i]))
	}
	return t
}

func errorsAt(m *model.Model, points problem.Points, confidence bool) []measure.Errors {
	all := make([]measure.Errors, len(m.Predictors))
	for k, p := range m.Predictors {
		for i, x := range points.X {
			if confidence {
				all[k].Add(p.At(x), points.Y[k][i])
			} else {
				all[k].Add(learner.Prediction{Value: p.Value(x)}, points.Y[k][i])
			}
		}
	}
	return all
}

// calibrate judges each of a model's predictors by another's errors at some points.
func calibrate(m, judged *model.Model, points problem.Points) {
	if m.Classes() != nil {
		m.CalibrateClasses(judged, points.X, points.Y[0])
		return
	}
	for k, p := range m.Predictors {
		p.Calibrate(judged.Predictors[k], points.X, points.Y[k])
	}
}
