package cells

import "fieldlab/internal/kit/vector"

// The shape of the blend.
const (
	// reach is how near a cut must be, in the home cell's standard deviations,
	// for the cells beyond it to be heard.
	reach = 2
	// mostVoices bounds the work of one prediction.
	mostVoices = 32
	// A neighbour's weight is halved when its answer differs from the home
	// cell's by this many times that cell's error: the first where the error is
	// all noise, and the sum of both where it is all curvature.
	noisyTolerance, clearTolerance = 0.6, 15
)

// voice is one cell's part in a prediction.
type voice struct {
	leaf         *node
	terms        []float64 // φ in the cell's frame, with room for a residual
	value, share float64
}

// blend answers at x, which lies in the cell of home, with a weighted mean of
// that cell's answer and its neighbours'. It lists them in tr.work.voices, home first.
func (tr *Tree) blend(home *node, x []float64) float64 {
	tr.work.voices = tr.work.voices[:0]
	tr.hear(home, x)
	crossings := 2 // enough to reach the cells that touch only a corner
	if tr.basis.inputs > 3 {
		crossings = 1 // Among many inputs nearly every cut is near.
	}
	tr.gather(tr.root, home, x, crossings)

	voices, c := tr.work.voices, home.cell
	tolerance := noisyTolerance + clearTolerance*c.Clarity*c.Clarity
	allowed, own, total := tolerance*tolerance*c.Variance, voices[0].value, 0.0
	for i := range voices {
		// A neighbour that disagrees is probably beyond a crease or a jump.
		v := &voices[i]
		if d := v.value - own; d*d > 0 {
			v.share /= 1 + bounded(d*d, largestSum)/allowed
		}
		total += v.share
	}
	pull := 0.0
	for i := range voices {
		v := &voices[i]
		v.share /= total
		pull += v.share * (v.value - own)
	}
	return own + pull
}

// gather hears the cells under n, other than home, that x would fall in if it
// were on the wrong side of up to so many nearby cuts.
func (tr *Tree) gather(n, home *node, x []float64, crossings int) {
	for n.cell == nil && len(tr.work.voices) < mostVoices {
		distance, side := vector.Dot(n.cut.Normal, x)-n.cut.Offset, 0
		if distance > 0 {
			side = 1
		}
		if crossings > 0 && distance*distance < reach*reach*home.cell.varianceAlong(n.cut.Normal) {
			tr.gather(n.sides[1-side], home, x, crossings-1)
		}
		n = n.sides[side]
	}
	if n != home && len(tr.work.voices) < mostVoices {
		tr.hear(n, x)
	}
}

// hear adds a leaf's answer at x to the voices. Its weight is (1+|z|²/16)⁻⁴, a
// bell about the cell's centre that never quite reaches zero.
func (tr *Tree) hear(leaf *node, x []float64) {
	terms := tr.work.voiceTerms[len(tr.work.voices)]
	value, z := tr.answer(leaf.cell, x, terms), terms[1:1+len(x)]
	q := 1 / (1 + vector.Dot(z, z)/16)
	tr.work.voices = append(tr.work.voices, voice{leaf, terms, value, q * q * q * q})
}

// correct moves the polynomials of the last blend so as to lessen its error.
//
// Least squares fits each cell as if it answered alone, and on a curved target
// a blend of such fits errs all to one side. Small corrections, trained on the
// blend's own error, make the cells' errors cancel instead. The rule is
// normalised LMS, in which a cell takes blame in proportion to its share and its
// variance, so that a cell that fits exactly is left alone. Steps shrink with
// experience, and with noise, which they would only chase.
func (tr *Tree) correct(blendError float64) {
	const firstStep, settling, caution = 0.5, 100, 0.2
	norm := caution * blendError * blendError // One wild sample moves nothing far.
	for _, v := range tr.work.voices {
		phi := v.terms[:tr.basis.fitted]
		norm += v.leaf.cell.Variance * v.share * v.share * vector.Dot(phi, phi)
	}
	if norm == 0 {
		return
	}
	for _, v := range tr.work.voices {
		c := v.leaf.cell
		c.Corrected += v.share
		step := firstStep * c.Clarity / (1 + c.Corrected/settling)
		step *= c.Variance / norm * v.share * blendError
		for t, old := range c.Correction {
			c.Correction[t] = bounded(old+step*v.terms[t], largestWeight)
			c.Weights[t] += c.Correction[t] - old
		}
	}
}
