package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// Predictor is the learner of one output, speaking in the user's units.
type Predictor struct {
	Learner learner.Learner
	Inputs  []Scaling
	Output  Scaling
	// Widening, from 1 up, multiplies the learner's confidence.
	Widening float64
	// support is nil for a predictor whose answers are not bounded.
	support *support
	scaled  []float64
}

var errTooFar = fmt.Errorf("%w: an input is too large to compute with", learner.ErrSample)

// In turns the user's inputs into the learner's, valid until the next call.
// Inputs of the wrong length are left for the learner to refuse.
func (p *Predictor) In(x []float64) []float64 {
	if len(x) != len(p.Inputs) {
		return x
	}
	p.scaled = p.scaled[:0]
	for i, value := range x {
		p.scaled = append(p.scaled, p.Inputs[i].In(value))
	}
	return p.scaled
}

// tellUnits gives the scalings to a new learner that writes its model in the user's units.
func (p *Predictor) tellUnits(inputs Columns) error {
	l, aware := p.Learner.(learner.UnitAware)
	if !aware {
		return nil
	}
	columns, scalings := make([]learner.Column, len(inputs)), p.Inputs
	for i, c := range inputs {
		for _, s := range scalings[:c.Width()] {
			columns[i].Units = append(columns[i].Units, learner.Units{Offset: s.Offset, Scale: s.Scale})
		}
		columns[i].Levels, scalings = len(c.Levels), scalings[c.Width():]
	}
	return l.SetUnits(columns, learner.Units{Offset: p.Output.Offset, Scale: p.Output.Scale})
}

// Learn is learner.Regressor's Learn, in the user's units.
func (p *Predictor) Learn(x []float64, y float64) (float64, error) {
	predicted, err := p.Learner.Learn(p.In(x), p.Output.In(y))
	if err != nil {
		return 0, err
	}
	predicted = p.support.bound(learner.Prediction{Value: p.Output.Out(predicted)}, x).Value
	p.support.include(x, y)
	return predicted, nil
}

// Predict is learner.Regressor's Predict, in the user's units.
func (p *Predictor) Predict(x []float64) (learner.Prediction, error) {
	answer, err := p.Learner.Predict(p.In(x))
	if err != nil {
		return answer, err
	}
	answer.Value, answer.Confidence = p.Output.Out(answer.Value), p.Output.Scale*answer.Confidence
	if answer = p.support.bound(answer, x); !vector.Finite(answer.Value) {
		return answer, errTooFar
	}
	answer.Confidence *= p.Widening
	return answer, nil
}

// At is Predict for a point that comes from the model's own problem. Should
// even that be refused, the answer is the middle of the outputs.
func (p *Predictor) At(x []float64) learner.Prediction {
	answer, err := p.Predict(x)
	if err != nil {
		return learner.Prediction{Value: p.Output.Offset}
	}
	return answer
}

// PredictValue is Predict's Value, by a quicker way if the learner has one.
func (p *Predictor) PredictValue(x []float64) (float64, error) {
	if quick, has := p.Learner.(interface {
		PredictValue(x []float64) (float64, error)
	}); has {
		if value, err := quick.PredictValue(p.In(x)); err == nil && vector.Finite(p.Output.Out(value)) {
			return p.support.bound(learner.Prediction{Value: p.Output.Out(value)}, x).Value, nil
		}
	}
	answer, err := p.Predict(x)
	return answer.Value, err
}

// Value is At's Value, by that way.
func (p *Predictor) Value(x []float64) float64 {
	value, err := p.PredictValue(x)
	if err != nil {
		return p.Output.Offset
	}
	return value
}

// Gradient is the learner's slope along each input, in the user's units.
func (p *Predictor) Gradient(x []float64) ([]float64, error) {
	l, has := p.Learner.(learner.Differentiable)
	if !has {
		return nil, fmt.Errorf("%w: the learner has no gradient", errors.ErrUnsupported)
	}
	slopes, err := l.Gradient(p.In(x))
	for i := range slopes {
		if slopes[i] *= p.Output.Scale / p.Inputs[i].stretch(x[i]); !vector.Finite(slopes[i]) {
			return nil, errTooFar
		}
	}
	return slopes, err
}

// Tangent gives a field's own model at its centre: its height, and its slope along each input.
func (p *Predictor) Tangent(f *learner.Field) (height float64, slopes []float64) {
	own := func(input int, step float64) float64 {
		x := slices.Clone(f.Centre)
		x[input] += step
		y, _ := p.Learner.PredictField(f.ID, x)
		return y
	}
	for i, input := range p.Inputs {
		step := float64(1e-5 * max(1, math.Abs(f.Centre[i])))
		slopes = append(slopes, (own(i, step)-own(i, -step))/(2*step)*p.Output.Scale/input.Scale)
	}
	return p.Output.Out(own(0, 0)), slopes
}

// EndPhase gives the sample at which the learner changes its ways, and a name for that; or zeros.
func (p *Predictor) EndPhase() (sample int, name string) {
	if l, has := p.Learner.(phased); has {
		return l.EndPhase()
	}
	return 0, ""
}

// phased is a learner that may stop adapting at a set sample, as XCSF does.
type phased interface {
	EndPhase() (sample int, name string)
	KeepAdapting()
}

// Clone returns a copy that learns on its own.
func (p *Predictor) Clone() *Predictor {
	return &Predictor{Learner: p.Learner.Clone(), Inputs: p.Inputs, Output: p.Output, Widening: p.Widening, support: p.support.clone()}
}
