package forest

import (
	"math"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

const (
	// Variances below this many times the usual squared error count alike: a few rows may fit by luck.
	luck = 5
	// bellWidth is the mean square of a point's coordinates at which a cell keeps a sixteenth of its weight.
	bellWidth = 8
	// mostRecalled bounds the verdicts that a settled forest keeps.
	mostRecalled = 1 << 16
)

// verdict is the forest's answer at one point.
type verdict struct {
	value float64
	// lean is how the value would change with boldness.
	lean float64
	// disagreement is the variance of the voices' answers, and variance the
	// mean of their own estimates.
	disagreement, variance float64
}

// spread is the standard deviation of the error, but for the record's factor.
func (v verdict) spread() float64 { return math.Sqrt(v.variance + v.disagreement) }

// vote hears every tree at x, and leaves the voices in l.voices with their
// shares of the whole. A cell counts for more the smaller its error is, and the
// nearer x lies to its middle.
func (l *Learner) vote(x []float64) (said verdict) {
	l.voices = l.voices[:0]
	for _, tree := range l.Trees {
		l.voices = l.nursery.Hear(l.voices, tree, x, l.Record.Boldness)
	}
	span, total := l.High-l.Low, 0.0
	usual := max(luck*l.Record.Usual*l.Record.Usual, 1e-30*span*span, 1e-200)
	low, high := l.Low-span/4, l.High+span/4
	for i := range l.voices {
		v := &l.voices[i]
		bell := 1 / (1 + v.Distance/bellWidth)
		v.Share *= bell * bell * bell * bell * (1e-100 + usual/(usual+v.Variance))
		total += v.Share
		if v.Value < low || v.Value > high {
			v.Value, v.Lean, v.Held = min(max(v.Value, low), high), 0, true
		}
	}
	for i := range l.voices {
		v := &l.voices[i]
		v.Share /= total
		said.value += v.Share * v.Value
		said.lean += v.Share * v.Lean
		said.variance += v.Share * v.Variance
	}
	for _, v := range l.voices {
		said.disagreement += v.Share * (v.Value - said.value) * (v.Value - said.value)
	}
	return said
}

// answer is vote's verdict. Once it has learned a table, a forest stands still
// and is asked about the same rows again and again, so it keeps what it said.
func (l *Learner) answer(x []float64) verdict {
	if l.Settled < l.Settings.trees() || l.Settings.DistinctSamples == 0 || l.Samples < l.Settings.DistinctSamples {
		return l.vote(x)
	}
	key := fingerprint(x)
	said, known := l.recalled[key]
	if !known {
		if said = l.vote(x); len(l.recalled) < mostRecalled {
			l.recalled[key] = said
		}
	}
	return said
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
	said := l.answer(l.nursery.Bound(x))
	return learner.Prediction{Value: said.value, Confidence: l.Record.Factor * said.spread(), Covered: true}, nil
}

// Gradient mixes the cells' slopes at x as Predict mixes their answers.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	if err := check.Point(x, l.Inputs); err != nil {
		return nil, err
	}
	x = l.nursery.Bound(x)
	l.vote(x)
	gradient := make([]float64, len(x))
	for _, v := range l.voices {
		if !v.Held {
			l.nursery.AddSlope(gradient, v.Share, v.Tree, v.Cell, x, l.Record.Boldness)
		}
	}
	return gradient, nil
}
