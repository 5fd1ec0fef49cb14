package fixed

import (
	"iter"
	"slices"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Classifier is where one classifier stands.
type Classifier struct {
	// Weights (w) multiply its features, the intercept first.
	Weights []float64
	// MSE (ε) is its own estimate of its mean squared error.
	MSE float64
}

// Classifiers returns a copy of each classifier's state, in the order of the intervals.
func (l *Learner) Classifiers() []Classifier {
	all := make([]Classifier, len(l.classifiers))
	for k := range all {
		m := &l.classifiers[k].Model
		all[k] = Classifier{Weights: slices.Clone(m.Weights), MSE: l.fitter.MSE(m)}
	}
	return all
}

// Summary counts the classifiers. Its Volume is the mean length of their intervals.
func (l *Learner) Summary() learner.Summary {
	length := 0.0
	for _, in := range l.settings.Intervals {
		length += in.High - in.Low
	}
	return learner.Summary{Fields: len(l.classifiers), Volume: length / float64(len(l.classifiers))}
}

// Fields visits every classifier. Its ellipsoid is its interval.
func (l *Learner) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		for k := range l.classifiers {
			if view := l.view(k); !yield(&view) {
				return
			}
		}
	}
}

func (l *Learner) view(k int) learner.Field {
	c, in := &l.classifiers[k], l.settings.Intervals[k]
	view := learner.Field{
		ID: k + 1, Centre: []float64{in.centre()}, Metric: []float64{1 / (in.radius() * in.radius())},
		Weights: slices.Clone(c.Model.Weights), Error: l.fitter.MAE(&c.Model),
		Fitness: 1, Experience: c.Experience, Copies: 1,
	}
	if l.settings.Local.Mix != learner.MixAggregate && l.fitter.Vote(&c.Model, l.features(k, in.centre()), 1).Young {
		view.Fitness = 0
	}
	return view
}

// Explain lists the classifiers behind Predict's answer at x. Their shares sum
// to 1, except in the aggregated scheme, where each share is a matching degree.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Point(x, 1); err != nil {
		return nil, err
	}
	l.match(x[0])
	if value, covered := l.predict(x[0]); !covered {
		return []learner.Vote{{Field: l.nearest(x[0]) + 1, Value: value, Share: 1}}, nil
	}
	votes := make([]learner.Vote, len(l.votes))
	for i, v := range l.votes {
		votes[i] = learner.Vote{Field: l.matched[i] + 1, Value: v.Value, Share: v.Share}
	}
	return votes, nil
}

// PredictField is one classifier's own answer at x, inside its interval or not.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	if id < 1 || id > len(l.classifiers) || check.Point(x, 1) != nil {
		return 0, false
	}
	return l.answer(id-1, x[0]), true
}
