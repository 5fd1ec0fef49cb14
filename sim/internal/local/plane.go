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
	residual := y - (w[0] + float64(w[1]*u) + float64(w[2]*v))
	g0, g1, g2 := p[0]+float64(p[1]*u)+float64(p[3]*v), p[1]+float64(p[2]*u)+float64(p[4]*v), p[3]+float64(p[4]*u)+float64(p[5]*v)
	leverage := g0 + float64(u*g1) + float64(v*g2)
	if leverage < 0 {
		f.Update(m, []float64{1, u, v}, y, 1)
		return
	}
	scale := 1 / (1 + leverage)
	step := scale * residual
	w[0] += float64(step * g0)
	w[1] += float64(step * g1)
	w[2] += float64(step * g2)
	k0, k1, k2 := g0*scale, g1*scale, g2*scale
	p[0] -= float64(k0 * g0)
	p[1] -= float64(k1 * g0)
	p[2] -= float64(k1 * g1)
	p[3] -= float64(k2 * g0)
	p[4] -= float64(k2 * g1)
	p[5] -= float64(k2 * g2)
	f.track(m, residual, step, 1)
}

// PlaneValue is m.Value for φ = (1, u, v).
func PlaneValue(m *Model, u, v float64) float64 {
	w := (*[3]float64)(m.Weights)
	return w[0] + float64(w[1]*u) + float64(w[2]*v)
}

// VotePlane sets out to Vote's result for φ = (1, u, v).
func (f *Fitter) VotePlane(out *Vote, m *Model, u, v float64) {
	p := (*[6]float64)(m.Matrix)
	leverage := p[0] + float64(p[1]*u) + float64(p[3]*v) + float64(u*(p[1]+float64(p[2]*u)+float64(p[4]*v))) + float64(v*(p[3]+float64(p[4]*u)+float64(p[5]*v)))
	out.Value, out.MSE, out.Weight, out.Young = PlaneValue(m, u, v), f.MSE(m), 1, f.young(m)
	out.Leverage = bounded(leverage)
}
