package forest

import (
	"fmt"
	"math"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/learner"
)

// Narrate learns as Learn does, and tells of four stages: locate, vote, update and regrow.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	if err := l.refuse(x, y); err != nil {
		return 0, nil, err
	}
	x = l.bound(x)
	trees, e := words.Count(len(l.Trees), "tree"), l.vote(x)
	locate := learner.Stage{Name: "locate", Fields: l.homes(x), Caption: fmt.Sprintf(
		"The sample falls in one cell of each tree, and the forest has %s. Each has cut the space in its own way.", trees)}
	vote := learner.Stage{Name: "vote", Fields: locate.Fields, Caption: fmt.Sprintf(
		"With their neighbours across nearby cuts, %s vote, and those that fit best count most. They predict %s, and disagree by %s. The sample's output is %s, an error of %s.",
		words.Count(len(l.answers), "cell"), units.Value(e.value), units.Difference(math.Sqrt(e.disagreement)), units.Value(y), units.Difference(math.Abs(y-e.value)))}
	update := learner.Stage{Name: "update", Caption: "The forest knows this row already. A repeat is no fresh evidence, so nothing is learned from it."}
	first := l.Samples == 0
	if l.update(x, y, e) {
		update.Fields, update.Caption = l.homes(x), fmt.Sprintf(
			"The sample joins the least-squares sums of its cell in each tree. The forest has %s in store to grow new trees from.", words.Count(l.Store.Size(), "sample"))
	}

	regrow := learner.Stage{Name: "regrow"}
	turn := l.Grown % l.Settings.trees()
	switch grown := l.regrow(); {
	case first:
		locate.Caption, vote.Caption = "There are no trees yet.", "With no trees to ask, the forest answers "+units.Value(0)+"."
		update.Caption, regrow.Caption = "The sample is put in store.", "The first tree is made, with one cell that covers everything."
	case grown:
		for f := range l.Tree(turn) {
			regrow.Fields = append(regrow.Fields, f.Clone())
		}
		regrow.Caption = fmt.Sprintf("It is the turn of tree %d to be grown anew from the store, with its own draw of the samples and its own candidate cuts. It has %s.",
			turn+1, words.Count(len(regrow.Fields), "cell"))
	case l.Settled >= l.Settings.trees():
		regrow.Caption = "Every tree has been grown from all that is in store, so the forest rests."
	case l.Next != nil:
		regrow.Caption = fmt.Sprintf("No cut changes now. A tree is being grown from the store, and replaces tree %d after %s.", turn+1, words.Count(l.Next.Ready-l.Samples, "more sample"))
	default:
		regrow.Caption = fmt.Sprintf("No cut changes now. Tree %d is next to be replaced, and that is considered after %s.", turn+1, words.Count(l.Due-l.Samples, "more sample"))
	}
	return e.value, []learner.Stage{locate, vote, update, regrow}, nil
}

// homes describes the cell that holds x in each tree.
func (l *Learner) homes(x []float64) []learner.Field {
	fields := make([]learner.Field, len(l.Trees))
	for i, tree := range l.Trees {
		l.grower.Describe(&fields[i], tree, l.grower.Locate(tree, x), l.Calibration.Mix)
	}
	return fields
}
