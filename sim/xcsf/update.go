package xcsf

import (
	"fieldlab/sim/internal/local"
	"fieldlab/sim/internal/rest"
)

// tiny is the least accuracy and fitness. It keeps their sums above 0.
const tiny = 1e-100

// update lets each classifier of the match set learn from the sample, and then
// shares out fitness among them. It reports false if an error has run away.
func (l *Learner) update(x []float64, y float64) bool {
	if l.settings.Memory > 0 {
		for _, m := range l.set {
			l.fitter.Fade(&l.classifiers[m.slot].Model, l.samples)
		}
	}
	var accuracy, copies float64
	var stable bool
	if l.papersUpdate() {
		accuracy, copies, stable = l.fitAndRatePlanes(y)
	} else {
		l.fit(x, y)
		accuracy, copies, stable = l.rateAccuracy()
	}
	if stable {
		l.shareFitness(accuracy, copies)
		l.narration.updated()
	}
	return stable
}

// shift takes the place of update while the inputs are at rest. In one place every
// classifier would look accurate, and breeding there would delete those elsewhere.
func (l *Learner) shift(residual float64) {
	for _, m := range l.set {
		l.classifiers[m.slot].Model.Weights[0] += float64(rest.Rate * residual)
	}
	l.narration.rested()
}

// fit updates each member's model and its error.
func (l *Learner) fit(x []float64, y float64) {
	set, classifiers := l.set, l.classifiers
	for i := range set {
		m := &set[i]
		switch model := &classifiers[m.slot].Model; {
		case l.planar:
			l.fitter.UpdatePlane(model, m.u, m.v, y)
		case len(l.gains) > 0:
			l.fitter.UpdateWithGain(model, l.features(m.slot, x), y, l.degree(m), &l.votes[i], l.gains[i*len(l.phi):])
		default:
			l.fitter.Update(model, l.features(m.slot, x), y, l.degree(m))
		}
	}
}

// rateAccuracy gives each member its accuracy, and totals accuracy and copies.
func (l *Learner) rateAccuracy() (accuracy, copies float64, stable bool) {
	s, set, classifiers := &l.settings, l.set, l.classifiers
	runaway := local.Runaway * l.largest
	for i := range set {
		m := &set[i]
		cl := &classifiers[m.slot]
		e := l.fitter.MAE(&cl.Model)
		if !(e <= runaway) {
			return 0, 0, false
		}
		n := float64(cl.Copies)
		m.accuracy = s.accuracy(e) * n
		accuracy += float64(m.accuracy)
		copies += n
	}
	return accuracy, copies, true
}

// accuracy is κ: 1 up to the target error ε₀, and α(ε₀/ε)^ν beyond it.
func (s *Settings) accuracy(e float64) float64 {
	if e <= s.TargetError {
		return 1
	}
	return float64(s.AccuracyScale*power(s.TargetError/e, s.AccuracyPower)) + tiny
}

// shareFitness moves each member's fitness towards its share of the match set's
// accuracy, and its idea of a match set's size towards this one's.
func (l *Learner) shareFitness(accuracy, copies float64) {
	s, set, classifiers, wheel, rates := &l.settings, l.set, l.classifiers, &l.wheel, l.rates
	beta, perAccuracy, gained := s.LearningRate, 1/accuracy, 0.0
	for i := range set {
		m := &set[i]
		cl := &classifiers[m.slot]
		cl.Experience++
		cl.SetSize += float64(rates[min(cl.Experience, len(rates)-1)] * (copies - cl.SetSize))
		step := float64(beta * (float64(m.accuracy*perAccuracy) - cl.Fitness))
		cl.Fitness += step
		if cl.Fitness < tiny {
			cl.Fitness = tiny
		}
		gained += step
		m.copyFitness = cl.Fitness / float64(cl.Copies)
		wheel.set(m.slot, width(s.deletionVote(cl, wheel.ceiling)))
	}
	l.fitness += gained
}

// averagingRates lists max(β, 1/k) by experience k, until it stays at β. A young
// classifier's estimates are thus plain averages.
func averagingRates(beta float64) []float64 {
	rates := []float64{1}
	for k := 1.0; k*beta < 1; k++ {
		rates = append(rates, 1/k)
	}
	return append(rates, beta)
}

// power is xⁿ for n ≥ 1, by squaring.
func power(x float64, n int) float64 {
	result := 1.0
	for ; n > 1; n >>= 1 {
		if n&1 == 1 {
			result *= x
		}
		x *= x
	}
	return result * x
}
