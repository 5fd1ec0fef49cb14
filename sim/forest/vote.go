package forest

import (
	"math"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

const (
	// Variances below this many times the usual squared error count alike: a few rows may fit by luck.
	varianceFloor = 5
	// kernelWidth is the mean square of a point's coordinates at which a cell keeps a sixteenth of its weight.
	kernelWidth = 8
	// mostCached bounds the estimates that a settled forest keeps.
	mostCached = 1 << 16
)

// estimate is the forest's answer at one point.
type estimate struct {
	value float64
	// difference is how the value would change with the mix.
	difference float64
	// disagreement is the variance of the cells' answers, and variance the
	// mean of their own estimates.
	disagreement, variance float64
}

// spread is the standard deviation of the error, but for the calibration's factor.
func (v estimate) spread() float64 { return math.Sqrt(v.variance + v.disagreement) }

// vote asks every tree at x, and leaves the answers in l.answers with their
// shares of the whole. A cell counts for more the smaller its error is, and the
// nearer x lies to its middle.
func (l *Learner) vote(x []float64) (e estimate) {
	l.answers = l.answers[:0]
	for _, tree := range l.Trees {
		l.answers = l.grower.Answers(l.answers, tree, x, l.Calibration.Mix)
	}
	span, total := l.High-l.Low, 0.0
	usual := max(varianceFloor*l.Calibration.Usual*l.Calibration.Usual, 1e-30*span*span, 1e-200)
	low, high := l.Low-float64(span/4), l.High+float64(span/4)
	for i := range l.answers {
		v := &l.answers[i]
		kernel := 1 / (1 + float64(v.Distance/kernelWidth))
		v.Share *= kernel * kernel * kernel * kernel * (1e-100 + usual/(usual+v.Variance))
		total += float64(v.Share)
		if v.Value < low || v.Value > high {
			v.Value, v.Difference, v.Clipped = min(max(v.Value, low), high), 0, true
		}
	}
	for i := range l.answers {
		v := &l.answers[i]
		v.Share /= total
		e.value += float64(v.Share * v.Value)
		e.difference += float64(v.Share * v.Difference)
		e.variance += float64(v.Share * v.Variance)
	}
	for _, v := range l.answers {
		e.disagreement += float64(v.Share * (v.Value - e.value) * (v.Value - e.value))
	}
	return e
}

// answer is vote's estimate. Once it has learned a table, a forest stands still
// and is asked about the same rows again and again, so it keeps its answers.
func (l *Learner) answer(x []float64) estimate {
	if l.Settled < l.Settings.trees() || !l.tableSeen() {
		return l.vote(x)
	}
	key := cells.Hash(x)
	e, known := l.cache[key]
	if !known {
		if e = l.vote(x); len(l.cache) < mostCached {
			l.cache[key] = e
		}
	}
	return e
}

// Predict answers with a weighted mean of the cells at x in all the trees. It
// never goes further beyond the outputs so far than a quarter of their range.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Point(x, l.Inputs); err != nil {
		return learner.Prediction{}, err
	}
	if l.Samples == 0 {
		return learner.Prediction{Confidence: math.Inf(1)}, nil
	}
	e := l.answer(l.bound(x))
	confidence := max(l.Calibration.Factor*e.spread(), cells.LeastConfidence(max(-l.Low, l.High), l.Samples))
	return learner.Prediction{Value: e.value, Confidence: confidence, Covered: true}, nil
}

// Gradient mixes the cells' slopes at x as Predict mixes their answers.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	if err := check.Point(x, l.Inputs); err != nil {
		return nil, err
	}
	x = l.bound(x)
	l.vote(x)
	gradient := make([]float64, len(x))
	for _, v := range l.answers {
		if !v.Clipped {
			l.grower.AddSlope(gradient, v, x, l.Calibration.Mix)
		}
	}
	return gradient, nil
}
