package fixed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
)

// Optimum is the best that one classifier can do on its own (Theorem 3.1), and
// how steepest descent gets there (§4.1). For an interval that is never
// sampled it is the zero Optimum, with no Weights.
type Optimum struct {
	// Weights give the least mean squared error. They are laid out as a Classifier's.
	Weights []float64
	// MSE is that error, with the variance of the noise.
	MSE float64
	// Eigenvalues are those of the features' correlation matrix E(φφ′), the smallest first.
	Eigenvalues []float64
	// MaxStepSize is 2/λmax: steepest descent is stable below it (Eq. 8).
	MaxStepSize float64
	// MinTimeConstant and MaxTimeConstant bound the number of steps in which
	// steepest descent, at the step size of the settings, comes e times closer
	// to the optimum (Eq. 9). They are +Inf where it comes no closer.
	MinTimeConstant, MaxTimeConstant float64
}

// Optima integrates over s.Truth to find the optimum of each of s.Intervals,
// for the features and the matching that s.Local chooses.
func Optima(s Settings) ([]Optimum, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	optima := make([]Optimum, len(s.Intervals))
	for k := range optima {
		nodes, err := s.nodes(k)
		if err != nil {
			return nil, err
		}
		if len(nodes) == 0 {
			continue
		}
		o := &optima[k]
		if !o.solve(nodes) {
			return nil, badSettings("the features of interval %d are too badly scaled to find its optimum", k+1)
		}
		o.MSE += float64(s.Truth.Noise * s.Truth.Noise)
		o.boundDescent(s.Local.StepSize)
	}
	return optima, nil
}

// solve finds w = E(φφ′)⁻¹E(Vφ) and its error. It works on the matrix whose rows
// are √weight·φ′, as forming E(φφ′), its square, would lose half the digits.
func (o *Optimum) solve(nodes []node) bool {
	size := len(nodes[0].phi)
	design := func() [][]float64 {
		columns := make([][]float64, size)
		for _, n := range nodes {
			for j, feature := range n.phi {
				columns[j] = append(columns[j], math.Sqrt(n.weight)*feature)
			}
		}
		return columns
	}
	targets := make([]float64, len(nodes))
	for i, n := range nodes {
		targets[i] = math.Sqrt(n.weight) * n.target
	}

	columns := design()
	orthogonalise(columns)
	for _, column := range columns {
		o.Eigenvalues = append(o.Eigenvalues, vector.Dot(column, column))
	}
	slices.Sort(o.Eigenvalues)

	// With every column at unit length, no feature is dropped for its units alone.
	columns, lengths := design(), make([]float64, size)
	for j, column := range columns {
		if lengths[j] = vector.Length(column); lengths[j] == 0 {
			lengths[j] = 1
		}
		floats.Scale(1/lengths[j], column)
	}
	const rounding = 1e-14
	o.Weights = make([]float64, size)
	for j, direction := range orthogonalise(columns) {
		if square := vector.Dot(columns[j], columns[j]); square > rounding*rounding {
			vector.AddScaled(o.Weights, vector.Dot(columns[j], targets)/square, direction)
		}
	}
	floats.Div(o.Weights, lengths)

	for _, n := range nodes {
		miss := n.target - vector.Dot(o.Weights, n.phi)
		o.MSE += float64(n.weight * miss * miss) // Eq. 3
	}
	return o.MSE+floats.Sum(o.Eigenvalues) < math.MaxFloat64
}

// boundDescent applies Eq. 8 and Eq. 9. Each step multiplies the weights' error
// along an eigenvector by 1 − αλ. The paper takes that to be positive; with its
// absolute value, Eq. 9 also holds for steps that overshoot.
func (o *Optimum) boundDescent(stepSize float64) {
	o.MaxStepSize = 2 / slices.Max(o.Eigenvalues)
	o.MinTimeConstant = math.Inf(1)
	for _, eigenvalue := range o.Eigenvalues {
		steps := math.Inf(1)
		if factor := math.Abs(1 - float64(stepSize*eigenvalue)); factor < 1 {
			steps = -1 / portable.Log(factor)
		}
		o.MinTimeConstant, o.MaxTimeConstant = min(o.MinTimeConstant, steps), max(o.MaxTimeConstant, steps)
	}
}
