package fixed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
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
		o.MSE += s.Truth.Noise * s.Truth.Noise
		o.boundDescent(s.Local.StepSize)
	}
	return optima, nil
}

// solve finds w = E(φφ′)⁻¹E(Vφ) and its error. It works on the matrix whose rows
// are √weight·φ′, as forming E(φφ′), its square, would lose half the digits.
func (o *Optimum) solve(nodes []node) bool {
	size := len(nodes[0].phi)
	rows := max(len(nodes), size)
	design, targets := mat.NewDense(rows, size, nil), mat.NewVecDense(rows, nil)
	for i, n := range nodes {
		floats.ScaleTo(design.RawRowView(i), math.Sqrt(n.weight), n.phi)
		targets.SetVec(i, math.Sqrt(n.weight)*n.target)
	}

	var svd mat.SVD
	if !svd.Factorize(design, mat.SVDNone) {
		return false
	}
	for _, singular := range slices.Backward(svd.Values(nil)) {
		o.Eigenvalues = append(o.Eigenvalues, singular*singular)
	}

	// With every column at unit length, no feature is dropped for its units alone.
	lengths := make([]float64, size)
	for j := range lengths {
		lengths[j] = max(mat.Norm(design.ColView(j), 2), math.SmallestNonzeroFloat64)
	}
	for i := range rows {
		floats.Div(design.RawRowView(i), lengths)
	}
	if !svd.Factorize(design, mat.SVDThin) {
		return false
	}
	const rounding = 1e-14
	o.Weights = make([]float64, size)
	svd.SolveVecTo(mat.NewVecDense(size, o.Weights), targets, svd.Rank(rounding))
	floats.Div(o.Weights, lengths)

	for _, n := range nodes {
		miss := n.target - floats.Dot(o.Weights, n.phi)
		o.MSE += n.weight * miss * miss // Eq. 3
	}
	return o.MSE < math.MaxFloat64
}

// boundDescent applies Eq. 8 and Eq. 9. Each step multiplies the weights' error
// along an eigenvector by 1 − αλ. The paper takes that to be positive; with its
// absolute value, Eq. 9 also holds for steps that overshoot.
func (o *Optimum) boundDescent(stepSize float64) {
	o.MaxStepSize = 2 / slices.Max(o.Eigenvalues)
	o.MinTimeConstant = math.Inf(1)
	for _, eigenvalue := range o.Eigenvalues {
		steps := math.Inf(1)
		if factor := math.Abs(1 - stepSize*eigenvalue); factor < 1 {
			steps = -1 / math.Log(factor)
		}
		o.MinTimeConstant, o.MaxTimeConstant = min(o.MinTimeConstant, steps), max(o.MaxTimeConstant, steps)
	}
}
