package lwpr

import (
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/fallback"
	"fieldlab/sim/learner"
)

// Predict answers at x with the activation-weighted mean of the trusted fields.
// Where none is active enough, the nearest field answers alone.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Point(x, l.shape.inputs); err != nil {
		return learner.Prediction{}, err
	}
	l.activate(x)
	m := l.predict(x)
	if !m.covered() {
		return learner.Prediction{Value: m.value(), Confidence: math.Inf(1)}, nil
	}
	return learner.Prediction{Value: m.value(), Confidence: l.confidence(x, m), Covered: true}, nil
}

// PredictValue is Predict's Value alone, which saves finding the fields' variances.
func (l *Learner) PredictValue(x []float64) (float64, error) {
	if err := check.Point(x, l.shape.inputs); err != nil {
		return 0, err
	}
	l.activate(x)
	return l.predict(x).value(), nil
}

// mixture is how an answer comes about.
type mixture struct {
	local     float64 // the fields' answer, ŷ = Σwo/Σw
	weightSum float64 // Σw, or 0 if the nearest field answers alone
	blend     fallback.Blend
}

func (m mixture) value() float64 { return m.blend.Mix(m.local) }

func (m mixture) covered() bool { return m.weightSum > 0 }

// predict mixes the active fields' answers.
func (l *Learner) predict(x []float64) (m mixture) {
	if l.planar {
		m.local, m.weightSum = l.votePlanar(x[0], x[1])
	} else {
		m.local, m.weightSum = l.vote(x)
	}
	m.local /= m.weightSum
	trust := 1.0
	if l.plane != nil {
		m, trust = l.discountVotes(x, m.weightSum)
	}
	if !vector.Finite(m.local) {
		f := l.nearest(x)
		if f == nil {
			return mixture{}
		}
		if m = (mixture{local: l.answer(f, x)}); l.plane != nil {
			trust = l.trustAlone(f, x)
		}
	}
	if l.plane != nil {
		m.blend = l.plane.Blend(x, trust/enoughTrust)
	}
	return m
}

// vote asks each field that takes part for its output o, and returns Σwo and Σw.
func (l *Learner) vote(x []float64) (outputSum, weightSum float64) {
	for i := range l.active {
		if a := &l.active[i]; a.votes(l.settings.Cutoff) {
			a.output = a.field.model().output(x, &l.work)
			outputSum += float64(a.weight * a.output)
			weightSum += a.weight
		}
	}
	return outputSum, weightSum
}

// confidence combines each field's own variance V = noise·(1 + w·leverage) with
// how far the fields disagree: √(Σw(V + (o−ŷ)²)) / Σw.
func (l *Learner) confidence(x []float64, m mixture) float64 {
	sum, weightSum, samples := 0.0, 0.0, 0
	for i := range l.active {
		if a := &l.active[i]; a.votes(l.settings.Cutoff) {
			model, deviation := a.field.model(), a.output-m.local
			variance := float64(model.noise() * (1 + float64(a.weight*model.leverage(x, &l.work))))
			sum += float64(l.say(a) * (variance + float64(deviation*deviation)))
			weightSum, samples = weightSum+a.weight, max(samples, a.field.Experience)
		}
	}
	// A young field can have used more degrees of freedom than it has, and then V < 0.
	confidence := math.Sqrt(math.Abs(sum*(weightSum/m.weightSum))) / weightSum
	return check.Confidence(finiteOr(m.blend.Confidence(m.local, confidence), math.MaxFloat64), samples)
}

// nearest is the field with the least distance q from x, or nil if there are none.
func (l *Learner) nearest(x []float64) *field {
	if len(l.fields) == 0 {
		return nil
	}
	best, least := l.fields[0], math.Inf(1)
	for i := range l.active {
		if a := &l.active[i]; a.distance < least {
			best, least = a.field, a.distance
		}
	}
	if len(l.active) > 0 {
		return best // every other field is out of reach
	}
	if l.planar {
		return l.nearestPlanar(x[0], x[1])
	}
	for _, f := range l.fields {
		if q := l.distance(f, x, least); q < least {
			best, least = f, q
		}
	}
	return best
}

// answer is one field's own prediction, which is always finite. Until the
// field is trusted its slopes are wild, and it answers with its level.
func (l *Learner) answer(f *field, x []float64) float64 {
	if !f.Trusted {
		return f.model().level()
	}
	return finiteOr(f.model().output(x, &l.work), f.model().level())
}

// Explain lists the fields behind Predict's answer at x.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Point(x, l.shape.inputs); err != nil {
		return nil, err
	}
	l.activate(x)
	m := l.predict(x)
	var votes []learner.Vote
	if !m.covered() {
		if f := l.nearest(x); f != nil {
			votes = append(votes, learner.Vote{Field: f.ID, Value: m.value(), Share: 1})
		}
		return votes, nil
	}
	for i := range l.active {
		if a := &l.active[i]; a.votes(l.settings.Cutoff) {
			votes = append(votes, learner.Vote{Field: a.field.ID, Value: m.blend.Mix(a.output), Share: l.say(a) / m.weightSum})
		}
	}
	return votes, nil
}

// PredictField is one field's own answer at x, however little x activates it.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	if check.Point(x, l.shape.inputs) != nil {
		return 0, false
	}
	for _, f := range l.fields {
		if f.ID == id {
			return l.answer(f, x), true
		}
	}
	return 0, false
}

func finiteOr(v, fallback float64) float64 {
	if vector.Finite(v) {
		return v
	}
	return fallback
}
