package lesson_test

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/sim/learner"
)

// showing is a lesson run to its end with one seed.
type showing struct {
	*testing.T
	seed  uint64
	lanes []finished
}

func (s *showing) between(what string, value, low, high float64) {
	s.Helper()
	if !(low <= value && value <= high) {
		s.Errorf("seed %d: %s is %.4g, not from %g to %g", s.seed, what, value, low, high)
	}
}

func (s *showing) below(what string, value, high float64) {
	s.Helper()
	s.between(what, value, 0, high)
}

func (s *showing) above(what string, value, low float64) {
	s.Helper()
	s.between(what, value, low, math.Inf(1))
}

// changed runs one lane again, after a change to the lesson's link.
func (s *showing) changed(change, lane string) finished {
	e, err := edit.With(s.lanes[0].Experiment, link.Parse(change)...)
	if err != nil {
		s.Fatal(err)
	}
	r, err := run.New(e, e.Lane(lane), s.seed)
	if err != nil {
		s.Fatal(err)
	}
	r.Advance(e.Stop(), math.MaxInt64)
	return finished{r}
}

// finished reads off a run what a student would read off the page.
type finished struct{ *run.Run }

// mean averages a measure over the curve's points after one sample and up to another.
func (f finished) mean(from, to int, measure func(run.Point) float64) float64 {
	sum, count := 0.0, 0.0
	for _, p := range f.Curve {
		if from < p.Sample && p.Sample <= to {
			sum, count = sum+measure(p), count+1
		}
	}
	return sum / count
}

func (f finished) errorOver(from, to int) float64 {
	return f.mean(from, to, func(p run.Point) float64 { return p.MAE })
}

// finalError is the online error, or NaN after a divergence.
func (f finished) finalError() float64 {
	if f.Measure(0).MAE == nil {
		return math.NaN()
	}
	return *f.Measure(0).MAE
}

func (f finished) testError() float64 { return *f.Outcome().Result.TestMAE }

// at is the curve's first point from a sample on.
func (f finished) at(sample int) run.Point {
	return f.Curve[slices.IndexFunc(f.Curve, func(p run.Point) bool { return p.Sample >= sample })]
}

func (f finished) fieldsAt(sample int) float64 { return float64(f.at(sample).Fields) }

func (f finished) fields() float64 { return f.fieldsAt(f.Seen()) }

// median is taken over the fields.
func (f finished) median(measure func(*learner.Field) float64) float64 {
	var values []float64
	for field := range f.Shown().Learner.Fields() {
		values = append(values, measure(field))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// elongation is an ellipse's length over its width.
func elongation(f *learner.Field) float64 {
	mean, spread := (f.Metric[0]+f.Metric[3])/2, math.Hypot((f.Metric[0]-f.Metric[3])/2, f.Metric[1])
	return math.Sqrt((mean + spread) / max(mean-spread, 0))
}

// offDiagonal is the angle, in degrees, between an ellipse's long axis and (1, −1).
func offDiagonal(f *learner.Field) float64 {
	return math.Abs(math.Atan2(f.Metric[0]-f.Metric[3], 2*f.Metric[1])) / 2 * 180 / math.Pi
}

// ownErrors gives each field's mean distance from a target of one input, over its interval.
func (f finished) ownErrors() (errors []float64) {
	const steps = 100
	for field := range f.Shown().Learner.Fields() {
		sum := 0.0
		for i := range steps {
			x := []float64{field.Centre[0] + (2*(float64(i)+0.5)/steps-1)/math.Sqrt(field.Metric[0])}
			own, _ := f.Shown().Learner.PredictField(field.ID, x)
			truth, _ := f.Experiment.Problem.Truth(x, 0)
			sum += math.Abs(own - truth)
		}
		errors = append(errors, sum/steps)
	}
	return errors
}
