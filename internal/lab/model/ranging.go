package model

import (
	"encoding/json"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/kinds"
	"fieldlab/sim/learner"
)

// ranging learns the scalings that a Design left open. It keeps the latest rows, and whenever
// their number has doubled it scales by them, and lets new learners learn them again.
type ranging struct {
	// Open lists the features that it scales, by their places in a row.
	Open []int       `json:"open"`
	Rows [][]float64 `json:"rows"`
	// Moves counts the rows whose inputs differed from those before, and Due is the count at which to scale next.
	Moves int `json:"moves"`
	Due   int `json:"due"`
	// Untrained has each output's learner as it began. Only a file needs them.
	Untrained  []json.RawMessage `json:"untrained"`
	newLearner func(output int) (learner.Learner, error)
}

const (
	// mostRanged is the number of rows after which the scalings stay.
	mostRanged = 1024
	// outgrown is how many times wider an input must then become to be scaled again. That is a
	// stream which began at rest, and whose learners have little to lose.
	outgrown = 20
)

func newRanging(d Design) *ranging {
	r := &ranging{Due: 1, newLearner: d.NewLearner}
	for i, s := range d.Scalings {
		if s.Scale == 0 {
			r.Open = append(r.Open, i)
		}
	}
	if r.Open == nil {
		return nil
	}
	return r
}

// keep notes a row, and reports whether it is time to scale.
func (r *ranging) keep(m *Model, row []float64) bool {
	if r == nil {
		return false
	}
	inputs, last := m.Predictors[0].Inputs, len(r.Rows)-1
	moved := last < 0 || !slices.Equal(r.Rows[last][:len(inputs)], row[:len(inputs)])
	if r.Rows = append(r.Rows[max(0, len(r.Rows)+1-mostRanged):], row); !moved {
		return false
	}
	switch r.Moves++; {
	case r.Moves == r.Due && r.Due <= mostRanged:
		r.Due *= 2
		return true
	case r.Due > mostRanged && r.Moves%(mostRanged/8) == 0 && m.Kind.Screened() && slices.ContainsFunc(r.Open, func(i int) bool {
		return i < len(inputs) && Scale("", r.bulk(i, vector.InputFence), m.Kind.Sees).Scale > outgrown*inputs[i].Scale && r.bulk(i, 0.01).width() > 0
	}):
		r.Moves, r.Due = mostRanged/8, mostRanged/4
		return true
	}
	return false
}

func (r *ranging) bulk(feature int, fence float64) (bulk Range) {
	values := make([]float64, len(r.Rows))
	for i, row := range r.Rows {
		values[i] = row[feature]
	}
	bulk.Low, bulk.High = vector.Bulk(values, fence)
	return bulk
}

// rescale scales by the kept rows, and starts the learners again on those that are not wild among them.
func (m *Model) rescale() error {
	r, inputs := m.intake.Ranging, slices.Clone(m.Predictors[0].Inputs)
	for _, i := range r.Open {
		m.intake.Screen.Rows = len(r.Rows)
		if i < len(inputs) {
			inputs[i] = Scale(inputs[i].Name, r.bulk(i, vector.InputFence), m.Kind.Sees)
		} else {
			p := m.Predictors[i-len(inputs)]
			p.Output = Scale(p.Output.Name, r.bulk(i, vector.OutputFence), kinds.AboutZero)
		}
		if m.Kind.Screened() {
			m.intake.Screen.Ranges[i] = r.bulk(i, vector.OutputFence)
		}
	}
	for k, p := range m.Predictors {
		l, err := r.newLearner(k)
		if err != nil {
			return err
		}
		if p.Learner, p.Inputs, p.Widening = l, inputs, 1; p.support != nil {
			p.support = &support{}
		}
		if err := p.tellUnits(m.Inputs); err != nil {
			return err
		}
	}
	if m.intake.Needed, m.intake.Trials = nil, nil; m.Classes() != nil {
		m.Temperature = 1
	}
	for _, row := range r.Rows {
		if !m.intake.Screen.within(row, 1) {
			continue
		}
		before, err := m.Predict(row[:len(inputs)])
		if err == nil {
			err = m.train(row, before)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *ranging) clone() *ranging {
	if r == nil {
		return nil
	}
	c := *r
	c.Rows = slices.Clone(r.Rows)
	return &c
}

// saved is the ranging with its untrained learners.
func (r *ranging) saved(outputs int) (*ranging, error) {
	if r == nil || r.Untrained != nil {
		return r, nil
	}
	c := *r
	for k := range outputs {
		l, err := r.newLearner(k)
		if err != nil {
			return nil, err
		}
		state, err := l.MarshalJSON()
		if err != nil {
			return nil, err
		}
		c.Untrained = append(c.Untrained, state)
	}
	return &c, nil
}
