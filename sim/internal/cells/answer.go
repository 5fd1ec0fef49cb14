package cells

import "fieldlab/internal/kit/vector"

// jump is the squared difference between a cut's two sides, in their lesser
// variance, at which it has half its width.
const jump = 10

// Answer is one cell's answer at a point.
type Answer struct {
	Tree *BatchTree
	Cell int
	// Share is the cell's part in its tree. Those of one tree add up to 1.
	Share float64
	// Value is its answer, and Difference how that would change with mix.
	Value, Difference float64
	// Variance is its estimate of its squared error, and Distance the mean
	// square of the point's coordinates: about 1 among the cell's own samples.
	Variance, Distance float64
	// Clipped is set if the polynomial has left the cell's range of outputs.
	Clipped bool
}

// Answers appends the answers at x of the cell that holds it, and of those beyond nearby cuts.
func (gr *Grower) Answers(all []Answer, g *BatchTree, x []float64, mix float64) []Answer {
	return gr.answers(all, g, g.root(), 1, x, mix)
}

// answers appends the answers under a cut or of a cell, with shares that add up to 1.
// The cuts' widths are multiplied by narrow, which falls on the way to the cells that count for
// little. That bounds the work, and leaves no step.
func (gr *Grower) answers(all []Answer, g *BatchTree, at int32, narrow float64, x []float64, mix float64) []Answer {
	for at >= 0 {
		s := gr.softCut(g, at)
		near, far, distance, width := g.Sides[2*at], g.Sides[2*at+1], -gr.distance(g, at, x), narrow*s[1]
		if distance < 0 {
			near, far, distance = far, near, -distance
		}
		if distance >= width {
			at = near
			continue
		}
		start, part := len(all), beyond(distance, width)
		all = gr.answers(all, g, near, narrow*(1-part), x, mix)
		middle := len(all)
		all = gr.answers(all, g, far, narrow*part, x, mix)
		// Sides that disagree by far more than their errors have a jump between them, which stays sharp.
		own, ownVariance := mean(all[start:middle])
		other, otherVariance := mean(all[middle:])
		if gap := (own - other) * (own - other); gap > 0 {
			part = beyond(distance, width/(1+gap/(jump*min(ownVariance, otherVariance))))
		}
		for i := range all[start:middle] {
			all[start+i].Share *= 1 - part
		}
		if part == 0 {
			return all[:middle]
		}
		for i := range all[middle:] {
			all[middle+i].Share *= part
		}
		return all
	}
	return append(all, gr.Answer(g, int(^at), x, mix))
}

func mean(all []Answer) (value, variance float64) {
	for i := range all {
		v := &all[i]
		value, variance = value+float64(v.Share*v.Value), variance+float64(v.Share*v.Variance)
	}
	return value, variance
}

// Answer is the answer of cell k at x, inside the cell or not.
func (gr *Grower) Answer(g *BatchTree, k int, x []float64, mix float64) Answer {
	c := gr.leaf(g, k)
	phi := gr.terms(c, x)
	z := phi[1 : 1+len(x)]
	v := Answer{Tree: g, Cell: k, Share: 1, Variance: c[leafVariance], Distance: vector.Dot(z, z) / float64(len(z))}
	v.Value = vector.Dot(gr.mixed(g, k, mix), phi)
	switch {
	case v.Value < c[leafLow]:
		v.Value, v.Clipped = c[leafLow], true
	case v.Value > c[leafHigh]:
		v.Value, v.Clipped = c[leafHigh], true
	case len(g.Differences) > 0:
		v.Difference = vector.Dot(part(g.Differences, gr.tr.basis.fitted, k), phi)
	}
	return v
}

// AddSlope adds the slope at x of the polynomial behind an answer, times its share.
func (gr *Grower) AddSlope(gradient []float64, a Answer, x []float64, mix float64) {
	gr.addSlope(gradient, a.Share, gr.leaf(a.Tree, a.Cell), gr.mixed(a.Tree, a.Cell, mix), x)
}

func (gr *Grower) addSlope(gradient []float64, share float64, c leaf, weights, x []float64) {
	slope := gr.tr.basis.differentiate(gr.tr.work.product, weights, gr.terms(c, x))
	axes := c[leafHead+len(x):]
	if !gr.tr.square {
		triangle(axes).SolveTransposed(slope)
	}
	for i, s := range slope {
		if gr.tr.square {
			s /= axes[i]
		}
		gradient[i] += float64(share * bounded(s, largestWeight))
	}
}
