package agent

import (
	"encoding/json"
	"errors"
	"fmt"

	"fieldlab/sim/learner"
)

// Learners says how to get an agent's learners, whose inputs are the state's variables.
type Learners struct {
	// New makes one.
	New func(seed uint64) (learner.Regressor, error)
	// Load, if set, reads what a learner's MarshalJSON wrote. Without it an agent cannot
	// be loaded, nor cloned unless its learners are a [learner.Learner].
	Load func(state []byte) (learner.Regressor, error)
	// FromZero scales the inputs to run from 0 to 1, as XCSF wants, and not from −1 to 1.
	FromZero bool
	// NoCopies marks learners whose method Clone does not work, so that a planner does without.
	NoCopies bool
}

// errNoCopy is the answer of learners that can be neither cloned, nor saved and loaded.
var errNoCopy = errors.New("the agent's learners cannot be copied: they need a method MarshalJSON and a function Load")

// inputs writes a state into x as the learners see it.
func (f Learners) inputs(x []float64, variables []Variable, state []float64) []float64 {
	for i, v := range variables {
		if x[i] = v.share(state[i]); !f.FromZero {
			x[i] = float64(2*x[i]) - 1
		}
	}
	return x
}

func (f Learners) clone(all []learner.Regressor) ([]learner.Regressor, error) {
	twins := make([]learner.Regressor, len(all))
	for i, l := range all {
		if whole, clones := l.(learner.Learner); clones {
			twins[i] = whole.Clone()
			continue
		}
		saver, saves := l.(json.Marshaler)
		if !saves || f.Load == nil {
			return nil, errNoCopy
		}
		state, err := saver.MarshalJSON()
		if err != nil {
			return nil, err
		}
		if twins[i], err = f.Load(state); err != nil {
			return nil, err
		}
	}
	return twins, nil
}

// saveAll writes learners whole or, if frozen, with as little as they need to predict.
func saveAll(all []learner.Regressor, frozen bool) (states []json.RawMessage, err error) {
	states = make([]json.RawMessage, len(all))
	for i, l := range all {
		saver, saves := l.(json.Marshaler)
		if !saves {
			return nil, errNoCopy
		}
		marshal := saver.MarshalJSON
		if freezer, freezes := l.(learner.Freezer); freezes && frozen {
			marshal = freezer.MarshalFrozen
		}
		if states[i], err = marshal(); err != nil {
			return nil, err
		}
	}
	return states, nil
}

// loadAll reads so many learners of so many inputs.
func (f Learners) loadAll(states []json.RawMessage, count, inputs int) (all []learner.Regressor, err error) {
	if len(states) != count {
		return nil, fmt.Errorf("it has %d learners, and needs %d", len(states), count)
	}
	if f.Load == nil {
		return nil, errNoCopy
	}
	all = make([]learner.Regressor, count)
	for i, state := range states {
		if all[i], err = f.Load(state); err != nil {
			return nil, err
		}
		if _, err = all[i].Predict(make([]float64, inputs)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// predictValue is a prediction's Value, by the quicker way if the learner has one.
func predictValue(l learner.Regressor, x []float64) (float64, error) {
	if quick, has := l.(interface {
		PredictValue(x []float64) (float64, error)
	}); has {
		return quick.PredictValue(x)
	}
	p, err := l.Predict(x)
	return p.Value, err
}
