package local

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// Model is one classifier's local model.
type Model struct {
	// Weights (w) has one number to each feature, the intercept first.
	Weights []float64 `json:"weights"`
	// Matrix is the lower triangle that RLS or Kalman keeps, and otherwise empty.
	Matrix []float64 `json:"matrix,omitempty"`
	// Error (ε) is a mean absolute or a mean squared error, as Estimate says.
	// Read it through Fitter.MSE or Fitter.MAE.
	Error float64 `json:"error"`
	// Count (c) sums the matching degrees of the samples seen.
	Count float64 `json:"count"`
	// Remembered is Count less what RLS has forgotten.
	Remembered float64 `json:"remembered"`
	// Latest is the sample of the stream at which it last faded, under a Memory.
	Latest int `json:"latest,omitempty"`
}

// Value is the model's prediction w′φ (Eq. 2).
func (m *Model) Value(phi []float64) float64 { return vector.Dot(m.Weights, phi) }

// Clone returns a copy that shares nothing with m.
func (m *Model) Clone() Model {
	c := *m
	c.Weights, c.Matrix = slices.Clone(m.Weights), slices.Clone(m.Matrix)
	return c
}

// Config is what a Fitter needs to know.
type Config struct {
	// Local must have passed its Rows.
	learner.Local
	// Inputs is the number of inputs, at least 1.
	Inputs int
	// ErrorRate, above 0 and at most 1, is the step of the running error
	// estimates: β in XCSF, and α in §4.4.
	ErrorRate float64
	// AverageFirst starts the running error estimates as plain averages, as
	// XCSF does. Otherwise they climb from 0, as in §4.4.
	AverageFirst bool
	// Memory is how many samples of the stream Fade lets a model remember.
	Memory int
}

// Fitter applies one choice of features, update rule, error estimate and mix.
// It has scratch space, so each learner (and each clone) needs its own.
type Fitter struct {
	config   Config
	method   method
	absolute bool // Estimate is Absolute
	tracked  bool // Estimate is Exact
	size     int
	products []product

	gain, work, axis []float64
	factor           cholesky
}

// method is the update rule and the Kalman form in one. Those from covariance
// on keep a matrix.
type method int

const (
	gradient method = iota
	lms
	nlms
	covariance
	inverse
	squareRoot
)

func methodOf(s learner.Local) method {
	switch {
	case s.Update == learner.Gradient:
		return gradient
	case s.Update == learner.LMS:
		return lms
	case s.Update == learner.NLMS:
		return nlms
	case s.Update == learner.Kalman && s.Form == learner.Inverse:
		return inverse
	case s.Update == learner.Kalman && s.Form == learner.SquareRoot:
		return squareRoot
	}
	return covariance
}

// New returns a Fitter.
func New(c Config) *Fitter {
	f := &Fitter{
		config: c, method: methodOf(c.Local),
		absolute: c.Estimate == learner.Absolute, tracked: c.Estimate == learner.Exact,
	}
	f.size, f.products = terms(c.Features, c.Inputs)
	f.gain, f.work, f.axis = make([]float64, f.size), make([]float64, f.size), make([]float64, f.size)
	if f.method == inverse {
		f.factor = newCholesky(f.size)
	}
	return f
}

// Clone returns a Fitter with the same rules and its own scratch space.
func (f *Fitter) Clone() *Fitter { return New(f.config) }

// Size is the number of features, and so of weights.
func (f *Fitter) Size() int { return f.size }

// MatrixSize is the length of a Model's Matrix.
func (f *Fitter) MatrixSize() int {
	if f.method < covariance {
		return 0
	}
	return triangle(f.size)
}

// NewModel returns a model that has seen nothing, with weights of 0.
func (f *Fitter) NewModel() Model {
	numbers := make([]float64, f.size+f.MatrixSize())
	m := Model{Weights: numbers[:f.size:f.size], Matrix: numbers[f.size:]}
	f.Reset(&m)
	return m
}

// Reset makes m as NewModel does, in place.
func (f *Fitter) Reset(m *Model) {
	clear(m.Weights)
	f.Restart(m)
	m.Error = 0
	if f.method == inverse {
		clear(m.Matrix) // no prior at all (§4.3.3)
	}
}

