package rules

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Gradient gives the slopes of the rule that holds at x, or zeros where its answer is clipped.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	r, x, err := l.locate(x)
	if err != nil {
		return nil, err
	}
	if r == nil || r.answer(l.columns, x) != r.plane(l.columns, x) {
		return make([]float64, l.Inputs), nil
	}
	return l.weights(r)[1:], nil
}

// weights is a rule's plane as the learner sees it, the intercept first.
func (l *Learner) weights(r *Rule) []float64 {
	weights := make([]float64, 1+l.Inputs)
	weights[0] = toLearner(l.Output, r.plane(l.columns, weights[1:]))
	for _, t := range r.Slopes {
		c := l.columns[t.Column]
		weights[1+c.first] = t.Slope * c.Units[0].Scale / l.Output.Scale
	}
	return weights
}

// Explain gives the one rule that holds at x.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	r, x, err := l.locate(x)
	if r == nil {
		return nil, err
	}
	return []learner.Vote{{Field: r.ID, Value: toLearner(l.Output, r.answer(l.columns, x)), Share: 1}}, nil
}

// PredictField is one rule's answer at x, whether it holds there or not.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	i := slices.IndexFunc(l.List, func(r Rule) bool { return r.ID == id })
	if i < 0 || check.Point(x, l.Inputs) != nil {
		return 0, false
	}
	l.row = cells.Bound(l.row[:0], x)
	return toLearner(l.Output, l.List[i].answer(l.columns, l.row)), true
}

// Summary counts the rules, and gives the mean volume of even boxes that are as wide as their samples.
func (l *Learner) Summary() learner.Summary {
	s := learner.Summary{Fields: len(l.List)}
	for _, r := range l.List {
		volume := 1 / float64(len(l.List))
		for _, deviation := range r.Deviations {
			volume = min(volume*math.Sqrt(12)*deviation, largest)
		}
		s.Volume += volume
	}
	return s
}

// Fields visits the rules. Their Borders are their conditions.
func (l *Learner) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		for i := range l.List {
			if !yield(new(l.describe(&l.List[i]))) {
				return
			}
		}
	}
}

func (l *Learner) describe(r *Rule) learner.Field {
	n := l.Inputs
	f := learner.Field{
		ID: r.ID, Centre: slices.Clone(r.Means), Metric: make([]float64, n*n), Weights: l.weights(r),
		Error: math.Sqrt(2/math.Pi) * r.Error / l.Output.Scale, Fitness: 1, Experience: r.Rows, Copies: 1,
	}
	for i, deviation := range r.Deviations {
		f.Metric[i*n+i] = 1 / (float64(float64(n+2)*deviation*deviation) + 1e-12)
	}
	// border bounds the i-th input of a column from above, or with a sign of −1 from below.
	border := func(c column, i int, sign, bound float64) {
		plane := make([]float64, n+1)
		plane[c.first+i], plane[n] = sign, sign*toLearner(c.Units[i], bound)
		f.Borders = append(f.Borders, plane...)
	}
	for _, test := range r.If {
		c := l.columns[test.Column]
		if test.Above != nil {
			border(c, 0, -1, *test.Above)
		}
		if test.AtMost != nil {
			border(c, 0, 1, *test.AtMost)
		}
		for level := range c.Levels {
			switch {
			case slices.Contains(test.In, level):
			case c.Levels == 2:
				border(c, 0, float64(2*level-1), 0.5)
			default:
				border(c, level, 1, 0.5)
			}
		}
	}
	return f
}

// Narrate learns as Learn does, and tells of three stages: match, store and search.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	offered := l.Store.Offered
	prediction, err := l.take(x, y)
	if err != nil {
		return 0, nil, err
	}
	match := learner.Stage{Name: "match", Caption: "There are no rules yet, so the answer is " + units.Value(0) + "."}
	if r, _, _ := l.locate(x); r != nil {
		match.Fields, match.Caption = []learner.Field{l.describe(r)}, fmt.Sprintf(
			"Rule %d is the only one of %s that holds for the sample. It predicts %s, and the sample's output is %s.",
			r.ID, words.Count(len(l.List), "rule"), units.Value(prediction), units.Value(y))
	}
	store := learner.Stage{Name: "store", Caption: "The sample adds nothing new, so it is not stored."}
	if l.Store.Offered > offered {
		store.Caption = fmt.Sprintf("The sample changes no rule now. The store has %s to find new rules from.", words.Count(l.Store.Size(), "sample"))
	}
	search := learner.Stage{Name: "search"}
	switch {
	case l.regrow():
		for f := range l.Fields() {
			search.Fields = append(search.Fields, *f)
		}
		search.Caption = fmt.Sprintf("A tree has been grown from the store, and pruned to %s.", words.Count(len(l.List), "rule"))
	case l.Next != nil:
		search.Caption = fmt.Sprintf("A search is under way. Its rules take over after %s.", words.Count(l.Next.Ready-l.Samples, "more sample"))
	case l.Stale:
		search.Caption = fmt.Sprintf("The next search begins after %s.", words.Count(l.Due-l.Samples, "more sample"))
	default:
		search.Caption = "The rules come from all that is in store, so there is nothing to search for."
	}
	return prediction, []learner.Stage{match, store, search}, nil
}
