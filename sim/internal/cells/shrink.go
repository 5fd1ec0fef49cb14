package cells

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// An answer is outlying beyond so many times the largest output. A polynomial overshoots a jump or
// a new peak by less. A table soon shows all its outputs.
const outlyingInStream, outlyingInTable = 4, 1.5

// shrink moves the last blend's answer at x towards the cell's mean output if it is outlying, as
// it can be where a cell's samples leave some slope undetermined. The further out it is, the
// nearer it comes to that mean. Kept is the share of its distance from the mean that is left.
//
// A tree of one cell is left alone, and beyond the range of the inputs the bound widens as a plane
// would rise, so that a trend can be followed.
func (tr *Tree) shrink(value float64, x []float64) (shrunk, kept float64) {
	limit := outlyingInStream * tr.largest
	if tr.settings.DistinctSamples > 0 {
		limit = outlyingInTable * tr.largest
	}
	if math.Abs(value) <= limit || len(tr.leaves) == 1 {
		return value, 1
	}
	beyond := 0.0 // in half ranges
	for i, v := range x {
		if span := tr.high[i] - tr.low[i]; span > 0 {
			beyond = max(beyond, 2*max(v-tr.high[i], tr.low[i]-v)/span)
		}
	}
	if limit *= 1 + beyond; math.Abs(value) <= limit {
		return value, 1
	}
	mean, ratio := bounded(tr.meanOutput(tr.work.members[0].leaf.cell), tr.largest), limit/value
	kept = ratio * ratio * (math.Copysign(limit, value) - mean) / (value - mean)
	return mean + float64(kept*(value-mean)), kept
}

// meanOutput is the mean of the outputs behind c's sums.
func (tr *Tree) meanOutput(c *cell) float64 {
	totals := tr.work.product // of each term, and of the residual
	for t := range totals {
		totals[t] = c.Sums.Row(t)[0]
	}
	return (vector.Dot(c.Baseline, totals) + totals[tr.basis.terms]) / count(c.Sums)
}
