package run

import (
	"fmt"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/problem/arm"
	"fieldlab/sim/learner"
)

// Models are a lane's learners, one for each output. They are of one kind, and share their inputs.
type Models []*Model

func newModels(e *experiment.Experiment, lane *experiment.Lane, seed uint64) (Models, error) {
	p, scaled := e.Problem, e.Source.Scaled()
	var inputs []Column
	for _, axis := range p.Inputs {
		inputs = append(inputs, column(axis, lane.Kind.Sees, scaled))
	}
	var ms Models
	for k, axis := range p.Outputs {
		l, err := lane.New(seed + uint64(k)<<40) // clear of every run's seed
		if err != nil {
			return nil, err
		}
		output := column(axis, kinds.AboutZero, scaled && p.Data != nil)
		if k > 0 && p.Data == nil && e.Facts.Adapted() && !e.Facts.Arm {
			// The settings were derived for the height of the first output.
			output.Scale = p.Height(k) / e.Facts.Height
		}
		ms = append(ms, &Model{Kind: lane.Kind, Learner: l, Inputs: inputs, Output: output})
	}
	return ms, nil
}

// Kind is the learners' kind.
func (ms Models) Kind() *kinds.Kind { return ms[0].Kind }

// InputNames lists the inputs' names, in order.
func (ms Models) InputNames() []string { return ms[0].InputNames() }

// OutputNames lists the outputs' names, in order.
func (ms Models) OutputNames() []string {
	names := make([]string, len(ms))
	for k, m := range ms {
		names[k] = m.Output.Name
	}
	return names
}

// Learn trains each model on its output, and appends what they predicted before.
// A sample that is refused changes none of them.
func (ms Models) Learn(predicted, x, y []float64) ([]float64, error) {
	if len(y) != len(ms) {
		return nil, fmt.Errorf("%w: it has %d outputs, and the model has %d", learner.ErrSample, len(y), len(ms))
	}
	for k := 1; k < len(ms); k++ { // the first learner checks its own, and the inputs
		if !vector.Finite(ms[k].Output.In(y[k])) {
			return nil, fmt.Errorf("%w: output %d is %v", learner.ErrSample, k+1, y[k])
		}
	}
	for k, m := range ms {
		value, err := m.Learn(x, y[k])
		if err != nil {
			return nil, err
		}
		predicted = append(predicted, value)
	}
	return predicted, nil
}

// Predict answers for each output at a point from outside any experiment, which
// may lie so far out that an answer is beyond the range of numbers.
func (ms Models) Predict(x []float64) ([]learner.Prediction, error) {
	all := make([]learner.Prediction, len(ms))
	for k, m := range ms {
		var err error
		if all[k], err = m.Predict(x); err != nil {
			return nil, err
		}
		if !vector.Finite(all[k].Value) {
			return nil, errTooFar
		}
	}
	return all, nil
}

// Gradient has a row of slopes for each output.
func (ms Models) Gradient(x []float64) ([][]float64, error) {
	rows := make([][]float64, len(ms))
	for k, m := range ms {
		var err error
		if rows[k], err = m.Gradient(x); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// Summary counts the fields of all outputs, and takes the mean of the rest.
func (ms Models) Summary() (all learner.Summary) {
	for _, m := range ms {
		s := m.Learner.Summary()
		all.Fields += s.Fields
		all.Volume += s.Volume / float64(len(ms))
		all.Projections += s.Projections / float64(len(ms))
	}
	return all
}

// Clone returns copies that learn on their own.
func (ms Models) Clone() Models {
	copies := make(Models, len(ms))
	for k, m := range ms {
		copies[k] = m.Clone()
	}
	return copies
}

// Belief is what a run on an arm knows of its body.
func (r *Run) Belief() arm.Belief { return belief{r} }

type belief struct{ run *Run }

func (b belief) Hand(pose []float64) arm.Point {
	return arm.Point{X: b.run.Models[0].Value(pose), Y: b.run.Models[1].Value(pose)}
}

func (b belief) Jacobian(pose []float64) (arm.Jacobian, error) {
	rows, err := b.run.Models.Gradient(pose)
	if err != nil {
		return arm.Jacobian{}, err
	}
	return arm.Jacobian(rows), nil
}
