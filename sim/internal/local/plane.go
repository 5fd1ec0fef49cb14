package local

import "fieldlab/sim/learner"

// Planar reports whether UpdatePlane applies: two inputs, centred linear
// features, plain matching, and the covariance form without forgetting.
func (f *Fitter) Planar() bool {
	c := &f.config
	return c.Inputs == 2 && c.Features == learner.Linear && c.Centred && !c.Graded &&
		f.method == covariance && c.Forgetting == 1
}

// UpdatePlane is Update for φ = (1, u, v), written out without loops. It gives
// the same bits.
func (f *Fitter) UpdatePlane(m *Model, u, v, y float64) {
	w, p := (*[3]float64)(m.Weights), (*[6]float64)(m.Matrix)
	residual := y - (w[0] + w[1]*u + w[2]*v)
	g0, g1, g2 := p[0]+p[1]*u+p[3]*v, p[1]+p[2]*u+p[4]*v, p[3]+p[4]*u+p[5]*v
	leverage := g0 + u*g1 + v*g2
	if leverage < 0 {
		f.Update(m, []float64{1, u, v}, y, 1)
		return
	}
	scale := 1 / (1 + leverage)
	step := scale * residual
	w[0] += step * g0
	w[1] += step * g1
	w[2] += step * g2
	k0, k1, k2 := g0*scale, g1*scale, g2*scale
	p[0] -= k0 * g0
	p[1] -= k1 * g0
	p[2] -= k1 * g1
	p[3] -= k2 * g0
	p[4] -= k2 * g1
	p[5] -= k2 * g2
	f.track(m, residual, step, 1)
}

// PlaneValue is m.Value for φ = (1, u, v).
func PlaneValue(m *Model, u, v float64) float64 {
	w := (*[3]float64)(m.Weights)
	return w[0] + w[1]*u + w[2]*v
}

// VotePlane sets out to Vote's result for φ = (1, u, v).
func (f *Fitter) VotePlane(out *Vote, m *Model, u, v float64) {
	p := (*[6]float64)(m.Matrix)
	leverage := p[0] + p[1]*u + p[3]*v + u*(p[1]+p[2]*u+p[4]*v) + v*(p[3]+p[4]*u+p[5]*v)
	out.Value, out.MSE, out.Weight, out.Young = PlaneValue(m, u, v), f.MSE(m), 1, f.young(m)
	out.Leverage = bounded(leverage)
}
