package source

import (
	"errors"
	"slices"

	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/problem"
	"fieldlab/sim/result"
)

// online is a table that is fed to the model as a stream, and tested prequentially:
// every row is predicted before it is learned.
type online struct {
	rows
	Errors []measure.Errors `json:"errors"`
	Tally  measure.Tally    `json:"tally,omitzero"`
}

func newOnline(p *problem.Problem, seed uint64, seen int) *online {
	return &online{newRows(p, seed, seen), make([]measure.Errors, len(p.Outputs)), measure.NewTally(len(p.Classes))}
}

func (o *online) Teach(m *model.Model) error {
	x, y, err := o.Peek(m)
	if err != nil {
		return err
	}
	reply, err := m.Take(x, y)
	if reply.Probabilities != nil {
		o.Tally.Add(int(reply.Predictions[0].Value), reply.Probabilities, int(y[0]))
		return err
	}
	for k, p := range reply.Predictions {
		o.Errors[k].Add(p, y[k])
	}
	return err
}

func (o *online) Measure(m *model.Model, _ int, res *result.Result) {
	o.Tally.Fill(res, m.Classes())
	measure.Fill(res, o.Errors, true)
}

// Calibrate has nothing to do: the model judges its confidence by each row that it takes.
func (o *online) Calibrate(*model.Model) {}

func (o *online) Check(m *model.Model) error {
	if len(o.Errors) != len(m.Outputs) || !o.Tally.Fits(len(m.Classes())) {
		return errors.New("its errors do not fit its outputs")
	}
	return o.rows.Check(m)
}

func (o *online) Clone() Source { return &online{o.rows, slices.Clone(o.Errors), o.Tally.Clone()} }
