package learnertest_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"fieldlab/sim/learner"
	"fieldlab/sim/learner/learnertest"
)

// follower moves towards each output, and has one fault or none.
type follower struct {
	Fault string
	Mean  float64
	last  []float64
}

func (f *follower) Predict([]float64) (learner.Prediction, error) {
	if f.Fault == "restless" {
		f.Mean /= 2
	}
	return learner.Prediction{Value: f.Mean}, nil
}

func (f *follower) Learn(x []float64, y float64) (float64, error) {
	before := f.Mean
	f.Mean += (y - f.Mean) / 10
	switch f.Fault {
	case "peeks":
		return f.Mean, nil
	case "scribbles":
		x[0] = 0
	case "keeps":
		if f.last != nil {
			f.Mean += f.last[0]
		}
		f.last = x
	}
	return before, nil
}

func (f *follower) Gradient(x []float64) ([]float64, error) {
	if f.Fault == "steep" {
		return []float64{math.Inf(1), 0}, nil
	}
	return make([]float64, len(x)), nil
}

func (f *follower) MarshalJSON() ([]byte, error) {
	if f.Fault == "forgets" {
		return []byte("{}"), nil
	}
	type plain follower
	return json.Marshal((*plain)(f))
}

func TestEachBrokenPromiseIsFound(t *testing.T) {
	for fault, want := range map[string]string{
		"": "", "restless": "its twin", "peeks": "answer before it learns", "scribbles": "changed the slice",
		"keeps": "sample 3: a learner that was looked at", "steep": "gradient", "forgets": "sample 301: a learner that was looked at",
	} {
		err := learnertest.Check(learnertest.Subject{
			New: func(int) (learner.Regressor, error) { return &follower{Fault: fault}, nil },
			Load: func(state []byte) (learner.Regressor, error) {
				f := &follower{Fault: fault}
				return f, json.Unmarshal(state, f)
			},
		})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", fault, err)
		}
	}
}
