package xcsf

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/sim/learner"
)

// The stages of a sample, in the order told.
const (
	matchStage = iota
	coverStage
	predictStage
	updateStage
	selectStage
	breedStage
	subsumeStage
	deleteStage
)

// Narrate learns exactly as Learn does, and also tells what happened, in eight
// stages: match, cover, predict, update, select parents, breed, subsume and
// delete. The children in "breed" have the IDs that they get on joining the
// population; one that is absorbed shows the ID of the classifier that took it.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	s := &narration{l: l, y: y, units: units, stages: []learner.Stage{
		{Name: "match"},
		{Name: "cover", Caption: "The match set is not empty, so no new rule is needed."},
		{Name: "predict"},
		{Name: "update"},
		{Name: "select parents"},
		{Name: "breed", Caption: "No parents were selected, so there are no children."},
		{Name: "subsume", Caption: "There are no children to absorb."},
		{Name: "delete"},
	}}
	l.narration = s
	prediction, err := l.Learn(x, y)
	l.narration = nil
	if err != nil {
		return prediction, nil, err
	}
	s.finish()
	return prediction, s.stages, nil
}

// narration collects the stages. Learn tells it of each event through a method that
// does nothing, and costs one comparison, when the narration is nil.
type narration struct {
	l      *Learner
	y      float64
	units  learner.Units
	stages []learner.Stage
	fates  []string
	ending string
}

func (s *narration) matched(found matchKind, prediction float64) {
	if s != nil {
		s.tellMatch(found, prediction)
	}
}

func (s *narration) covered() {
	if s != nil {
		s.tellCover()
	}
}

func (s *narration) updated() {
	if s != nil {
		s.tellUpdate()
	}
}

func (s *narration) rested() {
	if s != nil {
		s.showSet(updateStage)
		s.say(updateStage, "The inputs are at rest, so the matching rules only shift their level towards %s.", s.units.Value(s.y))
		s.say(selectStage, "Nothing breeds while the inputs are at rest.")
	}
}

func (s *narration) waited(wait float64) {
	if s != nil {
		s.tellWait(wait)
	}
}

func (s *narration) selected(parents [2]int32) {
	if s != nil {
		s.tellParents(parents)
	}
}

func (s *narration) bred(swapped int) {
	if s != nil {
		s.tellChildren(swapped)
	}
}

func (s *narration) inserted(f insertion, slot int32) {
	if s != nil {
		s.tellFate(f, slot)
	}
}

func (s *narration) deleting(slot int32) {
	if s != nil {
		s.show(deleteStage, slot)
	}
}

func (s *narration) ended(before int) {
	if s == nil {
		return
	}
	s.ending = " The end phase starts now."
	if s.l.settings.Compact {
		s.ending = fmt.Sprintf(" The end phase starts now, and compaction leaves %d of %s.", s.l.count(), rules(before))
	}
}

func (s *narration) say(stage int, format string, args ...any) {
	s.stages[stage].Caption = fmt.Sprintf(format, args...)
}

// show adds a classifier, as it is now, to a stage.
func (s *narration) show(stage int, slot int32) {
	var f learner.Field
	s.l.describe(&f, &s.l.classifiers[slot], s.l.shape(slot))
	s.stages[stage].Fields = append(s.stages[stage].Fields, f)
}

// showSet adds the match set to a stage, and counts its copies.
func (s *narration) showSet(stage int) (copies int) {
	for _, m := range s.l.set {
		s.show(stage, m.slot)
		copies += s.l.classifiers[m.slot].Copies
	}
	return copies
}

func (s *narration) tellMatch(found matchKind, prediction float64) {
	l := s.l
	n, copies := len(l.set), s.showSet(predictStage)
	outcome := fmt.Sprintf("%s. The sample is %s, so the error is %s.",
		s.units.Value(prediction), s.units.Value(s.y), s.units.Difference(math.Abs(s.y-prediction)))
	switch {
	case n == 0:
		s.say(matchStage, "The population is empty, so nothing matches the sample.")
		s.say(predictStage, "Before covering there was no rule to ask, so the prediction is %s", outcome)
		return
	case found == none:
		s.say(matchStage, "No rule contains the sample, in a population of %s.", rules(l.count()))
		s.say(predictStage, "Before covering nothing matched, so the nearest rule answers: %s", outcome)
		return
	case found == containing:
		s.say(matchStage, "The sample lies inside %d of %s. This match set holds %s.", n, rules(l.count()), copiesOf(copies))
	default:
		s.say(matchStage, "In the end phase the closest rules match, whether or not they contain the sample: here %d of %d, with %s.",
			n, l.count(), copiesOf(copies))
		s.say(coverStage, "Closest matching always finds a match set, so covering has stopped.")
	}
	s.showSet(matchStage)
	if n == 1 {
		s.say(predictStage, "The one matching rule predicts %s", outcome)
	} else {
		s.say(predictStage, "The %d predictions, weighted %s, give %s", n, weighting(l.settings.Local.Mix), outcome)
	}
	s.stages[predictStage].Caption += l.blend.Caption()
}

