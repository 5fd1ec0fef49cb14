package lwpr

import "math"

// activation is a field's part in one sample or prediction.
type activation struct {
	field    *field
	place    int     // the field's place in Learner.fields
	distance float64 // q
	weight   float64 // w
	output   float64 // the field's own answer, if it votes
	fit      fit     // how its update went, if it learns
}

// learningThreshold is the activation up to which a field ignores a sample.
const learningThreshold = 0.001

func (a *activation) learns() bool { return a.weight > learningThreshold }

func (a *activation) votes(cutoff float64) bool { return a.weight > cutoff && a.field.Trusted }

// activate lists the fields within reach of x in l.active.
func (l *Learner) activate(x []float64) {
	l.active = l.active[:0]
	switch candidates, indexed := l.index.candidates(x); {
	case !indexed:
		for place := range l.fields {
			l.try(place, x)
		}
	case l.planar:
		l.activatePlanar(candidates, x[0], x[1])
	default:
		for _, place := range candidates {
			l.try(int(place), x)
		}
	}
}

// try activates one field, if x is within its reach.
func (l *Learner) try(place int, x []float64) {
	f := l.fields[place]
	if q := l.distance(f, x, l.reach); q < l.reach {
		l.active = append(l.active, activation{field: f, place: place, distance: q, weight: l.settings.Kernel.weight(q)})
	}
}

// distance is q = (x−c)ᵀD(x−c), if that is below limit.
func (l *Learner) distance(f *field, x []float64, limit float64) float64 {
	subtract(l.work.offset, x, f.Centre)
	return l.shape.distance(f.Factor, l.work.offset, limit)
}

// reach is the squared distance at which an activation has fallen below every
// threshold that it is ever compared with.
func (s *Settings) reach() float64 {
	if s.Kernel == Bisquare {
		return 4
	}
	least := min(learningThreshold, s.Cutoff, templateShare*s.WGen, s.WPrune)
	const margin = 1e-6 // for rounding
	return min(-2*math.Log(least)+margin, 2*decayLimit)
}

// weight is the activation w at a squared distance q that is within reach.
func (k Kernel) weight(q float64) float64 {
	if k == Bisquare {
		return (1 - q/4) * (1 - q/4)
	}
	return decay(q / 2)
}

// derivatives are w′ and w″, with respect to q.
func (k Kernel) derivatives(q, w float64) (first, second float64) {
	if k == Bisquare {
		return -(1 - q/4) / 2, 1.0 / 8
	}
	return -w / 2, w / 4
}
