package local

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// Update teaches m one sample, matched to a degree from 0 to 1. Under the
// Gradient rule it only tracks the error: Descend moves the weights.
func (f *Fitter) Update(m *Model, phi []float64, y, degree float64) {
	f.Correct(m, phi, y-m.Value(phi), degree)
}

// Gain is Pφ, as Vote has just left it, if UpdateWithGain can use that. Otherwise it is nil.
func (f *Fitter) Gain() []float64 {
	if f.method != covariance || f.config.Memory > 0 {
		return nil
	}
	return f.gain
}

// UpdateWithGain is Update, given m's vote at the point and a copy of its Gain. It saves half the work.
func (f *Fitter) UpdateWithGain(m *Model, phi []float64, y, degree float64, vote *Vote, gain []float64) {
	if residual := y - vote.Value; degree > 0 {
		copy(f.gain, gain)
		f.track(m, residual, residual*f.stepCovariance(m, phi, residual, degree), degree)
	}
}

// Correct is Update on a given residual. The aggregated scheme (§2.4.2) gives
// every classifier the residual of their sum.
func (f *Fitter) Correct(m *Model, phi []float64, residual, degree float64) {
	if degree <= 0 {
		return
	}
	// The gradient rules are judged by their residual before the step (§4.4):
	// after it, NLMS with a step of 1 would always look perfect.
	after := residual
	switch f.method {
	case lms:
		addScaled(m.Weights, f.step(m, degree)*residual, phi) // Eq. 10
	case nlms:
		addScaled(m.Weights, f.step(m, degree)*residual/vector.Dot(phi, phi), phi) // §4.2.4; φ₀ = 1, so ‖φ‖ ≥ 1
	case covariance:
		timesSymmetric(f.gain, m.Matrix, phi)
		after *= f.stepCovariance(m, phi, residual, degree)
	case inverse:
		after *= f.stepInverse(m, phi, residual, degree)
	case squareRoot:
		after *= f.stepSquareRoot(m, phi, residual, degree)
	}
	f.track(m, residual, after, degree)
}

// step is α, or under MAM (Example 4.3) the larger step that averages.
func (f *Fitter) step(m *Model, degree float64) float64 {
	if f.config.MAM && (m.Count+degree)*f.config.StepSize < 1 {
		return degree / (m.Count + degree)
	}
	return degree * f.config.StepSize
}

// Descend takes one step of steepest descent (Eq. 7), given the moments E[φφ′]
// (Size×Size, row by row) and E[Vφ] over the classifier's field.
func (f *Fitter) Descend(m *Model, correlation, cross []float64) {
	for i := range f.gain {
		f.gain[i] = cross[i] - vector.Dot(m.Weights, correlation[i*f.size:]) // −½∇ = E[Vφ] − E[φφ′]w
	}
	addScaled(m.Weights, f.config.StepSize, f.gain)
}

// track counts a sample and updates the error estimate, given the residuals
// before and after the weights learned from it.
func (f *Fitter) track(m *Model, before, after, degree float64) {
	c := &f.config
	remembered := m.Remembered
	m.Count += degree
	m.Remembered = float64(c.Forgetting*remembered) + degree
	if f.tracked {
		sum := float64(degree * before * after) // Theorem 4.1
		if remembered > 0 {
			sum += float64(c.Forgetting * divisor(remembered) * m.Error)
		}
		m.Error = sum / divisor(m.Remembered)
		return
	}
	rate := degree * c.ErrorRate
	if c.AverageFirst && m.Count*c.ErrorRate < 1 {
		rate = degree / m.Count
	}
	if f.absolute {
		m.Error += float64(rate * (math.Abs(after) - m.Error))
	} else {
		m.Error += float64(rate * (float64(after*after) - m.Error)) // §4.4
	}
}

// divisor is the c − 1 of Eq. 4, kept from falling below 1.
func divisor(count float64) float64 {
	if count < 2 {
		return 1
	}
	return count - 1
}

// absolutePerRoot, √(2/π), is a normal residual's mean absolute value over its
// root mean square.
const absolutePerRoot = 0.7978845608028654

// MSE is m's error as a mean squared error.
func (f *Fitter) MSE(m *Model) float64 {
	if f.absolute {
		root := m.Error / absolutePerRoot
		return root * root
	}
	return m.Error
}

// MAE is m's error as a mean absolute error, which can be compared with ε₀.
func (f *Fitter) MAE(m *Model) float64 {
	if f.absolute {
		return m.Error
	}
	return absolutePerRoot * math.Sqrt(m.Error)
}
