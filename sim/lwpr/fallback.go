package lwpr

import (
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/fallback"
)

// enoughTrust is the mean trust from which the plane has no part in an answer.
const enoughTrust = 1.0 / 3

// trust is how far a field counts at x, under Settings.Fallback.
func (l *Learner) trust(f *field, x []float64) float64 {
	return fallback.Trust(f.model().weight()*f.model().leverage(x, &l.work), len(x)+1)
}

// discountVotes lowers the say of each field for which x is far from its samples.
// It returns the new mix, and the fields' mean trust.
func (l *Learner) discountVotes(x []float64, weightSum float64) (m mixture, trust float64) {
	for i := range l.active {
		if a := &l.active[i]; a.votes(l.settings.Cutoff) {
			a.trust = l.trust(a.field, x)
			m.local += float64(l.say(a) * a.output)
			m.weightSum += l.say(a)
		}
	}
	m.local /= m.weightSum
	return m, m.weightSum / weightSum
}

// say is a field's weight in the mix.
func (l *Learner) say(a *activation) float64 {
	if l.plane == nil {
		return a.weight
	}
	return float64(a.weight * a.trust)
}

// trustAlone is trust for the nearest field, where none votes. One that is too
// young to have slopes gets its activation as its share of the answer.
func (l *Learner) trustAlone(f *field, x []float64) float64 {
	if f.Trusted && vector.Finite(f.model().output(x, &l.work)) {
		return l.trust(f, x)
	}
	if q := l.distance(f, x, l.reach); q < l.reach {
		return enoughTrust * l.settings.Kernel.weight(q)
	}
	return 0
}
