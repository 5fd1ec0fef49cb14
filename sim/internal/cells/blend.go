package cells

import "fieldlab/internal/kit/vector"

// The shape of the blend.
const (
	// reach is how near a cut must be, in the home cell's standard deviations, for the cells
	// beyond it to join the blend.
	reach = 2
	// mostBlended bounds the work of one prediction.
	mostBlended = 32
	// A neighbour's weight is halved when its answer differs from the home
	// cell's by this many times that cell's error: the first where the error is
	// all noise, and the sum of both where it is all curvature.
	noisyTolerance, clearTolerance = 0.6, 15
)

// member is one cell's part in a blend.
type member struct {
	leaf         *node
	terms        []float64 // φ in the cell's frame, with room for a residual
	value, share float64
}

// blend answers at x, which lies in the cell of home, with a weighted mean of
// that cell's answer and its neighbours'. It lists them in tr.work.members, home first.
func (tr *Tree) blend(home *node, x []float64) float64 {
	tr.work.members = tr.work.members[:0]
	tr.include(home, x)
	crossings := 2 // enough to reach the cells that touch only a corner
	if tr.basis.inputs > 3 {
		crossings = 1 // Among many inputs nearly every cut is near.
	}
	tr.includeNeighbours(tr.root, home, x, crossings)

	members, c := tr.work.members, home.cell
	tolerance := noisyTolerance + float64(clearTolerance*c.Signal*c.Signal)
	allowed, own, total := tolerance*tolerance*c.Variance, members[0].value, 0.0
	for i := range members {
		// A neighbour that disagrees is probably beyond a crease or a jump.
		v := &members[i]
		if d := v.value - own; d*d > 0 {
			v.share /= 1 + bounded(d*d, largestSum)/allowed
		}
		total += v.share
	}
	pull := 0.0
	for i := range members {
		v := &members[i]
		v.share /= total
		pull += float64(v.share * (v.value - own))
	}
	return own + pull
}

// includeNeighbours includes the cells under n, other than home, that x would fall in if it were
// on the other side of up to so many nearby cuts.
func (tr *Tree) includeNeighbours(n, home *node, x []float64, crossings int) {
	for n.cell == nil && len(tr.work.members) < mostBlended {
		distance, side := vector.Dot(n.cut.Normal, x)-n.cut.Offset, 0
		if distance > 0 {
			side = 1
		}
		if crossings > 0 && distance*distance < reach*reach*home.cell.varianceAlong(n.cut.Normal) {
			tr.includeNeighbours(n.sides[1-side], home, x, crossings-1)
		}
		n = n.sides[side]
	}
	if n != home && len(tr.work.members) < mostBlended {
		tr.include(n, x)
	}
}

// include adds a leaf's answer at x to the blend. Its weight is (1+|z|²/16)⁻⁴, a rational
// quadratic kernel about the cell's centre.
func (tr *Tree) include(leaf *node, x []float64) {
	terms := tr.work.memberTerms[len(tr.work.members)]
	value, z := tr.answer(leaf.cell, x, terms), terms[1:1+len(x)]
	q := 1 / (1 + float64(vector.Dot(z, z)/16))
	tr.work.members = append(tr.work.members, member{leaf, terms, value, q * q * q * q})
}

// correct moves the polynomials of the last blend so as to lessen its error.
//
// Least squares fits each cell as if it answered alone, and on a curved target a blend of such
// fits is biased. Small corrections, trained on the blend's own error, cancel that bias. The rule
// is normalised LMS. A cell's step is in proportion to its share and its variance, so one that
// fits exactly is left alone, and it shrinks with experience and with noise.
func (tr *Tree) correct(blendError float64) {
	const firstStep, halvedAfter, damping = 0.5, 100, 0.2
	norm := damping * blendError * blendError // One outlier moves nothing far.
	for _, v := range tr.work.members {
		phi := v.terms[:tr.basis.fitted]
		norm += float64(v.leaf.cell.Variance * v.share * v.share * vector.Dot(phi, phi))
	}
	if norm == 0 {
		return
	}
	for _, v := range tr.work.members {
		c := v.leaf.cell
		c.Corrected += v.share
		step := firstStep * c.Signal / (1 + c.Corrected/halvedAfter)
		step *= c.Variance / norm * v.share * blendError
		for t, old := range c.Correction {
			c.Correction[t] = bounded(old+float64(step*v.terms[t]), largestWeight)
			c.Weights[t] += c.Correction[t] - old
		}
	}
}