func (s *narration) tellCover() {
	s.showSet(coverStage)
	s.say(coverStage, "Rule %d is made for the sample: a shape of random size around it, which predicts %s everywhere.",
		s.stages[coverStage].Fields[0].ID, s.units.Value(s.y))
}

func (s *narration) tellUpdate() {
	s.showSet(updateStage)
	fields, target := s.stages[updateStage].Fields, s.l.settings.TargetError
	accurate, least := 0, math.Inf(1)
	for _, f := range fields {
		least = min(least, f.Error)
		if f.Error <= target {
			accurate++
		}
	}
	s.say(updateStage, "Each matching rule moves its model towards %s, and the more accurate take more of the fitness. "+
		"The least error is now %s, with %d of %d within the target of %s.",
		s.units.Value(s.y), s.units.Difference(least), accurate, len(fields), s.units.Difference(target))
}

func (s *narration) tellWait(wait float64) {
	verdict := "so it is time to breed."
	interval := s.l.settings.BreedingInterval
	if wait < float64(interval) {
		verdict = fmt.Sprintf("and breeds only after %d, so no parents are selected.", interval)
	}
	s.say(selectStage, "The match set has waited %.1f samples on average, %s", math.Floor(10*wait)/10, verdict)
}

func (s *narration) tellParents(parents [2]int32) {
	s.show(selectStage, parents[0])
	stage := &s.stages[selectStage]
	copyFitness := func(i int) float64 { return stage.Fields[i].Fitness / float64(stage.Fields[i].Copies) }
	if parents[0] == parents[1] {
		stage.Caption += fmt.Sprintf(" Rule %d wins both tournaments, with a fitness of %.2g a copy.", stage.Fields[0].ID, copyFitness(0))
		return
	}
	s.show(selectStage, parents[1])
	stage.Caption += fmt.Sprintf(" Rules %d and %d win the two tournaments, with fitnesses of %.2g and %.2g a copy.",
		stage.Fields[0].ID, stage.Fields[1].ID, copyFitness(0), copyFitness(1))
}

func (s *narration) tellChildren(swapped int) {
	l := s.l
	s.stages[breedStage].Fields = make([]learner.Field, len(l.children))
	for i := range l.children {
		l.describe(&s.stages[breedStage].Fields[i], &l.children[i].classifier, l.children[i].shape)
	}
	if l.condensing() {
		s.say(breedStage, "Condensation has stopped crossover and mutation, so the two children are plain copies of their parents.")
		return
	}
	s.say(breedStage, "Two children copy their parents, and swap %d of their %d genes. Mutation then changes %d in the first and %d in the second.",
		swapped, l.genome.size(), l.children[0].mutated, l.children[1].mutated)
}

func (s *narration) tellFate(f insertion, slot int32) {
	i, id := len(s.fates), s.l.classifiers[slot].ID
	format := [...]string{
		joined:    "The %s child is not absorbed, and joins as rule %d.",
		subsumed:  "The %s child lies inside the accurate, experienced rule %d, and becomes a copy of it.",
		duplicate: "The %s child has the same shape as rule %d, and becomes a copy of it.",
	}[f]
	s.fates = append(s.fates, fmt.Sprintf(format, [...]string{"first", "second"}[i], id))
	s.stages[breedStage].Fields[i].ID = id
	s.stages[subsumeStage].Caption = strings.Join(s.fates, " ")
	s.show(subsumeStage, slot)
}

func (s *narration) finish() {
	l, stage := s.l, &s.stages[deleteStage]
	var ids []string
	for _, f := range stage.Fields {
		ids = append(ids, fmt.Sprint(f.ID))
	}
	if losers := slices.Compact(ids); len(losers) == 0 {
		s.say(deleteStage, "The population holds %s and may hold %d, so nothing is deleted.", copiesOf(l.copies), l.settings.PopulationLimit)
	} else {
		s.say(deleteStage, "To keep to the limit of %d, a lottery weighted towards the crowded and the unfit takes %s, from rule %s.",
			l.settings.PopulationLimit, copiesOf(len(stage.Fields)), strings.Join(losers, " and rule "))
	}
	stage.Caption += s.ending
}

func weighting(mix learner.Mix) string {
	switch mix {
	case learner.MixError:
		return "by how low their errors are"
	case learner.MixLikelihood:
		return "by how certain they are here"
	}
	return "by fitness"
}

func rules(n int) string { return counted(n, "rule", "rules") }

func copiesOf(n int) string { return counted(n, "copy", "copies") }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
