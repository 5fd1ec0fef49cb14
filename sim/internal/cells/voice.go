package cells

import "fieldlab/internal/kit/vector"

// jump is the squared difference between a seam's two sides, in their lesser
// variance, at which it has half its width.
const jump = 10

// Voice is one cell's answer at a point.
type Voice struct {
	Tree *Grown
	Cell int
	// Share is the cell's part in its tree. Those of one tree add up to 1.
	Share float64
	// Value is its answer, and Lean how that would change with boldness.
	Value, Lean float64
	// Variance is its estimate of its squared error, and Distance the mean
	// square of the point's coordinates: about 1 among the cell's own samples.
	Variance, Distance float64
	// Held is set if the polynomial has left the cell's range of outputs.
	Held bool
}

// Hear appends the voices at x: of the cell that holds it, and of those beyond nearby seams.
func (nu *Nursery) Hear(voices []Voice, g *Grown, x []float64, boldness float64) []Voice {
	return nu.hear(voices, g, g.root(), 1, x, boldness)
}

// hear appends the voices under a cut or of a cell, with shares that add up to 1.
// Seams narrow by a factor, which falls on the way to the cells that count for
// little. That bounds the work, and leaves no step.
func (nu *Nursery) hear(voices []Voice, g *Grown, at int32, narrow float64, x []float64, boldness float64) []Voice {
	for at >= 0 {
		s := nu.seam(g, at)
		near, far, distance, width := g.Sides[2*at], g.Sides[2*at+1], -s.distance(x), narrow*s[1]
		if distance < 0 {
			near, far, distance = far, near, -distance
		}
		if distance >= width {
			at = near
			continue
		}
		start, part := len(voices), beyond(distance, width)
		voices = nu.hear(voices, g, near, narrow*(1-part), x, boldness)
		middle := len(voices)
		voices = nu.hear(voices, g, far, narrow*part, x, boldness)
		// Sides that disagree by far more than their errors have a jump between them, which stays sharp.
		own, ownVariance := mean(voices[start:middle])
		other, otherVariance := mean(voices[middle:])
		if gap := (own - other) * (own - other); gap > 0 {
			part = beyond(distance, width/(1+gap/(jump*min(ownVariance, otherVariance))))
		}
		for i := range voices[start:middle] {
			voices[start+i].Share *= 1 - part
		}
		if part == 0 {
			return voices[:middle]
		}
		for i := range voices[middle:] {
			voices[middle+i].Share *= part
		}
		return voices
	}
	return append(voices, nu.Ask(g, int(^at), x, boldness))
}

func mean(voices []Voice) (value, variance float64) {
	for i := range voices {
		v := &voices[i]
		value, variance = value+v.Share*v.Value, variance+v.Share*v.Variance
	}
	return value, variance
}

// Ask is the answer of cell k at x, inside the cell or not.
func (nu *Nursery) Ask(g *Grown, k int, x []float64, boldness float64) Voice {
	c := nu.leaf(g, k)
	phi := nu.terms(c, x)
	z := phi[1 : 1+len(x)]
	v := Voice{Tree: g, Cell: k, Share: 1, Variance: c[leafVariance], Distance: vector.Dot(z, z) / float64(len(z))}
	v.Value = vector.Dot(nu.mixed(g, k, boldness), phi)
	switch {
	case v.Value < c[leafLow]:
		v.Value, v.Held = c[leafLow], true
	case v.Value > c[leafHigh]:
		v.Value, v.Held = c[leafHigh], true
	case len(g.Leans) > 0:
		v.Lean = vector.Dot(part(g.Leans, nu.tr.basis.fitted, k), phi)
	}
	return v
}

// AddSlope adds share × the slope at x of the polynomial of cell k.
func (nu *Nursery) AddSlope(gradient []float64, share float64, g *Grown, k int, x []float64, boldness float64) {
	c := nu.leaf(g, k)
	slope := nu.tr.basis.differentiate(nu.tr.work.product, nu.mixed(g, k, boldness), nu.terms(c, x))
	axes := c[leafHead+len(x):]
	if !nu.tr.square {
		triangle(axes).solveTransposed(slope)
	}
	for i, s := range slope {
		if nu.tr.square {
			s /= axes[i]
		}
		gradient[i] += share * bounded(s, largestWeight)
	}
}
