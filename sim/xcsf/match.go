package xcsf

import (
	"math"
	"slices"
)

// member is a classifier in the match set.
type member struct {
	slot        int32
	distance    float64 // d² to the point
	u, v        float64 // the point less the centre, if there are two inputs
	accuracy    float64 // κ·copies, during update
	copyFitness float64 // the fitness of one copy, after update
}

// matchKind is how a match set came about.
type matchKind int

const (
	containing  matchKind = iota // it is the classifiers that contain the point
	closestNear                  // it is the closest, and the first is near enough to cover the point
	closestFar                   // it is the closest, and even the first is far off
	none                         // nothing matches: it is the nearest classifier, if there is one
)

// inside is the largest d² that counts as inside an ellipsoid.
const inside = 1 - 0x1p-53

// nearby is the d² up to which closest matching counts as covering a point: twice
// a classifier's radii. It trains classifiers on the gaps between them, too.
const nearby = 4

// match forms the match set for x.
func (l *Learner) match(x []float64) matchKind {
	l.gains = l.gains[:0]
	if l.samples >= l.settings.EndAt && l.settings.Closest && l.copies > 0 {
		l.closest(x, l.settings.ClosestCount)
		if l.set[0].distance <= nearby {
			return closestNear
		}
		return closestFar
	}
	l.gather(l.near(x), x, inside)
	if len(l.set) > 0 {
		return containing
	}
	l.gather(l.usedSlots(), x, math.Inf(1))
	l.keepClosest(1)
	return none
}

// near lists, in order, slots that include every classifier that contains x.
func (l *Learner) near(x []float64) []int32 {
	switch {
	case l.index != nil:
		l.candidates = l.index.Candidates(l.candidates[:0], x)
	case l.boxes != nil:
		l.candidates = l.boxes.Candidates(l.candidates[:0], x)
	default:
		return l.usedSlots()
	}
	return l.candidates
}

// gather makes the match set of those slots whose d² to x is at most reach.
func (l *Learner) gather(slots []int32, x []float64, reach float64) {
	set, n := slices.Grow(l.set[:0], len(slots))[:len(slots)], 0
	if len(x) == 2 && !l.genome.box {
		shapes, x0, x1 := l.shapes, x[0], x[1]
		for _, slot := range slots {
			i := 6 * int(slot)
			e := (*ellipse)(shapes[i : i+6 : i+6])
			u, v := x0-e[0], x1-e[1]
			d := e.stretch(u, v)
			m := &set[n]
			m.slot, m.distance, m.u, m.v = slot, d, u, v // written even if not kept: a branch here is unpredictable
			if d <= reach {
				n++
			}
		}
	} else {
		for _, slot := range slots {
			var d float64
			switch {
			case l.genome.box:
				d = l.aligned(slot).boxDistance(x)
			case l.genome.angles == 0:
				d = l.aligned(slot).distance(x)
			default:
				d = l.shape(slot).distance(x, reach)
			}
			set[n].slot, set[n].distance = slot, d
			if d <= reach {
				n++
			}
		}
	}
	l.set = set[:n]
}

// closest makes the match set of the classifiers closest to x, by d², that
// together have enough copies. Those that contain x usually suffice.
func (l *Learner) closest(x []float64, copies int) {
	reach := math.Inf(1)
	l.gather(l.near(x), x, reach)
	if l.keepClosest(copies) {
		reach = l.set[len(l.set)-1].distance
	}
	if reach > inside { // one that the index left out may be closer
		l.gather(l.usedSlots(), x, reach)
		l.keepClosest(copies)
	}
}

// keepClosest sorts the match set by distance, and cuts it after the classifier
// that brings the copies up to those wanted. It reports whether there were enough.
func (l *Learner) keepClosest(wanted int) bool {
	set, kept, copies := l.set, 0, 0
	for _, m := range set {
		if copies >= wanted && m.distance >= set[kept-1].distance {
			continue
		}
		i := kept
		for ; i > 0 && set[i-1].distance > m.distance; i-- {
			set[i] = set[i-1]
		}
		set[i] = m
		kept++
		copies += l.classifiers[m.slot].Copies
		for copies-l.classifiers[set[kept-1].slot].Copies >= wanted {
			kept--
			copies -= l.classifiers[set[kept].slot].Copies
		}
	}
	l.set = set[:kept]
	return copies >= wanted
}

// degree is how far a member of the match set matches: 1, or under graded
// matching 1 − d². A set that reaches outside its ellipsoids is sorted, and its
// degrees fall to a half at the last member instead, so that all still count.
func (l *Learner) degree(m *member) float64 {
	if !l.settings.Local.Graded {
		return 1
	}
	if farthest := l.set[len(l.set)-1].distance; farthest > inside {
		return 1 - m.distance/(2*farthest)
	}
	return 1 - m.distance
}

// coverFitness is the fitness of a classifier made by covering.
const coverFitness = 0.01

// cover makes a classifier for a sample that nothing matches: a random
// shape around x that predicts y everywhere. It becomes the match set.
func (l *Learner) cover(x []float64, y float64) {
	s, c := &l.settings, &l.children[0]
	l.deleteDownTo(s.PopulationLimit - 1)

	if l.genome.box {
		l.coverBox(c.Genes, x)
	} else {
		l.coverEllipsoid(c.Genes, x)
	}
	l.genome.repair(c.Genes)
	l.genome.express(c.shape, c.Genes)
	l.fitter.Reset(&c.Model)
	c.Model.Weights[0] = y
	c.Fitness, c.Copies, c.SetSize, c.Experience, c.LastBred = coverFitness, 1, 1, 0, l.samples

	l.set, l.gains = append(l.set[:0], member{slot: l.add(c)}), l.gains[:0]
	l.narration.covered()
}

func (l *Learner) coverEllipsoid(genes, x []float64) {
	centre, radii, angles := l.genome.split(genes)
	copy(centre, x)
	for i := range radii {
		radii[i] = l.coverRadius()
	}
	for i := range angles {
		angles[i] = 2 * math.Pi * l.uniform()
	}
}

func (l *Learner) coverRadius() float64 {
	s := &l.settings
	least := min(s.MinCoverRadius, s.CoverRadius)
	return least + float64((s.CoverRadius-least)*l.uniform())
}
