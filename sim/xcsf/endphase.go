package xcsf

import (
	"cmp"
	"math"
	"slices"
)

func (l *Learner) inEndPhase() bool {
	s := &l.settings
	return l.samples >= s.EndAt && (s.Condense || s.Closest || s.Compact)
}

// condensing reports whether children are plain copies of their parents. The
// fit then crowd out the rest, and the population shrinks.
func (l *Learner) condensing() bool {
	return l.settings.Condense && l.samples > l.settings.EndAt
}

// KeepAdapting turns Condense, Closest and Compact off. It calls off the end
// phase, and if that has begun, covering and breeding start again.
func (l *Learner) KeepAdapting() {
	l.settings.Condense, l.settings.Closest, l.settings.Compact = false, false, false
}

// startEndPhase inflates every model's covariance, since closest matching
// and a thinner population will give it different samples.
func (l *Learner) startEndPhase() {
	if !l.inEndPhase() {
		return
	}
	for _, slot := range l.usedSlots() {
		l.fitter.InflateCovariance(&l.classifiers[slot].Model)
	}
	before := l.count()
	switch {
	case l.settings.Compact && l.genome.box:
		l.compactBoxes()
	case l.settings.Compact:
		l.compact()
	}
	l.narration.ended(before)
}

// compact goes through the classifiers from the least error up, the young last.
// Each takes the copies of every later one that contains its centre.
func (l *Learner) compact() {
	rank := func(slot int32) float64 {
		if cl := &l.classifiers[slot]; cl.Experience >= l.settings.SubsumptionExperience {
			return cl.Model.Error
		}
		return math.Inf(1)
	}
	order := slices.Clone(l.usedSlots())
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(l.classifiers[a].Model.Error, l.classifiers[b].Model.Error))
	})
	visited := make([]bool, len(l.classifiers))
	for _, slot := range order {
		if l.classifiers[slot].Copies == 0 {
			continue
		}
		visited[slot] = true
		centre := l.shape(slot)[:l.inputs]
		l.gather(l.near(centre), centre, inside)
		for _, m := range l.set {
			if !visited[m.slot] {
				copies := l.classifiers[m.slot].Copies
				l.addCopies(m.slot, -copies)
				l.addCopies(slot, copies)
			}
		}
	}
}

// EndPhase gives the sample at which the end phase starts and its name, or zeros if there is none.
func (l *Learner) EndPhase() (sample int, name string) {
	switch s := &l.settings; {
	case s.Compact:
		return s.EndAt, "compaction"
	case s.Condense:
		return s.EndAt, "condensation"
	case s.Closest:
		return s.EndAt, "closest matching"
	}
	return 0, ""
}
