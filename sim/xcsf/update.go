package xcsf

import "fieldlab/internal/local"

// tiny is the least accuracy and inherited fitness. It keeps sums above 0.
const tiny = 1e-100

// update lets each classifier of the match set learn from the sample, and then
// shares out fitness among them. It reports false if an error has run away.
func (l *Learner) update(x []float64, y float64) bool {
	s, set := &l.settings, l.set
	runaway := local.Runaway * l.largest
	copies, accuracy := 0, 0.0
	for i := range set {
		m := &set[i]
		cl := &l.classifiers[m.slot]
		cl.Experience++
		if l.planar {
			u, v := l.offset(m.slot, x)
			l.fitter.UpdatePlane(&cl.Model, u, v, y)
		} else {
			l.fitter.Update(&cl.Model, l.features(m.slot, x), y, l.degree(m))
		}
	}
	for i := range set {
		m := &set[i]
		cl := &l.classifiers[m.slot]
		e := l.fitter.MAE(&cl.Model)
		if !(e <= runaway) {
			return false
		}
		m.accuracy = s.accuracy(e) * float64(cl.Copies)
		accuracy += m.accuracy
		copies += cl.Copies
	}

	beta, perAccuracy, gained := s.LearningRate, 1/accuracy, 0.0
	for i := range set {
		m := &set[i]
		cl := &l.classifiers[m.slot]
		rate := 1 / float64(cl.Experience) // a plain average at first
		if rate < beta {
			rate = beta
		}
		cl.SetSize += rate * (float64(copies) - cl.SetSize)
		step := beta * (m.accuracy*perAccuracy - cl.Fitness) // towards its share of the set's accuracy
		cl.Fitness += step
		if cl.Fitness < tiny {
			cl.Fitness = tiny
		}
		gained += step
		l.wheel.set(m.slot, width(s.deletionVote(cl, l.wheel.ceiling)))
	}
	l.fitness += gained
	l.story.updated()
	return true
}

// accuracy is κ: 1 up to the target error ε₀, and α(ε₀/ε)^ν beyond it.
func (s *Settings) accuracy(e float64) float64 {
	if e <= s.TargetError {
		return 1
	}
	kappa, ratio := s.AccuracyScale, s.TargetError/e
	for range s.AccuracyPower {
		kappa *= ratio
	}
	return kappa + tiny
}
