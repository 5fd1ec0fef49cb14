package cells

import (
	"fmt"
	"math"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/learner"
)

// Narrate learns as Learn does, and tells of five stages: locate, predict,
// update, weigh cuts, and cut.
func (tr *Tree) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	log := &narration{tr: tr, units: units}
	prediction, err := tr.learn(x, y, log)
	return prediction, log.stages, err
}

// narration collects the stages of one sample. A nil narration ignores what it is told.
type narration struct {
	tr     *Tree
	units  learner.Units
	stages []learner.Stage
	undone *node // the cut that was undone to make room
}

func (s *narration) add(name, caption string, leaves ...*node) {
	fields := make([]learner.Field, len(leaves))
	for i, leaf := range leaves {
		s.tr.describe(&fields[i], leaf, newFrame(s.tr.basis.inputs))
	}
	s.stages = append(s.stages, learner.Stage{Name: name, Caption: caption, Fields: fields})
}

func (s *narration) located(leaf *node) {
	if s == nil {
		return
	}
	depth := 0
	for n := leaf; n.parent != nil; n = n.parent {
		depth++
	}
	caption := fmt.Sprintf("There are no cuts yet, so the sample falls in cell %d, which covers everything.", leaf.cell.ID)
	if depth > 0 {
		caption = fmt.Sprintf("Taking one side of %s leads to cell %d, the only one of the %d that holds the sample.",
			words.Count(depth, "cut"), leaf.cell.ID, len(s.tr.leaves))
	}
	s.add("locate", caption, leaf)
}

func (s *narration) predicted(blended, prediction, y float64) {
	if s == nil {
		return
	}
	var leaves []*node
	for _, v := range s.tr.work.members {
		if v.share > 0 {
			leaves = append(leaves, v.leaf)
		}
	}
	caption := fmt.Sprintf("The cell's %s model predicts %s", s.tr.settings.Features, s.units.Value(s.tr.work.members[0].value))
	if len(leaves) > 1 {
		caption += fmt.Sprintf(", which becomes %s when blended with %s", s.units.Value(blended), words.Count(len(leaves)-1, "neighbour"))
	}
	if prediction != blended {
		caption += ". That is far beyond any output so far, so it is drawn in to " + s.units.Value(prediction)
	}
	s.add("predict", fmt.Sprintf("%s. The sample's output is %s, an error of %s.",
		caption, s.units.Value(y), s.units.Difference(math.Abs(y-prediction))), leaves...)
}

func (s *narration) updated(leaf *node, refitted bool) {
	if s == nil {
		return
	}
	c, every := leaf.cell, refitInterval(s.tr.basis.fitted)
	then := fmt.Sprintf("The cell's model is fitted to the sums every %d samples, and this is not one of those.", every)
	if refitted {
		then = fmt.Sprintf("Fitted to the sums again, the cell's model has an estimated error of %s.", s.units.Difference(meanAbsolute(c.Variance)))
	}
	nudge := ""
	if len(s.tr.work.members) > 1 {
		nudge = ", and nudges the blended models so that their errors cancel"
	}
	s.add("update", fmt.Sprintf("The sample joins the cell's least-squares sums, which now cover %s%s. %s", words.Count(c.Experience, "sample"), nudge, then), leaf)
}

func (s *narration) scored(leaf *node, v outcome) {
	if s == nil {
		return
	}
	t := &leaf.cell.Candidates
	var caption string
	switch {
	case !t.Open:
		caption = "The cell has seen too few samples to know its own shape, so it has no candidate cuts yet."
	case v == reopened:
		caption = fmt.Sprintf("The cell now knows its shape much better than before, so it lays out %s afresh.", words.Count(len(t.Offsets), "candidate cut"))
	case v == waited:
		caption = fmt.Sprintf("The sample also joins the sums on its side of %s. The cell weighs its cuts after %s.",
			words.Count(len(t.Offsets), "candidate cut"), words.Count(t.Due-t.Seen, "more sample"))
	case t.Gain == 0:
		caption = fmt.Sprintf("The cell weighs %s on %d samples. None lowers its error by more than chance would.",
			words.Count(len(t.Offsets), "candidate cut"), t.Seen)
	default:
		caption = fmt.Sprintf("The cell weighs %s on %d samples. The best promises to lower its error by %s.",
			words.Count(len(t.Offsets), "candidate cut"), t.Seen, s.units.Difference(t.Gain))
	}
	s.add("weigh cuts", caption, leaf)
}

func (s *narration) notDue(wait int) {
	if s != nil {
		s.add("cut", fmt.Sprintf("Nothing is cut now. The cells next compete for a cut after %s.", words.Count(wait, "more sample")))
	}
}

func (s *narration) noCut() {
	if s != nil {
		s.add("cut", "The cells compete for a cut, but none has one that does better than chance, so nothing is cut.")
	}
}

func (s *narration) full(best *node, gain float64) {
	if s != nil {
		s.add("cut", fmt.Sprintf("Cutting cell %d promises to lower the overall error by %s. But the limit of %s is reached, and no cut is weak enough to undo in exchange.",
			best.cell.ID, s.units.Difference(gain), words.Count(s.tr.settings.CellLimit, "cell")), best)
	}
}

func (s *narration) joined(n *node) {
	if s != nil {
		s.undone = n
	}
}

func (s *narration) divided(n *node, gain float64) {
	if s == nil {
		return
	}
	leaves := []*node{n.sides[0], n.sides[1]}
	caption := fmt.Sprintf("The best cut of all promises to lower the overall error by %s. It makes cells %d and %d from the sums kept for its two sides",
		s.units.Difference(gain), leaves[0].cell.ID, leaves[1].cell.ID)
	if s.undone != nil {
		caption += fmt.Sprintf("; to stay within the limit, the weakest cut is undone and leaves cell %d", s.undone.cell.ID)
		leaves = append(leaves, s.undone)
	}
	s.add("cut", caption+".", leaves...)
}
