// Package linear is the simplest baseline: one plane for the whole space, the
// exact least-squares fit to every sample so far. Whatever another learner gains
// over it, it gains by bending.
//
// An input that the earlier ones determine, such as a constant or a copy, gets a
// slope of 0.
package linear

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/plane"
	"fieldlab/sim/learner"
)

// Settings configure a Learner. Start from Defaults.
type Settings struct {
	// Memory is the age, in samples, at which a sample has a fiftieth of its
	// weight left. It is at least 10, or the default, 0, for no forgetting.
	Memory int `json:"memory,omitempty"`
	// DistinctSamples is the number of rows in a data set that is shown again
	// and again. With no Memory each row then counts once, however often it
	// comes. The default, 0, is for a stream that never repeats itself.
	DistinctSamples int `json:"distinctSamples"`
}

// Defaults returns the settings that suit a stream of fresh samples.
func Defaults() Settings { return Settings{} }

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	return setting.Rows{
		setting.Memory(&s.Memory),
		{Field: setting.Int(&s.DistinctSamples, 0, math.MaxInt/4), Label: "Number of distinct samples", Derive: func() { s.DistinctSamples = f.Rows }},
	}
}

const maxInputs = 256

// Learner is a plane. It implements learner.Learner, with the plane as its one
// field, and learner.Differentiable. It uses no random numbers.
type Learner struct {
	settings Settings
	fit      *plane.Fit
	// weights are the fit's solution, the intercept first.
	weights []float64
	// samples counts those in the fit.
	samples int
	known   fingerprints
	frozen  bool
}

// New returns a learner that has seen nothing, for 1 to 256 inputs.
func New(inputs int, s Settings) (*Learner, error) {
	if err := cmp.Or(check.Inputs(inputs, maxInputs), check.Settings(s.Rows(setting.Facts{}))); err != nil {
		return nil, err
	}
	return &Learner{settings: s, fit: plane.New(inputs), weights: make([]float64, inputs+1), known: fingerprints{}}, nil
}

func (l *Learner) inputs() int { return len(l.weights) - 1 }

// Learn trains on one sample, and returns what Predict would have answered just
// before. Like every method, it refuses numbers larger than 1e50.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	if err := cmp.Or(check.Moderate(x, y, l.inputs()), l.diverged()); err != nil {
		return 0, err
	}
	if l.frozen {
		return 0, learner.ErrFrozen
	}
	prediction := l.height(x)
	if !l.repeats(x, y) {
		if l.settings.Memory > 0 {
			l.fit.Fade(setting.Fade(l.settings.Memory, 1))
		}
		l.fit.Add(x, y)
		l.fit.Solve(l.weights)
		l.samples++
	}
	return prediction, l.diverged()
}

var errSteep = fmt.Errorf("%w: the plane has become too steep to compute with, because an input varies so little: rescale it", learner.ErrDiverged)

func (l *Learner) diverged() error {
	if !check.Within(1e150, l.weights...) {
		return errSteep
	}
	return nil
}

func (l *Learner) height(x []float64) float64 {
	if y := l.weights[0] + vector.Dot(x, l.weights[1:]); vector.Finite(y) {
		return y
	}
	return 0
}

// Predict answers at x. Its confidence is that of a textbook prediction interval,
// and it covers everything once it has more samples than weights.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Moderate(x, 0, l.inputs()); err != nil {
		return learner.Prediction{}, err
	}
	p := learner.Prediction{Value: l.height(x), Confidence: math.Inf(1)}
	if variance := l.fit.Noise() * (1 + l.fit.Leverage(x)); vector.Finite(variance) {
		p.Confidence, p.Covered = check.Confidence(math.Sqrt(variance), l.samples), true
	}
	return p, nil
}

// Gradient gives the plane's slopes.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	if err := check.Moderate(x, 0, l.inputs()); err != nil {
		return nil, err
	}
	return slices.Clone(l.weights[1:]), nil
}
