package xcsf

import (
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/local"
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
	l.match(x, l.samples >= l.settings.EndAt)
	gradient := make([]float64, l.inputs)
	for i, vote := range l.shares(x) {
		slot := l.set[i].slot
		l.fitter.AddSlope(gradient, vote.Share, &l.classifiers[slot].Model, l.features(slot, x), l.shape(slot)[l.inputs:])
	}
	return vector.Tame(gradient), nil
}

// shares gives votes whose shares are those of poll. Mixed by fitness they need
// no values or errors, which are the dearer part.
func (l *Learner) shares(x []float64) []local.Vote {
	if l.settings.Local.Mix != learner.MixFitness {
		l.poll(x)
		return l.votes
	}
	l.votes = l.votes[:0]
	for i := range l.set {
		m := &l.set[i]
		l.votes = append(l.votes, local.Vote{Weight: l.classifiers[m.slot].Fitness * l.degree(m)})
	}
	l.fitter.Mix(l.votes)
	return l.votes
}
