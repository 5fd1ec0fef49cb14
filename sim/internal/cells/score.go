package cells

import "fieldlab/internal/kit/vector"

// leastSamples is the effective sample size that each half of a cut needs.
func (tr *Tree) leastSamples() int { return 2*tr.basis.fitted + 2 }

// firstScoring is the number of samples after which candidates are first scored. Cuts chosen on
// fewer run in poor directions, which later cuts cannot mend.
func (tr *Tree) firstScoring() int { return 40 + 3*tr.leastSamples() }

// The best of many cuts always looks good, even in pure noise. So a cut must
// save more squared error than chance would: twice the noise's variance for
// each term that it adds, as in Akaike's criterion, and these further multiples
// of the variance where chance is the likelier explanation.
const (
	turnedPenalty    = 6  // it is not in the first direction, that of most curvature
	offCentrePenalty = 3  // it misses the cell's centre
	earlyPenalty     = 15 // times the share of the cell's samples that came before its candidates
	smallTreePenalty = 10 // fading as cuts elsewhere show that the target is curved
)

// lookahead is the share of a cell's error that is added to the gain of its best cut, since a cut
// into a large error makes further ones possible.
const lookahead = 0.1

// noiselessGain is the share of its error that a cut removes at a signal of 1.
const noiselessGain = 0.4

// tie is the least share by which a cut must beat an earlier one. Two cuts often
// part the samples alike, and rounding must not choose between them.
const tie = 1e-6

// scoreCuts finds the significant cut that would lower c's mean absolute error most.
func (tr *Tree) scoreCuts(c *cell) {
	t := &c.Candidates
	t.Best, t.Gain, t.Due = 0, 0, t.Seen+max(tr.leastSamples(), t.Seen/8)
	fresh, terms := tr.effectiveShare(t.Since), float64(tr.basis.fitted)
	halves := tr.halves(t, 0)
	vector.AddScaled(halves[0], 1, halves[1])
	whole := tr.measure(halves[0], fresh)
	rounding := float64(1e-9*squares(halves[0])) + float64(1e-24*whole.count*tr.largest*tr.largest)
	threshold := 2*terms + earlyPenalty*float64(c.Experience-t.Seen)/float64(c.Experience) +
		smallTreePenalty/(1+float64(len(tr.leaves))/10)

	best := 0.0
	for cut := range t.Offsets {
		halves := tr.halves(t, cut)
		if min(count(halves[0]), count(halves[1]))*fresh < float64(tr.leastSamples()) {
			continue
		}
		below, above := tr.measure(halves[0], fresh), tr.measure(halves[1], fresh)
		left, penalty := below.residual+above.residual, tr.penalty(cut)
		noise := left / (float64(whole.count*fresh) - 2*terms)
		if saved := whole.residual - left; saved <= rounding || saved <= (threshold+penalty)*noise {
			continue
		}
		after := (float64(below.count*below.error) + float64(above.count*above.error)) / whole.count
		gain := whole.error - after
		// The penalty also counts in ranking the cuts. One variance more in the summed
		// squares of n samples raises their mean absolute error by 1/2n.
		if score := gain - after*penalty/(2*whole.count*fresh); score > best*(1+tie) {
			best, t.Best, t.Gain = score, cut, gain+float64(lookahead*whole.error)
			part := gain / (noiselessGain * whole.error)
			t.Signal = min(1, part*part)
		}
	}
}

// penalty is the part of a cut's threshold that depends on where it lies.
func (tr *Tree) penalty(cut int) (penalty float64) {
	borders := len(tr.borders)
	if cut/borders != 0 {
		penalty += turnedPenalty
	}
	if cut%borders != borders/2 {
		penalty += offCentrePenalty
	}
	return penalty
}

// quality is how well one polynomial can fit a set of samples.
type quality struct {
	count    float64
	residual float64 // its summed squared error on those samples
	error    float64 // its estimated mean absolute error on new ones
}

// measure fits a polynomial to s, whose effective sample size is a share fresh of its weight.
func (tr *Tree) measure(s sums, fresh float64) quality {
	q := quality{count: count(s), residual: tr.solver.residual(s, tr.basis.fitted, 0)}
	terms := float64(tr.basis.fitted)
	q.error = meanAbsolute(variance(q.residual, q.count, max(q.count*fresh, terms+1), terms))
	return q
}
