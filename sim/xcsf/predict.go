package xcsf

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/fallback"
	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

// Predict answers at x. A point is covered if some classifier contains it or,
// under closest matching, would at twice its size. An input beyond ±1e12 is taken
// to be at that bound.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	x, err := l.query(x)
	if err != nil {
		return learner.Prediction{}, err
	}
	found := l.match(x)
	p := learner.Prediction{Value: l.collectVotes(x, true), Confidence: math.Inf(1)}
	if found == containing || found == closestNear {
		confidence := l.blend.Confidence(l.mixed, l.fitter.Confidence(l.votes, l.mixed))
		p.Covered, p.Confidence = true, check.Confidence(confidence, l.samples)
	}
	return p, nil
}

// PredictValue is Predict's Value alone, which takes about a third of the time.
func (l *Learner) PredictValue(x []float64) (float64, error) {
	x, err := l.query(x)
	if err != nil {
		return 0, err
	}
	l.match(x)
	return l.mix(x), nil
}

// Explain lists the classifiers behind Predict's answer at x.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if _, err := l.Predict(x); err != nil {
		return nil, err
	}
	votes := make([]learner.Vote, len(l.votes))
	for i, v := range l.votes {
		votes[i] = learner.Vote{Field: l.classifiers[l.set[i].slot].ID, Value: l.blend.Mix(v.Value), Share: v.Share}
	}
	return votes, nil
}

// PredictField is one classifier's own answer at x, whether or not it matches.
// It reports false if there is no such classifier or x is bad.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	x, err := l.query(x)
	if err != nil {
		return 0, false
	}
	for _, slot := range l.usedSlots() {
		if cl := &l.classifiers[slot]; cl.ID == id {
			return finite(cl.Model.Value(l.features(slot, x))), true
		}
	}
	return 0, false
}

// query checks a point, and returns it within the bounds of the arithmetic.
func (l *Learner) query(x []float64) ([]float64, error) {
	if err := check.Point(x, l.inputs); err != nil {
		return nil, err
	}
	for i, v := range x {
		if math.Abs(v) > largestInput {
			v = math.Copysign(largestInput, v)
		}
		l.point[i] = v
	}
	return l.point, nil
}

// features is φ(x) for one classifier.
func (l *Learner) features(slot int32, x []float64) []float64 {
	shape := l.shape(slot)
	l.fitter.Features(l.phi, x, shape[:l.inputs], shape[l.inputs:])
	return l.phi
}

// collectVotes takes the match set's votes, and mixes them. Each vote's Leverage is
// the costliest part, and is found only if asked for or if the mix needs it.
func (l *Learner) collectVotes(x []float64, leverage bool) float64 {
	l.votes = slices.Grow(l.votes[:0], len(l.set))[:len(l.set)]
	byFitness := l.settings.Local.Mix == learner.MixFitness
	for i := range l.set {
		m, vote := &l.set[i], &l.votes[i]
		cl := &l.classifiers[m.slot]
		switch {
		case l.planar:
			l.fitter.VotePlane(vote, &cl.Model, m.u, m.v)
		case leverage || l.plane != nil || l.settings.Local.Mix == learner.MixLikelihood:
			*vote = l.fitter.Vote(&cl.Model, l.features(m.slot, x), l.degree(m))
			l.gains = append(l.gains, l.fitter.Gain()...)
		default:
			l.fitter.VoteValue(vote, &cl.Model, l.features(m.slot, x), l.degree(m))
		}
		if byFitness {
			vote.Weight *= cl.Fitness
		}
	}
	if l.mixed = finite(l.fitter.Mix(l.votes)); l.plane != nil && len(l.votes) > 0 {
		l.fallBack(x)
	}
	return finite(l.blend.Mix(l.mixed))
}

// fallBack lowers the share of each classifier for which x is far from its
// samples, mixes the votes again, and finds the plane's part.
func (l *Learner) fallBack(x []float64) {
	size, ending, sum, trust := l.fitter.Size(), l.inEndPhase(), 0.0, 0.0
	for i := range l.votes {
		m, vote := &l.set[i], &l.votes[i]
		distance := float64(l.inputs+2) * m.distance // as if its samples filled its shape
		// The end phase inflates the covariance, which then needs new samples before it tells where they lie.
		if samples := l.classifiers[m.slot].Model.Remembered; !ending || samples >= float64(2*size+2) {
			distance = max(distance, (samples+1)*vote.Leverage)
		}
		vote.Share *= fallback.Trust(distance, max(size, l.inputs+1))
		sum += float64(vote.Share * vote.Value)
		trust += float64(vote.Share)
	}
	for i := range l.votes {
		l.votes[i].Share /= trust
	}
	// Gaps between small rules are usual, and their neighbours answer there better than the plane.
	const enoughTrust = 3e-4
	l.mixed, l.blend = finite(sum/trust), l.plane.Blend(x, trust/enoughTrust)
}

// mix gives the same value as collectVotes. Mixed by fitness it is ΣF·p / ΣF, and needs
// no votes, which are the costlier part.
func (l *Learner) mix(x []float64) float64 {
	set, classifiers := l.set, l.classifiers
	sum, total := 0.0, 0.0
	switch {
	case l.settings.Local.Mix != learner.MixFitness || l.plane != nil || len(set) == 0:
		return l.collectVotes(x, false)
	case l.planar:
		for i := range set {
			m := &set[i]
			cl := &classifiers[m.slot]
			sum += float64(cl.Fitness * local.PlaneValue(&cl.Model, m.u, m.v))
			total += cl.Fitness
		}
	default:
		for i := range set {
			m := &set[i]
			cl := &classifiers[m.slot]
			weight := float64(cl.Fitness * l.degree(m))
			sum += float64(weight * cl.Model.Value(l.features(m.slot, x)))
			total += weight
		}
	}
	return finite(sum / total)
}

// finite keeps the promise of a finite answer even for a model file whose
// numbers are each in range, but overflow together.
func finite(v float64) float64 {
	if vector.Finite(v) {
		return v
	}
	return 0
}
