package run

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// Column is one input or the output: what the user sees is Offset + Scale times
// what the learner sees.
type Column struct {
	Name   string  `json:"name"`
	Offset float64 `json:"offset"`
	Scale  float64 `json:"scale"`
}

// In turns the user's value into the learner's.
func (c Column) In(value float64) float64 { return (value - c.Offset) / c.Scale }

// Out turns the learner's value into the user's.
func (c Column) Out(value float64) float64 { return c.Offset + c.Scale*value }

// Model is the learner of one output, speaking in the user's units.
type Model struct {
	Kind    *kinds.Kind
	Learner learner.Learner
	Inputs  []Column
	Output  Column
	// Widening multiplies the learner's confidence, if it is above 1. Run.Calibrate sets it.
	Widening float64
	// Frozen marks a model that was saved for predicting only.
	Frozen bool
	scaled []float64
}

func column(axis problem.Axis, sees kinds.Range, scaled bool) Column {
	switch {
	case !scaled || sees == kinds.Raw:
		return Column{axis.Name, 0, 1}
	case sees == kinds.FromZero:
		return Column{axis.Name, axis.Low, axis.High - axis.Low}
	default:
		return Column{axis.Name, axis.At(0.5), (axis.High - axis.Low) / 2}
	}
}

// In turns the user's inputs into the learner's, valid until the next call.
// Inputs of the wrong length are left for the learner to refuse.
func (m *Model) In(x []float64) []float64 {
	if len(x) != len(m.Inputs) {
		return x
	}
	m.scaled = m.scaled[:0]
	for i, value := range x {
		m.scaled = append(m.scaled, m.Inputs[i].In(value))
	}
	return m.scaled
}

// Learn is learner.Learner's Learn, in the user's units.
func (m *Model) Learn(x []float64, y float64) (float64, error) {
	if m.Frozen {
		return 0, learner.ErrFrozen
	}
	predicted, err := m.Learner.Learn(m.In(x), m.Output.In(y))
	return m.Output.Out(predicted), err
}

// Predict is learner.Learner's Predict, in the user's units.
func (m *Model) Predict(x []float64) (learner.Prediction, error) {
	p, err := m.Learner.Predict(m.In(x))
	p.Value, p.Confidence = m.Output.Out(p.Value), m.Output.Scale*p.Confidence*max(1, m.Widening)
	return p, err
}

// At is Predict for a point that comes from the model's own problem. Should
// scaling make even that infinite, the answer is the middle of the outputs.
func (m *Model) At(x []float64) learner.Prediction {
	p, err := m.Predict(x)
	if err != nil || !vector.Finite(p.Value) {
		return learner.Prediction{Value: m.Output.Offset}
	}
	return p
}

// Value is At's Value, by a quicker way if the learner has one.
func (m *Model) Value(x []float64) float64 {
	quick, has := m.Learner.(interface {
		PredictValue(x []float64) (float64, error)
	})
	if !has {
		return m.At(x).Value
	}
	if value, err := quick.PredictValue(m.In(x)); err == nil && vector.Finite(m.Output.Out(value)) {
		return m.Output.Out(value)
	}
	return m.Output.Offset
}

// Gradient is the prediction's slope along each input, in the user's units.
func (m *Model) Gradient(x []float64) ([]float64, error) {
	l, has := m.Learner.(learner.Differentiable)
	if !has {
		return nil, fmt.Errorf("%w: %s has no gradient", errors.ErrUnsupported, m.Kind.Label)
	}
	slopes, err := l.Gradient(m.In(x))
	for i := range slopes {
		if slopes[i] *= m.Output.Scale / m.Inputs[i].Scale; !vector.Finite(slopes[i]) {
			return nil, errTooFar
		}
	}
	return slopes, err
}

var errTooFar = fmt.Errorf("%w: an input is too large to compute with", learner.ErrSample)

// Tangent gives a field's own model at its centre: its height, and its slope
// along each input.
func (m *Model) Tangent(f *learner.Field) (height float64, slopes []float64) {
	own := func(input int, step float64) float64 {
		x := slices.Clone(f.Centre)
		x[input] += step
		y, _ := m.Learner.PredictField(f.ID, x)
		return y
	}
	for i, column := range m.Inputs {
		step := 1e-5 * max(1, math.Abs(f.Centre[i]))
		slopes = append(slopes, (own(i, step)-own(i, -step))/(2*step)*m.Output.Scale/column.Scale)
	}
	return m.Output.Out(own(0, 0)), slopes
}

// Clone returns a copy that learns on its own.
func (m *Model) Clone() *Model {
	return &Model{Kind: m.Kind, Learner: m.Learner.Clone(), Frozen: m.Frozen, Inputs: m.Inputs, Output: m.Output, Widening: m.Widening}
}
