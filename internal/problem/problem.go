// Package problem is what a learner is asked to learn: a function or a table of
// data, the stream of samples from it, and the points that test the result.
// Everything here is in the user's own units.
package problem

import "math"

// Axis is a named quantity with its range.
type Axis struct {
	Name      string
	Low, High float64
}

// At maps 0 to Low and 1 to High.
func (a Axis) At(share float64) float64 { return a.Low + share*(a.High-a.Low) }

// Share reverses At.
func (a Axis) Share(value float64) float64 { return (value - a.Low) / (a.High - a.Low) }

// Problem is a target to learn. It does not change once it is set up, so any
// number of runs may share it.
type Problem struct {
	Inputs []Axis
	// Output's range is known for data only.
	Output Axis

	// Noise and Sampling say how a function is sampled.
	Noise    float64
	Sampling Sampling
	eval     func(x []float64) float64
	twist    *twist

	// Data is nil for a function.
	Data *Data
}

// Function makes a problem of a function over a box.
func Function(inputs []Axis, eval func(x []float64) float64) *Problem {
	return &Problem{Inputs: inputs, Output: Axis{Name: "f"}, Sampling: Uniform, eval: eval}
}

// Truth is the noise-free target at x. It reports false for data, and where a
// formula is undefined.
func (p *Problem) Truth(x []float64) (float64, bool) {
	if p.eval == nil {
		return 0, false
	}
	const largest = 1e100 // squares of outputs must stay finite
	y := p.eval(x)
	return y, math.Abs(y) < largest
}

// place turns a point of the unit cube into inputs.
func (p *Problem) place(x, unit []float64) {
	if p.twist != nil {
		p.twist.place(x, unit)
		return
	}
	for i, axis := range p.Inputs {
		x[i] = axis.At(unit[i])
	}
}
