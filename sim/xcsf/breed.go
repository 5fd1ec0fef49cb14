package xcsf

import "math"

// child is a classifier that is not yet in the population.
type child struct {
	classifier
	shape   ellipsoid
	mutated int // how many of its genes
}

// childFitness is the share of a parent copy's fitness that a child starts with.
const childFitness = 0.1

// breedingIsDue reports whether the match set's copies have waited θ_GA samples
// on average. If so, their wait starts again.
func (l *Learner) breedingIsDue() bool {
	set, classifiers, now := l.set, l.classifiers, l.samples
	waited, copies := 0, 0
	for i := range set {
		cl := &classifiers[set[i].slot]
		waited += cl.Copies * (now - cl.LastBred)
		copies += cl.Copies
	}
	wait := float64(waited) / float64(copies)
	l.narration.waited(wait)
	if wait < float64(l.settings.BreedingInterval) {
		return false
	}
	for i := range set {
		classifiers[set[i].slot].LastBred = now
	}
	return true
}

// tournament picks a parent. Each copy in the match set enters with chance τ,
// and the entrant with the most fitness to a copy wins. Only a classifier that
// would take the lead needs to draw whether it entered.
func (l *Learner) tournament() int32 {
	set, classifiers := l.set, l.classifiers
	winner, best := int32(-1), 0.0
	for winner < 0 {
		for i := range set {
			if m := &set[i]; m.copyFitness > best && l.uniform() >= power(1-l.settings.TournamentShare, classifiers[m.slot].Copies) {
				winner, best = m.slot, m.copyFitness
			}
		}
	}
	return winner
}

// breed makes two children. A child inherits its parent's weights, but starts
// from the prior covariance, so that it can fit its own field.
func (l *Learner) breed(parents [2]int32) {
	for i, slot := range parents {
		c, parent := &l.children[i], &l.classifiers[slot]
		c.assign(parent)
		l.fitter.Restart(&c.Model)
		c.Fitness = childFitness*parent.Fitness/float64(parent.Copies) + tiny
		c.Copies, c.Experience, c.mutated = 1, 0, 0
	}
	swapped := 0
	if !l.condensing() {
		swapped = l.cross(&l.children[0], &l.children[1])
		l.mutate(&l.children[0], parents[0])
		l.mutate(&l.children[1], parents[1])
	}
	for i := range l.children {
		c := &l.children[i]
		l.genome.repair(c.Genes)
		l.genome.express(c.shape, c.Genes)
	}
	l.narration.bred(swapped)
}

// cross averages what two children have learned and, with chance χ, swaps each
// of their genes on the toss of a coin. It returns how many it swapped.
func (l *Learner) cross(a, b *child) (swapped int) {
	average := func(p, q *float64) {
		*p = (*p + *q) / 2
		*q = *p
	}
	average(&a.Fitness, &b.Fitness)
	average(&a.Model.Error, &b.Model.Error)
	for i := range a.Model.Weights {
		average(&a.Model.Weights[i], &b.Model.Weights[i])
	}
	if l.uniform() >= l.settings.CrossoverRate {
		return 0
	}
	for i := range a.Genes {
		if l.uniform() < 0.5 {
			a.Genes[i], b.Genes[i] = b.Genes[i], a.Genes[i]
			swapped++
		}
	}
	return swapped
}

// mutate changes each of a child's genes with chance μ.
func (l *Learner) mutate(c *child, parent int32) {
	mu := l.settings.Mutations / float64(len(c.Genes))
	if l.genome.box {
		l.mutateBox(c, mu)
		return
	}
	centre, radii, angles := l.genome.split(c.Genes)

	for i := range centre { // up to one radius along an axis of the parent
		if l.uniform() < mu {
			l.genome.alongAxis(centre, 2*l.uniform()-1, i, l.shape(parent), l.classifiers[parent].Genes)
			c.mutated++
		}
	}
	if c.mutated > 0 {
		for i, v := range centre {
			centre[i] = min(max(v, 0), 1)
		}
	}
	for i := range radii { // up to double, or down to half
		if l.uniform() < mu {
			change := 2*l.uniform() - 1
			if change < 0 {
				change /= 2
			}
			radii[i] *= 1 + change
			c.mutated++
		}
	}
	for i := range angles { // up to 45° either way
		if l.uniform() < mu {
			angles[i] += float64((2*l.uniform() - 1) * math.Pi / 4)
			angles[i] -= float64(2 * math.Pi * math.Floor(angles[i]/(2*math.Pi)))
			c.mutated++
		}
	}
}
