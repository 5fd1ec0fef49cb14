package fixed

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

// Learner is a fixed set of classifiers on one input. Their field IDs are
// 1, 2, 3 and so on, in the order of Settings.Intervals.
type Learner struct {
	settings      Settings
	fitter        *local.Fitter
	classifiers   []classifier // one to each interval
	top           float64      // the highest end of any interval
	largestOutput float64      // the largest |y| so far
	samples       int          // counted only under a Memory
	diverged      bool

	// The classifiers that match the latest point, and the vote of each.
	matched []int
	votes   []local.Vote
	phi     []float64
}

var _ learner.Learner = (*Learner)(nil)

type classifier struct {
	Model      local.Model `json:"model"`
	Experience int         `json:"experience"`
	// Moments are kept for steepest descent alone, and never change.
	Moments *moments `json:"moments,omitempty"`
}

// New returns a learner whose weights and errors are all 0.
func New(s Settings) (*Learner, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	l := newLearner(s)
	for k := range s.Intervals {
		c := classifier{Model: l.fitter.NewModel()}
		if s.Local.Update == learner.Gradient {
			nodes, err := s.nodes(k)
			if err != nil {
				return nil, err
			}
			c.Moments = momentsOf(nodes, l.fitter.Size())
		}
		l.classifiers = append(l.classifiers, c)
	}
	return l, nil
}

// newLearner sets up everything but the classifiers.
func newLearner(s Settings) *Learner {
	s.Intervals, s.Truth = slices.Clone(s.Intervals), Truth{}
	l := &Learner{settings: s, fitter: s.fitter(), top: math.Inf(-1)}
	l.phi = make([]float64, l.fitter.Size())
	for _, in := range s.Intervals {
		l.top = max(l.top, in.High)
	}
	return l
}

// Learn trains on one sample, and returns what Predict would have answered just before.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	return l.learn(x, y, nil)
}

// learn is the whole algorithm. The narration, which may be nil, only watches.
func (l *Learner) learn(x []float64, y float64, narration *narration) (float64, error) {
	if err := check.Sample(x, y, 1); err != nil {
		return 0, err
	}
	if l.diverged {
		return 0, l.fitter.Diverged()
	}
	l.largestOutput = max(l.largestOutput, math.Abs(y))
	if l.settings.Memory > 0 {
		l.samples++
	}

	l.match(x[0])
	narration.tell(matched)

	prediction, _ := l.predict(x[0])
	narration.tell(predicted)

	l.update(x[0], y, prediction)
	if l.diverged {
		return prediction, l.fitter.Diverged()
	}
	narration.tell(updated)
	return prediction, nil
}

// match finds the classifiers whose interval holds x (Eq. 1), and takes their votes.
func (l *Learner) match(x float64) {
	l.matched, l.votes = l.matched[:0], l.votes[:0]
	for k, in := range l.settings.Intervals {
		if x >= in.Low && (x < in.High || x == l.top && in.High == l.top) {
			l.matched = append(l.matched, k)
			l.votes = append(l.votes, l.fitter.Vote(&l.classifiers[k].Model, l.features(k, x), in.degree(x, l.settings.Local.Graded)))
		}
	}
}

// predict mixes the votes (Eq. 5). Without any, the nearest classifier answers.
func (l *Learner) predict(x float64) (value float64, covered bool) {
	if value := l.fitter.Mix(l.votes); len(l.votes) > 0 && vector.Finite(value) {
		return value, true
	}
	return l.answer(l.nearest(x), x), false
}

// update teaches the sample to each matching classifier.
func (l *Learner) update(x, y, prediction float64) {
	for i, k := range l.matched {
		c, degree := &l.classifiers[k], l.votes[i].Weight
		if degree == 0 {
			continue
		}
		residual := y - l.votes[i].Value
		if l.settings.Local.Mix == learner.MixAggregate {
			residual = y - prediction // §2.4.2: each answers for the error of the sum
		}
		if l.settings.Memory > 0 {
			l.fitter.Fade(&c.Model, l.samples)
		}
		phi := l.features(k, x)
		l.fitter.Correct(&c.Model, phi, residual, degree)
		if c.Moments != nil {
			l.fitter.Descend(&c.Model, c.Moments.Correlation, c.Moments.Cross) // Eq. 7
		}
		c.Experience++

		if l.largestOutput > 0 && math.Abs(y-c.Model.Value(phi)) > local.Runaway*l.largestOutput || !c.Model.InRange() {
			l.diverged = true
		}
		if !c.Model.InRange() {
			l.fitter.Reset(&c.Model) // so that the learner can still answer and be saved
		}
	}
}

// features returns classifier k's φ(x), which is good until the next call.
func (l *Learner) features(k int, x float64) []float64 {
	l.settings.Intervals[k].features(l.fitter, l.phi, x)
	return l.phi
}

// answer is classifier k's own prediction (Eq. 2), or its intercept where that would overflow.
func (l *Learner) answer(k int, x float64) float64 {
	m := &l.classifiers[k].Model
	if value := m.Value(l.features(k, x)); vector.Finite(value) {
		return value
	}
	return m.Weights[0]
}

// nearest is the first classifier with the least gap between its interval and x.
func (l *Learner) nearest(x float64) int {
	best, least := 0, math.Inf(1)
	for k, in := range l.settings.Intervals {
		if gap := max(in.Low-x, x-in.High, 0); gap < least {
			best, least = k, gap
		}
	}
	return best
}

// Predict answers at x, which holds one input.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Point(x, 1); err != nil {
		return learner.Prediction{}, err
	}
	l.match(x[0])
	value, covered := l.predict(x[0])
	if !covered {
		return learner.Prediction{Value: value, Confidence: math.Inf(1)}, nil
	}
	confidence := check.Confidence(l.fitter.Confidence(l.votes, value), l.classifiers[l.matched[0]].Experience)
	return learner.Prediction{Value: value, Confidence: confidence, Covered: true}, nil
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	c := newLearner(l.settings)
	c.samples, c.largestOutput, c.diverged, c.classifiers = l.samples, l.largestOutput, l.diverged, slices.Clone(l.classifiers)
	for k := range c.classifiers {
		c.classifiers[k].Model = l.classifiers[k].Model.Clone()
	}
	return c
}
