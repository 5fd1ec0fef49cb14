package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

type loader = func(state []byte) (learner.Regressor, error)

// completed makes a whole learner.Learner of a user's: it checks what goes in
// and what comes out, and stands in for the extras that are missing.
type completed struct {
	learner.Population
	own    learner.Regressor
	inputs int
	load   loader
	// broken is why a copy could not be made. It is then every method's error.
	broken error
}

func complete(own learner.Regressor, inputs int, load loader) *completed {
	population, has := own.(learner.Population)
	if !has {
		population = noFields{}
	}
	return &completed{Population: population, own: own, inputs: inputs, load: load}
}

func (c *completed) Learn(x []float64, y float64) (float64, error) {
	if err := errors.Join(c.broken, check.Sample(x, y, c.inputs)); err != nil {
		return 0, err
	}
	return finite(c.own.Learn(x, y))
}

func finite(prediction float64, err error) (float64, error) {
	if err == nil && !vector.Finite(prediction) {
		return 0, fmt.Errorf("%w: its prediction is no longer a finite number", learner.ErrDiverged)
	}
	return prediction, err
}

func (c *completed) Predict(x []float64) (learner.Prediction, error) {
	if err := errors.Join(c.broken, check.Point(x, c.inputs)); err != nil {
		return learner.Prediction{}, err
	}
	p, err := c.own.Predict(x)
	if p.Value, err = finite(p.Value, err); !p.Covered {
		p.Confidence = math.Inf(1)
	}
	return p, err
}

func (c *completed) Gradient(x []float64) ([]float64, error) {
	own, has := c.own.(learner.Differentiable)
	if !has {
		return nil, fmt.Errorf("%w: the learner has no method Gradient", errors.ErrUnsupported)
	}
	if err := errors.Join(c.broken, check.Point(x, c.inputs)); err != nil {
		return nil, err
	}
	return own.Gradient(x)
}

func (c *completed) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	own, has := c.own.(learner.Narrator)
	if !has || c.broken != nil || check.Sample(x, y, c.inputs) != nil {
		predicted, err := c.Learn(x, y)
		return predicted, nil, err
	}
	return own.Narrate(x, y, units)
}

// completedState is a user's state with the number of inputs, which only the checks know.
type completedState struct {
	Inputs int             `json:"inputs"`
	Own    json.RawMessage `json:"own"`
}

func (c *completed) MarshalJSON() ([]byte, error) {
	own, has := c.own.(json.Marshaler)
	if !has || c.load == nil {
		return nil, fmt.Errorf("%w: to be saved or copied, a learner needs a method MarshalJSON, and its Kind a function Load", errors.ErrUnsupported)
	}
	state, err := own.MarshalJSON()
	if err = errors.Join(c.broken, err); err != nil {
		return nil, err
	}
	return json.Marshal(completedState{c.inputs, state})
}

func loadCompleted(state []byte, load loader) (learner.Learner, error) {
	var saved completedState
	if err := json.Unmarshal(state, &saved); err != nil {
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	}
	own, err := load(saved.Own)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	}
	return complete(own, saved.Inputs, load), nil
}

// Clone copies through the saved state.
func (c *completed) Clone() learner.Learner {
	var twin learner.Learner
	state, err := c.MarshalJSON()
	if err == nil {
		twin, err = loadCompleted(state, c.load)
	}
	if err != nil {
		return &completed{Population: noFields{}, own: c.own, inputs: c.inputs, broken: err}
	}
	return twin
}

type noFields struct{}

func (noFields) Summary() learner.Summary                    { return learner.Summary{} }
func (noFields) Fields() iter.Seq[*learner.Field]            { return func(func(*learner.Field) bool) {} }
func (noFields) Explain([]float64) ([]learner.Vote, error)   { return nil, nil }
func (noFields) PredictField(int, []float64) (float64, bool) { return 0, false }
