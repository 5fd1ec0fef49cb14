package xcsf

import (
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

var _ learner.Differentiable = (*Learner)(nil)

// Gradient mixes the slopes of the classifiers behind Predict's answer, in the
// shares in which their values are mixed. The steps at their borders are left
// out, and so is any change of the shares. It is always finite.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	x, err := l.query(x)
	if err != nil {
		return nil, err
	}
	l.match(x)
	gradient := make([]float64, l.inputs)
	l.collectVotes(x, false)
	for i, vote := range l.votes {
		slot := l.set[i].slot
		l.fitter.AddSlope(gradient, vote.Share, &l.classifiers[slot].Model, l.features(slot, x), l.shape(slot)[l.inputs:])
	}
	l.plane.MixGradient(gradient, x, l.blend)
	return vector.Tame(gradient), nil
}
