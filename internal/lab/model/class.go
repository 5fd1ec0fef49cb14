package model

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/learner"
)

// A class is the model's only output, and its value is the index of a level. It is learned one
// against the rest: a predictor regresses each level's indicator, and the highest of these scores
// wins. Two levels need only the second's. A Kind that Classifies has one learner for all levels.

// classifier is a learner that takes the index of a class as its output.
type classifier interface {
	Probabilities(x []float64) []float64
}

// ErrNoGradient is the answer of a model of classes to Gradient.
var ErrNoGradient = fmt.Errorf("%w: a class has no gradient", errors.ErrUnsupported)

// Classes are the levels of the output, or nil if the outputs are numbers.
func (m *Model) Classes() []string { return m.Outputs[0].Levels }

// ClassOf finds a class by its spelling.
func (m *Model) ClassOf(word string) (int, error) {
	class := m.Outputs[0].category().Index(datafile.Word(word))
	if class < 0 {
		return 0, CellError{m.Outputs[0].Name, fmt.Errorf("the model has no class %s; it has %s", words.Quote(word), strings.Join(m.Classes(), ", "))}
	}
	return class, nil
}

// Classification is a model's answer where the output is a class.
type Classification struct {
	// Class is the index of the most probable.
	Class         int
	Probabilities []float64
	// Covered reports whether any field covers the point.
	Covered bool
}

// Prediction is the answer as a number. Its Confidence is the probability that the class is wrong.
func (c Classification) Prediction() learner.Prediction {
	return learner.Prediction{Value: float64(c.Class), Confidence: 1 - c.Probabilities[c.Class], Covered: c.Covered}
}

// Classify answers for a model that has Classes, and changes nothing.
func (m *Model) Classify(x []float64) (c Classification, err error) {
	answers, err := each(m, x, (*Predictor).Predict)
	if err != nil {
		return c, err
	}
	values := make([]float64, len(answers))
	for k, a := range answers {
		values[k], c.Covered = a.Value, c.Covered || a.Covered
	}
	if c.Class = m.winner(values); m.Kind.Classifies {
		p := m.Predictors[0]
		c.Probabilities = slices.Clone(p.Learner.(classifier).Probabilities(p.In(x)))
	} else {
		c.Probabilities = softmax(logits(values), m.Temperature)
	}
	return c, nil
}

// Class is Classify's Class, by a quicker way, for a point that comes from the model's own problem.
func (m *Model) Class(x []float64) int { return m.winner(m.values(x)) }

func (m *Model) values(x []float64) []float64 {
	values := make([]float64, len(m.Predictors))
	for k, p := range m.Predictors {
		values[k] = p.Value(x)
	}
	return values
}

// winner is the class that the predictors' values stand for.
func (m *Model) winner(values []float64) int {
	switch {
	case m.Kind.Classifies:
		return min(max(int(values[0]), 0), len(m.Classes())-1)
	case len(values) == 1 && values[0] > 0.5:
		return 1
	}
	return slices.Index(values, slices.Max(values))
}

// Reading tells which class one predictor's value speaks for, or against, and how strongly.
func (m *Model) Reading(predictor int, value float64) (class string, against bool, probability float64) {
	if len(m.Predictors) == 1 {
		predictor = m.winner([]float64{value})
	}
	value = min(max(value, 0), 1)
	return m.Classes()[predictor], len(m.Predictors) > 1 && value < 0.5, max(value, 1-value)
}

// Targets turns a sample's outputs into what each predictor learns.
func (m *Model) Targets(y []float64) []float64 {
	if m.Classes() == nil || len(m.Predictors) == 1 {
		return y
	}
	indicators := make([]float64, len(m.Predictors))
	indicators[int(y[0])] = 1
	return indicators
}

// acceptsClass refuses a value that is not the index of a class.
func (m *Model) acceptsClass(value float64) error {
	if last := float64(len(m.Classes()) - 1); !(0 <= value && value <= last) || value != math.Trunc(value) {
		return fmt.Errorf("%w: its class is %v, and must be a whole number from 0 to %v", learner.ErrSample, value, last)
	}
	return nil
}

// learned names what each predictor learns.
func (d Design) learned() []string {
	if d.Kind.Classifies {
		return d.Outputs.Names()
	}
	return d.Outputs.Features()
}

// ClassScalings gives what each of a class's predictors is scaled by, and the range of what it learns.
func (d Design) ClassScalings() (scalings []Scaling, expected []Range) {
	if d.Kind.Classifies {
		return []Scaling{{Scale: 1}}, []Range{{High: float64(len(d.Outputs[0].Levels) - 1)}}
	}
	count := d.Outputs[0].Width()
	return slices.Repeat([]Scaling{{Offset: 0.5, Scale: 0.5}}, count), slices.Repeat([]Range{{High: 1}}, count)
}
