package local

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// Each step below returns the share of the residual that is left after it.

// stepCovariance is RLS and the covariance form. The matrix is P = A⁻¹, and f.gain holds Pφ.
func (f *Fitter) stepCovariance(m *Model, phi []float64, residual, degree float64) float64 {
	gain := f.gain
	leverage := vector.Dot(phi, gain)
	if leverage < 0 { // rounding has made P indefinite (§4.3.7)
		setDiagonal(m.Matrix, f.size, f.config.Prior)
		leverage = timesSymmetric(gain, m.Matrix, phi)
	}
	lambda := f.config.Forgetting
	scale := 1 / (lambda + float64(degree*leverage))  // Eq. 12: ζ = degree·scale·Pφ
	addScaled(m.Weights, degree*scale*residual, gain) // Eq. 13
	addOuter(m.Matrix, -degree*scale, gain)           // Eq. 14
	if lambda < 1 {
		for i := range m.Matrix {
			m.Matrix[i] /= lambda
		}
		f.boundVariances(m, 10*f.config.Prior) // with room for the high terms of a small field
	}
	return lambda * scale
}

// timesSymmetric sets out to Pφ, and returns φ′Pφ.
func timesSymmetric(out, p, phi []float64) float64 {
	out = out[:len(phi)]
	i := len(phi) % 2
	if i == 1 {
		out[0], p = p[0]*phi[0], p[1:]
	}
	for ; i+1 < len(phi); i += 2 { // two rows at a time, with every sum in the plain order
		upper, lower, u, v := p[:i+1], p[i+1:][:i+2], phi[i], phi[i+1]
		var first, second float64
		for j, earlier := range phi[:i] {
			a, b := upper[j], lower[j]
			first += float64(a * earlier)
			second += float64(b * earlier)
			out[j] = out[j] + float64(a*u) + float64(b*v)
		}
		out[i], out[i+1] = first+float64(upper[i]*u)+float64(lower[i]*v), second+float64(lower[i]*u)+float64(lower[i+1]*v)
		p = p[2*i+3:]
	}
	return vector.Dot(phi, out)
}

// stepInverse is the inverse covariance form. The matrix is A. Theorem 4.1's
// step stands in for Eq. 16, so there is no vector Aw to keep in line with w.
func (f *Fitter) stepInverse(m *Model, phi []float64, residual, degree float64) float64 {
	addOuter(m.Matrix, degree, phi) // Eq. 15
	leverage := f.factor.solve(f.gain, m.Matrix, phi)
	addScaled(m.Weights, degree*residual, f.gain)
	return max(0, 1-float64(degree*leverage))
}

// stepSquareRoot is the square-root form (§4.3.7). The matrix is a lower
// triangular S with SS′ = P, which no rounding can make indefinite. Rotations
// of the columns turn the left array into the right one:
//
//	⎡1  φ′S⎤     ⎡root       0    ⎤
//	⎣0    S⎦     ⎣root·ζ  the new S⎦
func (f *Fitter) stepSquareRoot(m *Model, phi []float64, residual, degree float64) float64 {
	s, gain, top := m.Matrix, f.gain, f.work
	timesRoot(top, s, phi)
	clear(gain)
	weight := math.Sqrt(degree)
	root, squared := 1.0, 1.0
	for j := f.size - 1; j >= 0; j-- {
		t := weight * top[j]
		squared += float64(t * t)
		next := math.Sqrt(squared)
		cos, sin := root/next, t/next
		for i, k := j, at(j, j); i < f.size; i, k = i+1, k+i+1 {
			gain[i], s[k] = float64(cos*gain[i])+float64(sin*s[k]), float64(cos*s[k])-float64(sin*gain[i])
		}
		root = next
	}
	addScaled(m.Weights, weight*residual/root, gain)
	return 1 / squared
}

// timesRoot sets out to S′φ.
func timesRoot(out, s, phi []float64) {
	clear(out)
	for i, v := range phi {
		addScaled(out[:i+1], v, s[triangle(i):])
	}
}

// Leverage is φ′A⁻¹φ. Times ε it is φ′Σφ, the variance of m's prediction that comes from
// the covariance of its weights (§5.2). It is 0 under a rule that keeps no matrix.
func (f *Fitter) Leverage(m *Model, phi []float64) (leverage float64) {
	switch f.method {
	case covariance:
		leverage = timesSymmetric(f.gain, m.Matrix, phi)
	case inverse:
		leverage = f.factor.solve(f.gain, m.Matrix, phi)
	case squareRoot:
		timesRoot(f.gain, m.Matrix, phi)
		leverage = vector.Dot(f.gain, f.gain)
	}
	return bounded(leverage)
}

// bounded guards a leverage against rounding below 0, and against overflow.
func bounded(leverage float64) float64 {
	if leverage > largest {
		return largest
	}
	if leverage > 0 {
		return leverage
	}
	return 0
}

// InflateCovariance adds δI to A⁻¹ and keeps the weights, so that a converged
// model adapts again. The tracked error restarts from its present value.
// It does nothing to the fit of a rule that keeps no matrix.
func (f *Fitter) InflateCovariance(m *Model) {
	m.Remembered = min(m.Remembered, 2) // a divisor of 1 in Eq. 4
	a, v, delta := m.Matrix, f.gain, f.config.Prior
	for j := range f.size { // one axis at a time
		switch f.method {
		case covariance:
			a[at(j, j)] += delta
		case inverse: // by the Sherman–Morrison formula, which holds for a singular A too
			for i := range v {
				v[i] = a[at(i, j)]
			}
			addOuter(a, -1/(1/delta+math.Abs(v[j])), v)
		case squareRoot:
			clear(v)
			v[j] = math.Sqrt(delta)
			rotateInto(a, v)
		}
	}
}

// rotateInto turns S into the root of SS′ + vv′, and uses v up.
func rotateInto(s, v []float64) {
	for j := range v {
		diagonal := s[at(j, j)]
		length := math.Sqrt(float64(diagonal*diagonal) + float64(v[j]*v[j]))
		if length == 0 {
			continue
		}
		cos, sin := diagonal/length, v[j]/length
		for i := j; i < len(v); i++ {
			k := at(i, j)
			s[k], v[i] = float64(cos*s[k])+float64(sin*v[i]), float64(cos*v[i])-float64(sin*s[k])
		}
	}
}
