package split

import (
	"math"
	"slices"

	"fieldlab/sim/learner"
)

// blending learns how much to trust the cells across a nearby border. Their
// answers average out noise, but they are out of their own territory, which
// costs accuracy. So the blend's strength α is fitted like any other weight: by
// least squares of the home cell's error e on the blend's pull p.
type blending struct {
	Agreement float64 `json:"agreement"` // a fading Σpe
	Pulls     float64 `json:"pulls"`     // a fading Σp²
}

func (b *blending) strength() float64 {
	switch {
	case b.Agreement <= 0:
		return 0
	case b.Agreement >= b.Pulls:
		return 1
	}
	return b.Agreement / b.Pulls
}

func (b *blending) learn(pull, homeError float64) {
	pull, homeError = bounded(pull, largestOutput), bounded(homeError, largestOutput)
	const fading = 1 - 1.0/20000
	b.Agreement = fading*b.Agreement + pull*homeError
	b.Pulls = fading*b.Pulls + pull*pull
}

// reach is how far past a border a cell is still heard, in standard deviations
// of the narrower of the two cells.
const reach = 2

// consult lists in l.work.votes the home cell of x and then the cell across each
// nearby border, with their shares in a blend of full strength. It returns the
// home cell's own answer, whose terms it leaves in l.work.terms, and how far
// that blend would pull it.
func (l *Learner) consult(home *node, x []float64) (own, pull float64) {
	votes, total := append(l.work.votes[:0], learner.Vote{}), 1.0
	for n := home; n.parent != nil; n = n.parent {
		cut := &n.parent.cut
		distance := (dot(cut.Normal, x) - cut.Offset) / reach
		squared, width := distance*distance, home.cell.varianceAlong(cut.Normal)
		if squared >= width {
			continue
		}
		across := n.sibling().locate(x).cell
		if other := across.varianceAlong(cut.Normal); other < width {
			width = other
		}
		if squared < width {
			share := 1 - math.Sqrt(squared/width) // on the border, as much as the home cell
			votes = append(votes, learner.Vote{Field: across.ID, Value: l.answer(across, x), Share: share})
			total += share
		}
	}
	own = l.answer(home.cell, x)
	votes[0] = learner.Vote{Field: home.cell.ID, Value: own, Share: 1}
	for i := range votes {
		votes[i].Share /= total
		pull += votes[i].Share * (votes[i].Value - own)
	}
	l.work.votes = votes
	return own, pull
}

// votes returns those of the last consultation, at the blend's present strength.
func (l *Learner) votes() []learner.Vote {
	votes, strength := slices.Clone(l.work.votes), l.blending.strength()
	for i := range votes {
		votes[i].Share *= strength
	}
	votes[0].Share += 1 - strength
	return slices.DeleteFunc(votes, func(v learner.Vote) bool { return v.Share == 0 })
}
