package source

import (
	"errors"
	"slices"

	"fieldlab/internal/lab/model"
	"fieldlab/internal/problem"
	"fieldlab/sim/result"
)

// function draws fresh samples of a function, which may change.
type function struct {
	// Walk is where a random walk stands, in the unit cube.
	Walk []float64 `json:"walk"`

	problem    *problem.Problem
	stream     *problem.Stream
	seed       uint64
	calibrates bool
	// tests are those of the target when it had turned so far.
	tests  *problem.Points
	turned float64
}

func newFunction(p *problem.Problem, seed uint64, calibrates bool) *function {
	return &function{Walk: p.StartWalk(), problem: p, stream: p.Stream(seed), seed: seed, calibrates: calibrates}
}

func (f *function) Teach(m *model.Model) error {
	x, y, err := f.stream.Sample(m.Seen, f.Walk)
	if err == nil {
		_, err = m.Learn(x, y)
	}
	return err
}

func (f *function) Peek(m *model.Model) (x, y []float64, err error) {
	x, y, err = f.stream.Sample(m.Seen, slices.Clone(f.Walk))
	return slices.Clone(x), slices.Clone(y), err
}

func (f *function) Measure(m *model.Model, points int, res *result.Result) {
	// While the target is turning, no more points are worked out than are needed.
	if turned := f.problem.Turned(m.Seen); 0 < turned && turned < 1 && points < AllPoints {
		test(m, f.problem.After(m.Seen).Typical(points), false, false, res)
	} else {
		test(m, f.Tests(m.Seen).Head(points), false, points == Whole, res)
	}
}

func (f *function) Calibrate(m *model.Model) {
	if f.calibrates {
		calibrate(m, m, f.problem.After(m.Seen).Fresh(f.seed, model.MostJudged))
	}
}

func (f *function) Tests(seen int) problem.Points {
	if turned := f.problem.Turned(seen); f.tests == nil || turned != f.turned {
		f.tests, f.turned = new(f.problem.After(seen).TestPoints(f.seed)), turned
	}
	return *f.tests
}

// Samples are the latest. Those of a random walk cannot be recalled.
func (f *function) Samples(seen, count int) problem.Points {
	points := problem.NoPoints(len(f.problem.Outputs))
	for i := max(0, seen-count); i < seen && !f.problem.Sampling.Walks(); i++ {
		if x, y, err := f.stream.Sample(i, f.Walk); err == nil {
			points.Add(slices.Clone(x), y)
		}
	}
	return points
}

func (f *function) Check(*model.Model) error {
	if len(f.Walk) != len(f.problem.Inputs) || slices.Min(f.Walk) < 0 || slices.Max(f.Walk) > 1 {
		return errors.New("its random walk does not fit its inputs")
	}
	return nil
}

func (f *function) Clone() Source {
	c := *f
	c.Walk = slices.Clone(f.Walk)
	return &c
}
