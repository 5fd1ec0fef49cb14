package xcsf

import "slices"

// insertion is what becomes of a child.
type insertion int

const (
	joined    insertion = iota // as a new classifier
	subsumed                   // as a copy of one that contains it
	duplicate                  // as a copy of one with the same genes
)

// insert adds a child to the population, as a copy of another if it can.
func (l *Learner) insert(c *child, parents [2]int32, x []float64) {
	if slot, ok := l.subsumer(c, parents, x); ok {
		l.addCopies(slot, 1)
		l.narration.inserted(subsumed, slot)
	} else if slot, ok := l.identical(c, parents); ok {
		l.addCopies(slot, 1)
		l.narration.inserted(duplicate, slot)
	} else {
		l.narration.inserted(joined, l.add(c))
	}
}

// subsumer finds a classifier to absorb a child that matches x: a parent if
// possible, or else a random one of the match set.
func (l *Learner) subsumer(c *child, parents [2]int32, x []float64) (int32, bool) {
	if !l.settings.Subsumption || !l.matches(c, x) {
		return 0, false
	}
	for i := 0; i < 2*l.inputs && !l.genome.box; i++ {
		tip := l.tips[i*l.inputs:][:l.inputs]
		copy(tip, c.shape)
		l.genome.alongAxis(tip, float64(1-i%2*2), i/2, c.shape, c.Genes)
	}
	for _, slot := range parents {
		if l.canSubsume(slot) && l.contains(slot, c) {
			return slot, true
		}
	}
	able := l.candidates[:0]
	for i := range l.set {
		if slot := l.set[i].slot; l.canSubsume(slot) && l.contains(slot, c) {
			able = append(able, slot)
		}
	}
	l.candidates = able
	if len(able) == 0 {
		return 0, false
	}
	return able[int(l.uniform()*float64(len(able)))], true
}

func (l *Learner) matches(c *child, x []float64) bool {
	if l.genome.box {
		box := aligned(l.tips[:2*l.inputs]) // which boxes do not need
		box.set(c.shape)
		return box.boxDistance(x) <= inside
	}
	return c.shape.distance(x, inside) <= inside
}

// canSubsume reports whether a classifier is experienced and accurate.
func (l *Learner) canSubsume(slot int32) bool {
	cl := &l.classifiers[slot]
	return cl.Experience > l.settings.SubsumptionExperience && l.fitter.MAE(&cl.Model) < l.settings.TargetError
}

// allowance is how far beyond d² = 1 a tip still counts as inside. A clone's tips
// lie on its parent's edge, so rounding decides whether the parent keeps it or a
// larger classifier may. That is so in the paper's program too, and it sets how
// far condensation goes. The value was calibrated on the paper's final counts.
// Only the test that measures the counts without it changes it.
var allowance = 0x1p-48

// contains reports whether a classifier contains a child. For an ellipsoid, the
// tips at both ends of each of the child's axes stand in for the whole child.
func (l *Learner) contains(slot int32, c *child) bool {
	if l.genome.box {
		return l.genome.containsBox(l.classifiers[slot].Genes, c.Genes)
	}
	shape, n, edge := l.shape(slot), l.inputs, 1+allowance
	if n == 2 {
		e, t := (*ellipse)(shape), (*[8]float64)(l.tips)
		return e.distance(t[0], t[1]) <= edge && e.distance(t[2], t[3]) <= edge &&
			e.distance(t[4], t[5]) <= edge && e.distance(t[6], t[7]) <= edge
	}
	for tips := l.tips; len(tips) > 0; tips = tips[n:] {
		if shape.distance(tips[:n], edge) > edge {
			return false
		}
	}
	return true
}

// identical finds a classifier with exactly a child's genes. A mutant is taken to
// have none, as mutation draws from a continuum.
func (l *Learner) identical(c *child, parents [2]int32) (int32, bool) {
	if c.mutated > 0 {
		return 0, false
	}
	for _, slot := range parents {
		if slices.Equal(l.classifiers[slot].Genes, c.Genes) {
			return slot, true
		}
	}
	for _, slot := range l.near(c.shape[:l.inputs]) {
		if l.shape(slot)[0] == c.shape[0] && slices.Equal(l.classifiers[slot].Genes, c.Genes) {
			return slot, true
		}
	}
	return 0, false
}
