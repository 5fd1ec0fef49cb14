package local

import (
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// AddSlope adds to gradient a share of m's slope along each input at the point
// for which Features has just written phi, with this frame.
func (f *Fitter) AddSlope(gradient []float64, share float64, m *Model, phi, frame []float64) {
	switch {
	case f.size == 1 || share == 0:
	case f.config.Features == learner.Radial:
		f.addRadialSlope(gradient, share, m.Weights[1:], phi[1:], frame)
	default:
		// The chain rule, backwards: each product hands its weight on to its two factors.
		n, adjoint := len(gradient), f.gain
		copy(adjoint, m.Weights)
		for i := len(f.products) - 1; i >= 0; i-- {
			p, weight := f.products[i], adjoint[1+n+i]
			adjoint[p.earlier] += float64(weight * phi[p.linear])
			adjoint[p.linear] += float64(weight * phi[p.earlier])
		}
		addScaled(gradient, share, adjoint[1:])
	}
}

// addRadialSlope differentiates radial's Gaussians along the field's own
// coordinates u, which radial has left behind, and turns that into the inputs'.
func (f *Fitter) addRadialSlope(gradient []float64, share float64, weights, phi, frame []float64) {
	n, height := len(gradient), vector.Dot(weights, phi)
	for i, u := range f.work[:n] {
		along := -2 * math.Ln2 * (float64(u*height) + float64(weights[1+2*i]*phi[1+2*i]) - float64(weights[2+2*i]*phi[2+2*i]))
		addScaled(gradient, share*along/spacing, frame[i*n:])
	}
}
