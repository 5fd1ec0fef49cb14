// Package model is a learner made fit for use: it has typed columns, scales them,
// keeps a learner for each output, bounds its answers, calibrates its confidence,
// and is saved as a file. It knows no link and no experiment.
//
// Samples come in two ways. A run has seen its whole problem beforehand, and calls
// [Model.Learn]. A stream has not, and calls [Model.Take], which screens each sample first.
package model

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/kinds"
	"fieldlab/sim/learner"
)

// Model is what one lane has learned. It is not safe for concurrent use, not even for predicting.
type Model struct {
	Kind            *kinds.Kind
	Inputs, Outputs Columns
	// Predictors has one for each feature of the Outputs, or just one if the Kind Classifies.
	Predictors []*Predictor
	// Temperature softens the probabilities of classes above 1, and sharpens them below. It is 0 for numbers.
	Temperature float64
	Progress
	// Frozen marks a model that was saved for predicting only.
	Frozen bool
	// Planned marks a learner whose end phase comes from the length of a run, and not from its user.
	Planned bool
	// Link and Run tell what trained the model. It only carries them, into its file and out again.
	Link string
	Run  json.RawMessage

	intake    intake
	predicted []float64
}

// Design says what a new model is to be.
type Design struct {
	Kind *kinds.Kind
	// NewLearner makes the learner of an output, counted from 0.
	NewLearner      func(output int) (learner.Learner, error)
	Inputs, Outputs Columns
	// Scalings has one for each feature of the inputs, and then of the outputs.
	// Those that are left at zero are learned from the first samples that are taken.
	Scalings []Scaling
	// Expected, if set, has the ranges in which those features are expected. One that is not known has Low above High.
	Expected []Range
	// Bounded keeps the answers near the outputs that have been seen.
	Bounded bool
	// Planned is the Model's.
	Planned bool
	// Forgets tells that the learners have a memory, so that a row which comes again is news to them.
	Forgets bool
}

// New makes a model that has learned nothing.
func New(d Design) (*Model, error) {
	m := &Model{Kind: d.Kind, Inputs: d.Inputs, Outputs: d.Outputs, Planned: d.Planned, intake: newIntake(d)}
	if m.Classes() != nil {
		m.Temperature = 1
	}
	scalings, inputs := slices.Clone(d.Scalings), len(d.Inputs.Features())
	for i, name := range slices.Concat(d.Inputs.Features(), d.learned()) {
		if scalings[i].Name = name; scalings[i].Scale == 0 {
			scalings[i].Scale, scalings[i].Bulk = 1, &Range{-1, 1} // until the first row, which may be of any size
		}
	}
	for k, output := range scalings[inputs:] {
		l, err := d.NewLearner(k)
		if err != nil {
			return nil, err
		}
		p := &Predictor{Learner: l, Inputs: scalings[:inputs:inputs], Output: output, Widening: 1}
		if d.Bounded {
			p.support = &support{}
		}
		if err := p.tellUnits(d.Inputs); err != nil {
			return nil, err
		}
		m.Predictors = append(m.Predictors, p)
	}
	return m, nil
}

// Learn trains on one sample, and gives what was predicted for each output just before,
// valid until the next call. A sample that is refused changes nothing.
func (m *Model) Learn(x, y []float64) ([]float64, error) {
	if err := m.accepts(y); err != nil {
		return nil, err
	}
	m.predicted = m.predicted[:0]
	for k, target := range m.Targets(y) { // the first learner checks the inputs
		value, err := m.Predictors[k].Learn(x, target)
		if err != nil {
			return nil, err
		}
		m.predicted = append(m.predicted, value)
	}
	if m.Classes() != nil {
		m.predicted = append(m.predicted[:0], float64(m.winner(m.predicted)))
	}
	m.Record(y, m.predicted)
	return m.predicted, nil
}

