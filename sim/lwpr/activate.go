package lwpr

import (
	"slices"

	"fieldlab/internal/kit/portable"
)

// activation is a field's part in one sample or prediction.
type activation struct {
	field    *field
	place    int     // the field's place in Learner.fields
	distance float64 // q
	weight   float64 // w
	output   float64 // the field's own answer, if it votes
	trust    float64 // how far that counts, under Settings.Fallback
	fit      fit     // how its update went, if it learns
}

// learningThreshold is the activation up to which a field ignores a sample.
const learningThreshold = 0.001

func (a *activation) learns() bool { return a.weight > learningThreshold }

func (a *activation) votes(cutoff float64) bool { return a.weight > cutoff && a.field.Trusted }

// activate lists the fields within reach of x in l.active.
func (l *Learner) activate(x []float64) {
	l.work.point++
	candidates, indexed := l.index.candidates(x)
	if indexed && l.planar {
		l.activatePlanar(candidates, x[0], x[1])
		return
	}
	if !indexed {
		for len(l.work.places) < len(l.fields) {
			l.work.places = append(l.work.places, int32(len(l.work.places)))
		}
		candidates = l.work.places[:len(l.fields)]
	}
	active, count, along := slices.Grow(l.active[:0], len(candidates))[:len(candidates)], 0, l.work.along
	for _, place := range candidates {
		f := l.fields[place]
		if q := l.shape.distance(along[int(place)*len(x):], f.Factor, x, f.Centre, l.reach); q < l.reach {
			a := &active[count]
			a.field, a.place, a.distance = f, int(place), q
			count++
		}
	}
	l.active = active[:count]
	for i := range l.active {
		l.active[i].weight = l.settings.Kernel.weight(l.active[i].distance)
	}
}

// distance is q = (x−c)ᵀD(x−c), if that is below limit.
func (l *Learner) distance(f *field, x []float64, limit float64) float64 {
	return l.shape.distance(l.work.residual, f.Factor, x, f.Centre, limit)
}

// reach is the squared distance at which an activation has fallen below every
// threshold that it is ever compared with.
func (s *Settings) reach() float64 {
	if s.Kernel == Bisquare {
		return 4
	}
	least := min(learningThreshold, s.Cutoff, templateShare*s.WGen, s.WPrune)
	const margin = 1e-6 // for rounding
	return min(float64(-2*portable.Log(least))+margin, 2*decayLimit)
}

// weight is the activation w at a squared distance q that is within reach.
func (k Kernel) weight(q float64) float64 {
	if k == Bisquare {
		return (1 - float64(q/4)) * (1 - float64(q/4))
	}
	return decay(q / 2)
}

// derivatives are w′ and w″, with respect to q.
func (k Kernel) derivatives(q, w float64) (first, second float64) {
	if k == Bisquare {
		return -(1 - float64(q/4)) / 2, 1.0 / 8
	}
	return -w / 2, w / 4
}
