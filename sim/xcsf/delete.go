package xcsf

// deleteDownTo removes copies, one at a time, until at most limit are left.
func (l *Learner) deleteDownTo(limit int) {
	for l.copies > limit {
		slot := l.selectForDeletion()
		l.narration.deleting(slot)
		l.addCopies(slot, -1)
	}
}

// deletionVote is a classifier's odds of losing a copy. They grow with the size
// of its match sets, which evens out the crowding, and they grow further if it
// is experienced and yet far less fit than the mean.
func (s *Settings) deletionVote(cl *classifier, meanFitness float64) float64 {
	copies := float64(cl.Copies)
	vote := cl.SetSize * copies
	if cl.Fitness < s.DeletionFitness*meanFitness*copies && cl.Experience >= s.DeletionExperience {
		return vote * meanFitness * copies / cl.Fitness
	}
	return vote
}

// selectForDeletion draws a classifier in proportion to its vote.
//
// Every vote depends on the mean fitness, which moves with each sample. So the
// wheel holds upper bounds instead: the votes at a ceiling a little above the
// mean. A draw then stands with the chance vote/bound, which makes the odds
// exact, and the wheel is redone only when the mean leaves the ceiling's range.
func (l *Learner) selectForDeletion() int32 {
	const headroom, mostRejections = 1.05, 16
	mean := l.fitness / float64(l.copies)
	if !(mean > 0 && mean <= l.wheel.ceiling && l.wheel.ceiling <= mean*headroom*headroom) {
		mean = l.rebuildWheel(headroom)
	}
	for try := 1; ; try++ {
		slot := l.wheel.spin(l.uniform())
		if l.uniform()*float64(l.wheel.widths[slot]) < l.settings.deletionVote(&l.classifiers[slot], mean) {
			return slot
		}
		if try == mostRejections { // some bound is far above its vote
			mean = l.rebuildWheel(1)
		}
	}
}

// rebuildWheel sets a new ceiling, and returns the mean fitness, summed afresh.
func (l *Learner) rebuildWheel(headroom float64) float64 {
	l.fitness = 0
	for _, slot := range l.usedSlots() {
		l.fitness += l.classifiers[slot].Fitness
	}
	mean := l.fitness / float64(l.copies)
	l.wheel.ceiling = headroom * mean
	for _, slot := range l.usedSlots() {
		l.place(slot)
	}
	return mean
}

// place brings a classifier's width on the wheel up to date.
func (l *Learner) place(slot int32) {
	l.wheel.set(slot, width(l.settings.deletionVote(&l.classifiers[slot], l.wheel.ceiling)))
}
