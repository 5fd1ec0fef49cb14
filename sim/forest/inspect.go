package forest

import (
	"iter"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Explain lists the cells that vote at x, tree by tree.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Point(x, l.Inputs); err != nil {
		return nil, err
	}
	l.vote(l.bound(x))
	var votes []learner.Vote
	for _, v := range l.answers {
		votes = append(votes, learner.Vote{Field: v.Tree.FirstID + v.Cell, Value: v.Value, Share: v.Share})
	}
	return votes, nil
}

// PredictField is one cell's answer at x, inside the cell or not.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	for _, tree := range l.Trees {
		if k := id - tree.FirstID; k >= 0 && k < tree.Size() && check.Point(x, l.Inputs) == nil {
			return l.grower.Answer(tree, k, l.bound(x), l.Calibration.Mix).Value, true
		}
	}
	return 0, false
}

// Summary counts the cells of all the trees, and gives the mean volume of their ellipsoids.
func (l *Learner) Summary() (s learner.Summary) {
	for _, tree := range l.Trees {
		s.Volume += l.grower.Volume(tree)
	}
	s.Fields = l.cells()
	s.Volume /= float64(max(1, s.Fields))
	return s
}

// Fields visits the cells of all the trees. They are described as package split's are.
func (l *Learner) Fields() iter.Seq[*learner.Field] { return l.fields(0, len(l.Trees)) }

// Tree visits the cells of one tree, counted from 0, or of the last if there are fewer.
func (l *Learner) Tree(number int) iter.Seq[*learner.Field] {
	return l.fields(min(number, len(l.Trees)-1), number+1)
}

func (l *Learner) fields(from, to int) iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		var f learner.Field
		for i := max(from, 0); i < min(to, len(l.Trees)); i++ {
			for k := range l.Trees[i].Size() {
				if l.grower.Describe(&f, l.Trees[i], k, l.Calibration.Mix); !yield(&f) {
					return
				}
			}
		}
	}
}
