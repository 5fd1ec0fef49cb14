package split

import (
	"iter"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/learner"
)

// Learner is a tree of cuts with a polynomial in each cell. It implements
// learner.Learner, learner.Differentiable and learner.Freezer, and uses no random numbers.
type Learner struct {
	settings   Settings
	tree       *cells.Tree
	challenger *challenger // nil unless the target seems to have changed
}

var (
	_ learner.Learner        = (*Learner)(nil)
	_ learner.Differentiable = (*Learner)(nil)
	_ learner.Freezer        = (*Learner)(nil)
)

// New returns a learner that has seen nothing, for 1 to 100 inputs.
func New(inputs int, s Settings) (*Learner, error) {
	if err := s.validate(inputs); err != nil {
		return nil, err
	}
	return &Learner{settings: s, tree: cells.New(inputs, cells.Settings(s))}, nil
}

// Learn trains on one sample, and returns what Predict would have answered
// just before. It refuses an output larger than 1e50, and never diverges.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	prediction, err := l.tree.Learn(x, y)
	if err == nil {
		l.challenge(x, y, prediction)
	}
	return prediction, err
}

// Narrate learns as Learn does, and tells of five stages: locate, predict,
// update, weigh cuts, and cut.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	prediction, stages, err := l.tree.Narrate(x, y, units)
	if err == nil {
		stages[len(stages)-1].Caption += string(l.challenge(x, y, prediction))
	}
	return prediction, stages, err
}

// Predict answers with a blend of the cell that holds x and its neighbours.
// From the first sample on, the cells cover all of space. The confidence is that
// of the one cell's own fit, which a blend usually betters. An answer far
// beyond all outputs so far is drawn in towards the cell's mean.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) { return l.tree.Predict(x) }

// Gradient mixes the cells' slopes at x as Predict mixes their answers, and so
// leaves out the small steps at their borders.
func (l *Learner) Gradient(x []float64) ([]float64, error) { return l.tree.Gradient(x) }

// Explain lists the cell that holds x, and then those blended with it.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) { return l.tree.Explain(x) }

// PredictField is one cell's polynomial at x, inside the cell or not.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	return l.tree.PredictField(id, x)
}

// Summary counts the cells, and gives the mean volume of their ellipsoids.
func (l *Learner) Summary() learner.Summary { return l.tree.Summary() }

// Fields visits the cells, oldest first. A cell's Borders are all the cuts on
// the way to it, so the outer cells are unbounded and the first has none. Its
// Weights multiply the raw inputs, by rising degree: 1, x, y, x², xy, y², x³….
func (l *Learner) Fields() iter.Seq[*learner.Field] { return l.tree.Fields() }
