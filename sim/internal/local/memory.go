package local

import (
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
)

// leastKept bounds one fading, so that what it inflates can be brought back
// with half the digits left.
const leastKept = 1e-8

// Fade discounts m's samples for the time since its last one, as Config.Memory
// says, and leaves its weights alone. Call it before each update, with the
// number of the sample in the stream.
func (f *Fitter) Fade(m *Model, now int) {
	keep := max(setting.Fade(f.config.Memory, now-m.Latest), leastKept)
	m.Latest = now
	if m.Count == 0 {
		return
	}
	m.Remembered *= keep
	switch f.method {
	case inverse:
		vector.Scale(m.Matrix, keep)
		for j := range f.size { // A tends to I/δ rather than to 0
			m.Matrix[at(j, j)] += (1 - keep) / f.config.Prior
		}
	case covariance:
		vector.Scale(m.Matrix, 1/keep)
		f.boundVariances(m, f.config.Prior)
	case squareRoot:
		vector.Scale(m.Matrix, 1/math.Sqrt(keep))
		f.boundVariances(m, f.config.Prior)
	}
}

// boundVariances prevents covariance wind-up: forgetting would inflate P for ever in
// a direction that the samples do not explore. A weight whose variance has passed twice
// the bound gets a pseudo-observation of its present value, which brings that back to the bound.
func (f *Fitter) boundVariances(m *Model, bound float64) {
	p, axis := m.Matrix, f.axis
	for j := range axis {
		variance := p[at(j, j)]
		if f.method == squareRoot {
			variance = vector.Dot(p[triangle(j):][:j+1], p[triangle(j):])
		}
		if variance <= 2*bound {
			continue
		}
		clear(axis)
		axis[j] = 1
		if f.method == squareRoot {
			f.stepSquareRoot(m, axis, 0, 1/bound-1/variance)
		} else {
			timesSymmetric(f.gain, p, axis)
			addOuter(p, -(1-bound/variance)/variance, f.gain)
		}
	}
}
