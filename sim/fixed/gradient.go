package fixed

import (
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

var _ learner.Differentiable = (*Learner)(nil)

// Gradient mixes the slopes of the classifiers behind Predict's answer, in the
// shares in which their values are mixed. The steps at their ends are left out,
// and so is any change of the shares. It is always finite.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	votes, err := l.Explain(x)
	if err != nil {
		return nil, err
	}
	gradient := []float64{0}
	for _, vote := range votes {
		k := vote.Field - 1
		l.fitter.AddSlope(gradient, vote.Share, &l.classifiers[k].Model, l.features(k, x[0]), l.settings.Intervals[k].frame())
	}
	return vector.Tame(gradient), nil
}
