package cells

import "fieldlab/internal/kit/vector"

// leastEvidence is the number of distinct samples that each half of a cut needs.
func (tr *Tree) leastEvidence() int { return 2*tr.basis.fitted + 2 }

// firstWeighing is the number of samples after which a trial is first weighed.
// Cuts chosen on fewer run in poor directions, which later cuts cannot mend.
func (tr *Tree) firstWeighing() int { return 40 + 3*tr.leastEvidence() }

// The best of many cuts always looks good, even in pure noise. So a cut must
// save more squared error than chance would: twice the noise's variance for
// each term that it adds, as in Akaike's criterion, and these further multiples
// of the variance where chance is the likelier explanation.
const (
	turnedDoubt    = 6  // it is not in the trial's first, most promising direction
	offCentreDoubt = 3  // it misses the cell's centre
	youngDoubt     = 15 // times the share of the cell's samples that came before the trial
	smallTreeDoubt = 10 // fading as cuts elsewhere show that the target is curved
)

// promise is the share of a cell's error that is added to the gain of its best
// cut. A cut into a large error opens the way for further ones.
const promise = 0.1

// clearGain is the share of its error that a cut removes at a clarity of 1.
const clearGain = 0.4

// tie is the least share by which a cut must beat an earlier one. Two cuts often
// part the samples alike, and rounding must not choose between them.
const tie = 1e-6

// weigh finds the cut that would lower c's mean absolute error most, among
// those that do better than chance.
func (tr *Tree) weigh(c *cell) {
	t := &c.Trial
	t.Best, t.Gain, t.Due = 0, 0, t.Seen+max(tr.leastEvidence(), t.Seen/8)
	fresh, terms := tr.freshness(t.Since), float64(tr.basis.fitted)
	halves := tr.halves(t, 0)
	vector.AddScaled(halves[0], 1, halves[1])
	whole := tr.measure(halves[0], fresh)
	rounding := 1e-9*squares(halves[0]) + 1e-24*whole.count*tr.largest*tr.largest
	hurdle := 2*terms + youngDoubt*float64(c.Experience-t.Seen)/float64(c.Experience) +
		smallTreeDoubt/(1+float64(len(tr.leaves))/10)

	best := 0.0
	for cut := range t.Offsets {
		halves := tr.halves(t, cut)
		if min(count(halves[0]), count(halves[1]))*fresh < float64(tr.leastEvidence()) {
			continue
		}
		below, above := tr.measure(halves[0], fresh), tr.measure(halves[1], fresh)
		left, doubt := below.leftOver+above.leftOver, tr.doubt(cut)
		noise := left / (whole.count*fresh - 2*terms)
		if saved := whole.leftOver - left; saved <= rounding || saved <= (hurdle+doubt)*noise {
			continue
		}
		after := (below.count*below.error + above.count*above.error) / whole.count
		gain := whole.error - after
		// Doubt also handicaps the race. One variance more in the summed
		// squares of n samples raises their mean absolute error by 1/2n.
		if score := gain - after*doubt/(2*whole.count*fresh); score > best*(1+tie) {
			best, t.Best, t.Gain = score, cut, gain+promise*whole.error
			part := gain / (clearGain * whole.error)
			t.Clarity = min(1, part*part)
		}
	}
}

// doubt is the part of a cut's hurdle that depends on where it lies.
func (tr *Tree) doubt(cut int) (doubt float64) {
	borders := len(tr.borders)
	if cut/borders != 0 {
		doubt += turnedDoubt
	}
	if cut%borders != borders/2 {
		doubt += offCentreDoubt
	}
	return doubt
}

// quality is how well one polynomial can fit a set of samples.
type quality struct {
	count    float64
	leftOver float64 // its summed squared error on those samples
	error    float64 // its estimated mean absolute error on new ones
}

// measure fits a polynomial to s, in which a share fresh of the samples are distinct.
func (tr *Tree) measure(s sums, fresh float64) quality {
	q := quality{count: count(s), leftOver: tr.solver.leftOver(s, tr.basis.fitted, 0)}
	terms := float64(tr.basis.fitted)
	q.error = meanAbsolute(variance(q.leftOver, q.count, max(q.count*fresh, terms+1), terms))
	return q
}
