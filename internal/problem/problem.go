// Package problem is what a learner is asked to learn: a function or a table of
// data, the stream of samples from it, and the points that test the result.
// Everything here is in the user's own units.
package problem

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/problem/arm"
	"fieldlab/internal/problem/world"
)

// Axis is a named quantity with its range.
type Axis struct {
	Name      string
	Low, High float64
}

// At maps 0 to Low and 1 to High.
func (a Axis) At(share float64) float64 { return a.Low + float64(share*(a.High-a.Low)) }

// Share reverses At.
func (a Axis) Share(value float64) float64 { return (value - a.Low) / (a.High - a.Low) }

// Target gives one output of a function.
type Target = func(x []float64) float64

// Problem is a target to learn. It does not change once it is set up, so any
// number of runs may share it.
type Problem struct {
	Inputs []Axis
	// The ranges of the Outputs are known for data only.
	Outputs []Axis
	// Classes is nil unless the one output is a class. Its values are then indexes of these.
	Classes []string

	// Noise and Sampling say how a function is sampled.
	Noise    float64
	Sampling Sampling
	targets  []Target
	twist    *twist

	// then is what the targets turn into, if they do, and turned how far they have.
	then     []Target
	turned   float64
	Schedule Schedule

	// validating marks a problem that tuning sees in place of the real one.
	validating bool

	// Data is nil for a function.
	Data *Data
	// World is set where an agent acts. The inputs are then its state, and the output a state's value, which has no truth.
	World *world.World
	// OneUnit tells that all outputs have the same unit, so that their errors may be averaged.
	OneUnit bool
	// TestSeed, if set, chooses a table's test rows, whatever the run's own seed.
	TestSeed *uint64
	// bulk is nil unless a table's outliers have been set aside. It has the inputs, and then the outputs.
	bulk []Axis
	// body is nil unless the function is an arm's.
	body *arm.Arm
}

// Function makes a problem of a function over a box, with an output for each target.
func Function(inputs []Axis, targets ...Target) *Problem {
	outputs := []Axis{{Name: "f"}}
	if len(targets) > 1 {
		outputs = numbered("f", len(targets), 0)
	}
	return &Problem{Inputs: inputs, Outputs: outputs, Sampling: Uniform, targets: targets}
}

// Acting makes a problem of a world.
func Acting(w *world.World) *Problem {
	p := &Problem{Outputs: []Axis{{Name: "value"}}, Sampling: Uniform, World: w}
	for _, v := range w.State {
		p.Inputs = append(p.Inputs, Axis{v.Name, v.Low, v.High})
	}
	// Values lie between that of no rewards and that of typical ones for about an episode.
	const horizon = 100
	p.Outputs[0].Low, p.Outputs[0].High = min(0, horizon*w.Reward), max(0, horizon*w.Reward)
	return p
}

// numbered makes axes such as x1 and x2, each within ±bound.
func numbered(prefix string, count int, bound float64) []Axis {
	axes := make([]Axis, count)
	for i := range axes {
		axes[i] = Axis{Name: prefix + strconv.Itoa(i+1), Low: -bound, High: bound}
	}
	return axes
}

// Largest bounds every input and output, so that pictures, which use float32,
// can show them and learners can square them.
const Largest = 1e30

// Truth is one noise-free output at x. It reports false for data, and where a
// formula is undefined or beyond Largest.
func (p *Problem) Truth(x []float64, output int) (float64, bool) {
	if p.targets == nil {
		return 0, false
	}
	y := p.value(x, output, p.turned)
	return y, math.Abs(y) <= Largest
}

// fill writes every output at x into y, and reports whether all are defined.
func (p *Problem) fill(y, x []float64, turned float64) bool {
	for k := range y {
		if y[k] = p.value(x, k, turned); !(math.Abs(y[k]) <= Largest) {
			return false
		}
	}
	return true
}

// CheckOutputs refuses a function that is too large at any test point, or is
// undefined at half of them.
func (p *Problem) CheckOutputs() error {
	largest := 0.0
	watched := *p
	watched.targets = nil
	for _, target := range p.targets {
		watched.targets = append(watched.targets, func(x []float64) float64 {
			y := target(x)
			if size := math.Abs(y); size > largest && size <= math.MaxFloat64 {
				largest = size
			}
			return y
		})
	}
	defined := len(watched.TestPoints(0).X)
	switch {
	case largest > Largest:
		return fmt.Errorf("its values reach %.2g, and the limit is %g", largest, Largest)
	case defined < side*side/2:
		return errors.New("it is undefined or infinite on most of its domain")
	}
	return nil
}

// Span is the range of a function's output, with its noise.
func (p *Problem) Span(output int) Axis {
	span := p.Outputs[output]
	if values := p.Typical(1000).Y[output]; len(values) > 0 && p.Classes == nil {
		span.Low, span.High = slices.Min(values)-p.Noise, slices.Max(values)+p.Noise
	}
	return span
}

// Height is half of that range, or 1 if the output is constant and has less noise.
func (p *Problem) Height(output int) float64 {
	span := p.Span(output)
	if height := (span.High - span.Low) / 2; height > p.Noise*(1+1e-9) {
		return height
	}
	return max(1, p.Noise)
}

// Names lists the names of some axes.
func Names(axes []Axis) (names []string) {
	for _, axis := range axes {
		names = append(names, axis.Name)
	}
	return names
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