func (m *Model) accepts(y []float64) error {
	switch {
	case m.Agent() != nil:
		return ErrActs
	case m.Frozen:
		return learner.ErrFrozen
	case len(y) != len(m.Outputs):
		return fmt.Errorf("%w: it has %d outputs, and the model has %d", learner.ErrSample, len(y), len(m.Outputs))
	case m.Classes() != nil:
		return m.acceptsClass(y[0])
	}
	for k, p := range m.Predictors {
		if !vector.Finite(p.Output.In(y[k])) {
			return fmt.Errorf("%w: output %d is %v", learner.ErrSample, k+1, y[k])
		}
	}
	return nil
}

// Predict answers for each output, and changes nothing.
func (m *Model) Predict(x []float64) ([]learner.Prediction, error) {
	if m.Classes() == nil {
		return each(m, x, (*Predictor).Predict)
	}
	c, err := m.Classify(x)
	if err != nil {
		return nil, err
	}
	return []learner.Prediction{c.Prediction()}, nil
}

// Gradient has a row of slopes for each output.
func (m *Model) Gradient(x []float64) ([][]float64, error) {
	if m.Classes() != nil {
		return nil, ErrNoGradient
	}
	return each(m, x, (*Predictor).Gradient)
}

func each[T any](m *Model, x []float64, ask func(*Predictor, []float64) (T, error)) (all []T, err error) {
	all = make([]T, len(m.Predictors))
	for k, p := range m.Predictors {
		if all[k], err = ask(p, x); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Predictor is that of an output or a class, unless one serves them all.
func (m *Model) Predictor(index int) *Predictor { return m.Predictors[min(index, len(m.Predictors)-1)] }

// Summary counts the fields of all outputs, and takes the mean of the rest.
func (m *Model) Summary() (all learner.Summary) {
	for _, p := range m.Predictors {
		s := p.Learner.Summary()
		all.Fields += s.Fields
		all.Volume += s.Volume / float64(len(m.Predictors))
		all.Projections += s.Projections / float64(len(m.Predictors))
	}
	return all
}

// KeepAdapting calls off a Planned end phase, which means nothing to samples that never end.
func (m *Model) KeepAdapting() {
	for _, p := range m.Predictors {
		if l, has := p.Learner.(phased); has && m.Planned {
			l.KeepAdapting()
		}
	}
	m.Planned = false
}

// Clone returns a copy that learns on its own.
func (m *Model) Clone() *Model {
	c := *m
	c.Predictors, c.Recent, c.intake, c.predicted = nil, slices.Clone(m.Recent), m.intake.clone(), nil
	for _, p := range m.Predictors {
		c.Predictors = append(c.Predictors, p.Clone())
	}
	return &c
}

// errorWindow is the most samples that the online error covers.
const errorWindow = 5000

// Progress is how many samples a model has had, and how well it predicted the latest.
type Progress struct {
	Seen int `json:"seen"`
	// Recent holds the absolute errors of sample i, one for each output, as row i mod errorWindow.
	Recent []float64 `json:"recent"`
}

// Record counts a sample, with what was predicted for it. Learn and Take do so themselves.
func (m *Model) Record(y, predicted []float64) {
	p := &m.Progress
	row := p.Seen % errorWindow * len(y)
	if row == len(p.Recent) {
		p.Recent = append(p.Recent, y...)
	}
	for k := range y {
		p.Recent[row+k] = math.Abs(y[k] - predicted[k])
	}
	if m.Classes() != nil { // a wrong class counts as 1
		p.Recent[row] = min(p.Recent[row], 1)
	}
	p.Seen++
}

// Misses are the absolute errors of one of the latest samples, counted from 0.
func (m *Model) Misses(sample int) []float64 {
	return m.Recent[sample%errorWindow*len(m.Outputs):][:len(m.Outputs)]
}

// OnlineSamples is how many of the latest samples the online error covers: the last tenth, up to a limit.
func OnlineSamples(seen int) int { return min(max(1, seen/10), errorWindow, seen) }

// OnlineError is one output's mean absolute error on those samples, or nil before the first.
func (m *Model) OnlineError(output int) *float64 {
	if m.Seen == 0 {
		return nil
	}
	count, sum := OnlineSamples(m.Seen), 0.0
	for i := m.Seen - count; i < m.Seen; i++ {
		sum += m.Misses(i)[output]
	}
	return new(sum / float64(count))
}
