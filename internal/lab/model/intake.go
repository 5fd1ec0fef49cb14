package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// intake is what a model needs for samples that nobody has looked at beforehand.
// A row is a sample's inputs and then its Targets.
type intake struct {
	Screen  screen  `json:"screen"`
	Repeats repeats `json:"repeats"`
	// Ranging is nil if every scaling was given.
	Ranging *ranging `json:"ranging,omitempty"`
	// Needed holds, for each output, the widening that each of the latest fresh samples needed.
	Needed [][]float64 `json:"needed,omitempty"`
	// Trials are the latest fresh samples of a class, for its temperature.
	Trials [][]float64 `json:"trials,omitempty"`
	// Forgets is the Design's.
	Forgets bool `json:"forgets,omitempty"`
}

func newIntake(d Design) intake {
	return intake{Screen: newScreen(d.Expected), Ranging: newRanging(d), Forgets: d.Forgets}
}

func (in intake) clone() intake {
	in.Screen, in.Repeats, in.Ranging, in.Needed = in.Screen.clone(), in.Repeats.clone(), in.Ranging.clone(), slices.Clone(in.Needed)
	in.Trials = slices.Clone(in.Trials)
	for k, needed := range in.Needed {
		in.Needed[k] = slices.Clone(needed)
	}
	return in
}

// Reply is what a model made of a sample.
type Reply struct {
	// Predictions are those from before it learned.
	Predictions []learner.Prediction
	// Probabilities has one for each class, if the output is one.
	Probabilities []float64
	// Doubted tells that the sample lies so far from all others that it has been held back.
	Doubted bool
}

// Check says why a sample would be refused, if it would. With no y, it is only to be predicted.
func (m *Model) Check(x, y []float64) error {
	inputs := m.Predictors[0].Inputs
	if len(x) != len(inputs) {
		return fmt.Errorf("%w: it has %d inputs, and the model has %d", learner.ErrSample, len(x), len(inputs))
	}
	for i, values := range [][]float64{x, y} {
		for k, value := range values {
			if !vector.Finite(value) {
				return fmt.Errorf("%w: %c[%d] is %v, and must be a finite number", learner.ErrSample, "xy"[i], k, value)
			} else if y != nil && math.Abs(value) > problem.Largest {
				return fmt.Errorf("%w: %c[%d] is %v, and the limit is ±%g", learner.ErrSample, "xy"[i], k, value, problem.Largest)
			}
		}
	}
	if y == nil {
		return nil
	}
	return m.accepts(y)
}

// Ask is Predict, with the probabilities of classes.
func (m *Model) Ask(x []float64) (reply Reply, err error) {
	if m.Classes() == nil {
		reply.Predictions, err = m.Predict(x)
		return reply, err
	}
	c, err := m.Classify(x)
	if err != nil {
		return reply, err
	}
	return Reply{Predictions: []learner.Prediction{c.Prediction()}, Probabilities: c.Probabilities}, nil
}

// Take predicts a sample from outside any experiment, and then learns it, unless it is
// wild or has been learned before. A sample that is refused changes nothing.
func (m *Model) Take(x, y []float64) (reply Reply, err error) {
	if err := cmp.Or(m.Check(x, y), m.accepts(y)); err != nil {
		return reply, err
	}
	if reply, err = m.Ask(x); err != nil {
		return reply, err
	}
	m.KeepAdapting()
	m.predicted = m.predicted[:0]
	for _, p := range reply.Predictions {
		m.predicted = append(m.predicted, p.Value)
	}
	m.Record(y, m.predicted)
	row := slices.Concat(x, m.Targets(y))
	if reply.Doubted = m.Kind.Screened() && !m.intake.Screen.admit(row); reply.Doubted {
		return reply, nil
	}
	for _, held := range m.intake.Screen.release() {
		if err := m.absorb(held, nil); err != nil {
			return reply, err
		}
	}
	return reply, m.absorb(row, reply.Predictions)
}

// absorb learns a row that has passed the screen, for which these were the predictions, if they are known.
func (m *Model) absorb(row []float64, before []learner.Prediction) error {
	if m.intake.Repeats.comesAgain(row) {
		if !m.Kind.Epochs && !m.intake.Forgets {
			return nil
		}
		return m.train(row, nil)
	}
	if m.intake.Ranging.keep(m, row) {
		return m.rescale()
	}
	return m.train(row, before)
}

// train teaches each predictor, after judging its confidence by its prediction of a fresh row.
func (m *Model) train(row []float64, before []learner.Prediction) error {
	inputs := len(row) - len(m.Predictors)
	if before != nil && m.Classes() != nil {
		m.judgeClass(row[:inputs], row[inputs:])
		before = nil
	}
	for k, p := range m.Predictors {
		if before != nil && before[k].Covered && p.support != nil && !m.Kind.Calibrated {
			m.judge(k, neededWidening(before[k].Value-row[inputs+k], before[k].Confidence/p.Widening))
		}
		if _, err := p.Learn(row[:inputs], row[inputs+k]); err != nil {
			return err
		}
	}
	return nil
}

// A stream is calibrated by its latest fresh samples, after each batch of them.
const judgedWindow, judgedBatch = 200, 2 * fewestJudged

// judge notes what a sample needed, and now and then brings an output's widening up to date.
func (m *Model) judge(output int, needed float64) {
	if m.intake.Needed == nil {
		m.intake.Needed = make([][]float64, len(m.Predictors))
	}
	all := m.intake.Needed[output]
	all = append(all, needed)
	if len(all)%judgedBatch == 0 {
		all = all[max(0, len(all)-judgedWindow):]
		m.Predictors[output].Widening = wideningFor(all)
	}
	m.intake.Needed[output] = all
}

// judgeClass does the same for the temperature.
func (m *Model) judgeClass(x, targets []float64) {
	if m.Kind.Classifies {
		return
	}
	in := &m.intake
	if in.Trials = append(in.Trials, m.trial(x, m.winner(targets))); len(in.Trials)%judgedBatch == 0 {
		in.Trials = in.Trials[max(0, len(in.Trials)-judgedWindow):]
		m.Temperature = temperatureFor(in.Trials)
	}
}
