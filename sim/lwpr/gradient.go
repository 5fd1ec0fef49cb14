package lwpr

import (
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

var _ learner.Differentiable = (*Learner)(nil)

// Gradient is the exact derivative of Predict's value ŷ = Σwo/Σw:
//
//	∇ŷ = Σ(w∇o + (o−ŷ)∇w) / Σw, with ∇w = 2w′D(x−c).
//
// Where no field is active enough it is the slope of the nearest. It leaves out
// the small step where an activation crosses the cutoff, and any change of trust
// under Settings.Fallback. It is always finite.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	if err := check.Point(x, l.shape.inputs); err != nil {
		return nil, err
	}
	l.activate(x)
	m := l.predict(x)
	gradient, slopes, offset := make([]float64, len(x)), l.work.gradient, l.work.offset
	if !m.covered() {
		if f := l.nearest(x); f != nil && f.Trusted {
			f.model().slopes(gradient)
		}
	}
	for i := range l.active {
		if a := &l.active[i]; m.covered() && a.votes(l.settings.Cutoff) {
			a.field.model().slopes(slopes)
			vector.AddScaled(gradient, l.say(a)/m.weightSum, slopes)

			fall, _ := l.settings.Kernel.derivatives(a.distance, a.weight)
			subtract(offset, x, a.field.Centre)
			l.shape.addMetricTimes(gradient, 2*fall*(l.say(a)/a.weight)*(a.output-m.local)/m.weightSum, a.field.Factor, offset)
		}
	}
	l.plane.MixGradient(gradient, x, m.blend)
	return vector.Tame(gradient), nil
}