// Restart makes m forget its samples, but keeps its weights as the prior mean,
// with covariance δI in every form. Its error stands until the next sample.
func (f *Fitter) Restart(m *Model) {
	m.Count, m.Remembered = 0, 0
	switch delta := f.config.Prior; f.method {
	case covariance:
		setDiagonal(m.Matrix, f.size, delta)
	case inverse:
		setDiagonal(m.Matrix, f.size, 1/delta)
	case squareRoot:
		setDiagonal(m.Matrix, f.size, math.Sqrt(delta))
	}
}

// largest bounds the numbers of a model, far below overflow.
const largest = 1e150

// Check says what is wrong with a model read from a file, if anything.
func (f *Fitter) Check(m *Model) error {
	switch {
	case len(m.Weights) != f.size:
		return fmt.Errorf("it has %d weights, and should have %d", len(m.Weights), f.size)
	case len(m.Matrix) != f.MatrixSize():
		return fmt.Errorf("its matrix has %d numbers, and should have %d", len(m.Matrix), f.MatrixSize())
	case !m.InRange() || m.Latest < 0:
		return errors.New("its weights, matrix, error or count are out of range")
	}
	return nil
}

// InRange reports whether all of m's numbers are in range. A learner that has
// diverged resets the models that are not, so that it can still answer and be saved.
func (m *Model) InRange() bool {
	outOfRange := func(v float64) bool { return !(math.Abs(v) <= largest) }
	return !slices.ContainsFunc(m.Weights, outOfRange) && !slices.ContainsFunc(m.Matrix, outOfRange) &&
		m.Error >= 0 && m.Error <= largest && m.Remembered >= 0 && m.Remembered <= m.Count && m.Count <= largest
}

// Runaway is how many times the largest output seen a model's error may reach
// before the model counts as diverged.
const Runaway = 1e9

// Diverged returns learner.ErrDiverged with its likely cause under these rules.
func (f *Fitter) Diverged() error {
	c := f.config
	var cause string
	switch {
	case f.method == nlms:
		cause = fmt.Sprintf("The step size %g is probably too large: NLMS overshoots more each time unless it is below 2", c.StepSize)
	case f.method < covariance:
		cause = fmt.Sprintf("The step size %g is probably too large for these features, so that each step overshoots more than the last: lower it, or use NLMS", c.StepSize)
	case c.Mix == learner.MixAggregate:
		cause = "Overlapping classifiers probably overshoot, as each corrects the whole error of their sum: use LMS with a small step"
	case c.Forgetting < 1:
		cause = fmt.Sprintf("The forgetting factor %g probably leaves too few samples to fix the weights: move it nearer to 1", c.Forgetting)
	default:
		cause = "The features are probably too large or too alike for the arithmetic: scale the inputs, centre the model, or lower the prior"
	}
	return fmt.Errorf("%w: a classifier's weights ran away, until its error passed a billion times the largest output. %s", learner.ErrDiverged, cause)
}

// triangle is where row i of a lower triangle starts.
func triangle(i int) int { return i * (i + 1) >> 1 }

// at is where element (i, j) of a symmetric matrix lies in its lower triangle.
func at(i, j int) int { return triangle(max(i, j)) + min(i, j) }

func setDiagonal(matrix []float64, n int, v float64) {
	clear(matrix)
	for i := range n {
		matrix[triangle(i)+i] = v
	}
}

// addOuter adds scale·vv′ to a symmetric matrix.
func addOuter(matrix []float64, scale float64, v []float64) {
	i := len(v) % 2
	if i == 1 {
		matrix[0] += float64(v[0] * scale * v[0])
		matrix = matrix[1:]
	}
	for ; i+1 < len(v); i += 2 { // two rows at a time
		upper, lower, first, second := matrix[:i+1], matrix[i+1:][:i+2], v[i]*scale, v[i+1]*scale
		for j, vj := range v[:len(upper)] {
			upper[j] += float64(first * vj)
			lower[j] += float64(second * vj)
		}
		lower[i+1] += float64(second * v[i+1])
		matrix = matrix[2*i+3:]
	}
}

// addScaled adds scale·b to a. Unlike vector.AddScaled it runs over the length
// of a, as the rows of a triangle need.
func addScaled(a []float64, scale float64, b []float64) { vector.AddScaled(a, scale, b[:len(a)]) }
