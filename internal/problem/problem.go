// Package problem is what a learner is asked to learn: a function or a table of
// data, the stream of samples from it, and the points that test the result.
// Everything here is in the user's own units.
package problem

import (
	"errors"
	"fmt"
	"math"
)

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

// Largest bounds every input and output, so that pictures, which use float32,
// can show them and learners can square them.
const Largest = 1e30

// Truth is the noise-free target at x. It reports false for data, and where a
// formula is undefined or beyond Largest.
func (p *Problem) Truth(x []float64) (float64, bool) {
	if p.eval == nil {
		return 0, false
	}
	y := p.eval(x)
	return y, math.Abs(y) <= Largest
}

// CheckOutputs refuses a function that is too large at any test point, or is
// undefined at half of them.
func (p *Problem) CheckOutputs() error {
	largest := 0.0
	watched := *p
	watched.eval = func(x []float64) float64 {
		y := p.eval(x)
		if size := math.Abs(y); size > largest && size <= math.MaxFloat64 {
			largest = size
		}
		return y
	}
	defined := len(watched.TestPoints(0).Y)
	switch {
	case largest > Largest:
		return fmt.Errorf("its values reach %.2g, and the limit is %g", largest, Largest)
	case defined < side*side/2:
		return errors.New("it is undefined or infinite on most of its domain")
	}
	return nil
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
