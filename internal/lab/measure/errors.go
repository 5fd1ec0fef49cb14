package measure

import (
	"math"

	"fieldlab/sim/learner"
	"fieldlab/sim/result"
)

// Errors sums up how one output was predicted. It is the one place where an error is computed.
type Errors struct {
	Count    float64 `json:"count"`
	Absolute float64 `json:"absolute"`
	Squared  float64 `json:"squared"`
	// Within counts the true values within twice the confidence.
	Within float64 `json:"within"`
	// Mean and Spread are the true values' mean, and the sum of their squared deviations from it.
	Mean   float64 `json:"mean"`
	Spread float64 `json:"spread"`
}

// Add counts one prediction of a true value.
func (e *Errors) Add(p learner.Prediction, y float64) {
	miss, off := math.Abs(p.Value-y), y-e.Mean
	e.Count, e.Absolute, e.Squared = e.Count+1, e.Absolute+miss, min(e.Squared+float64(miss*miss), math.MaxFloat64)
	if miss <= 2*p.Confidence {
		e.Within++
	}
	e.Mean += off / e.Count
	e.Spread += float64(off * (y - e.Mean))
}

// Fill writes the test errors of each output into a result whose Outputs are there, and their
// means. R² and the coverage need true values with their noise, as a table's are.
func Fill(res *result.Result, outputs []Errors, noisy bool) {
	squared := make([]*float64, len(outputs))
	for k, e := range outputs {
		if e.Count == 0 {
			return
		}
		o := &res.Outputs[k]
		squared[k] = new(e.Squared / e.Count)
		o.TestMAE, o.TestRMSE = new(e.Absolute/e.Count), new(math.Sqrt(*squared[k]))
		if noisy {
			o.Coverage = new(e.Within / e.Count)
		}
		if noisy && e.Spread > 0 {
			o.TestR2 = new(max(1-e.Squared/e.Spread, -math.MaxFloat64/2))
		}
	}
	res.TestMAE = Mean(res.Outputs, func(o result.Output) *float64 { return o.TestMAE })
	res.TestRMSE = Mean(res.Outputs, func(o result.Output) *float64 { return o.TestRMSE })
	res.TestR2 = Mean(res.Outputs, func(o result.Output) *float64 { return o.TestR2 })
	res.Coverage = Mean(res.Outputs, func(o result.Output) *float64 { return o.Coverage })
	res.TestMSE = Mean(squared, func(mse *float64) *float64 { return mse })
}

// Mean is the mean of a number over some items, or nil if any lacks it.
func Mean[T any](items []T, of func(T) *float64) *float64 {
	mean := 0.0
	for _, item := range items {
		value := of(item)
		if value == nil {
			return nil
		}
		mean += *value / float64(len(items))
	}
	return &mean
}

// Baseline gives the mean errors of some outputs, or of the same output with several seeds. It is nil if there are none.
func Baseline(outputs []Errors) *result.Plane {
	res := result.Result{Outputs: make([]result.Output, len(outputs))}
	if Fill(&res, outputs, true); len(outputs) == 0 || res.TestMAE == nil {
		return nil
	}
	return &result.Plane{TestMAE: *res.TestMAE, TestRMSE: *res.TestRMSE, TestR2: res.TestR2}
}
