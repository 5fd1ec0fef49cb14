package split

import "math"

// trial is a cell's race between candidate cuts. Along each of several
// directions the cell is sliced into slabs, each with sums of its own. Every
// border between two slabs is a candidate, and adding up the slabs on either
// side of it gives the sums that the two halves would have.
type trial struct {
	// Open is false until the first cell has seen enough samples to have a shape.
	Open bool `json:"open"`
	// Normals holds a vector to each direction, Offsets the rising values of
	// normal·x at its borders, and Slabs the sums between them.
	Normals []float64 `json:"normals"`
	Offsets []float64 `json:"offsets"`
	Slabs   []float64 `json:"slabs"`
	// Seen counts the cell's samples after number Since. The cuts are next
	// weighed when it reaches Due.
	Since int `json:"since"`
	Seen  int `json:"seen"`
	Due   int `json:"due"`
	// Best indexes the best cut's offset. Gain is how much it would lower the
	// cell's mean absolute error, or 0 if no cut does better than chance.
	Best int     `json:"best"`
	Gain float64 `json:"gain"`
}

func (l *Learner) normal(t *trial, direction int) []float64 {
	return t.Normals[direction*l.basis.inputs:][:l.basis.inputs]
}

// enter adds the sums of one sample at x to its slab in each direction.
func (l *Learner) enter(t *trial, x []float64, one sums) {
	borders := len(l.borders)
	for d := range l.directions {
		along, slab := dot(l.normal(t, d), x), d*(borders+1)
		for _, offset := range t.Offsets[d*borders:][:borders] {
			if along > offset {
				slab++
			}
		}
		s := t.Slabs[slab*len(one):][:len(one)]
		for i, v := range one {
			s[i] += v
		}
	}
	t.Seen++
}

// halves adds up the slabs on either side of a cut. The result is valid until
// the next call.
func (l *Learner) halves(t *trial, cut int) [2]sums {
	halves, borders := l.work.halves, len(l.borders)
	size, first := len(halves[0]), cut/borders*(borders+1)
	clear(halves[0])
	clear(halves[1])
	for slab := range borders + 1 {
		side := halves[0]
		if slab > cut%borders {
			side = halves[1]
		}
		addScaled(side, 1, t.Slabs[(first+slab)*size:][:size])
	}
	return halves
}

// leastEvidence is the number of distinct samples that each half of a cut needs.
func (l *Learner) leastEvidence() int { return int(P.LeastA*float64(l.basis.fitted) + P.LeastB) }

// weigh finds the cut that would lower c's mean absolute error most.
func (l *Learner) weigh(c *cell) {
	t := &c.Trial
	t.Best, t.Gain, t.Due = 0, 0, t.Seen+max(l.leastEvidence(), t.Seen/8)
	fresh := l.freshness(t.Since)
	halves := l.halves(t, 0)
	addScaled(halves[0], 1, halves[1])
	whole := l.measure(halves[0], fresh)
	best := 0.0
	for cut := range t.Offsets {
		halves := l.halves(t, cut)
		if min(count(halves[0]), count(halves[1]))*fresh < float64(l.leastEvidence()) {
			continue
		}
		below, above := l.measure(halves[0], fresh), l.measure(halves[1], fresh)
		gain := whole.error - (below.count*below.error+above.count*above.error)/whole.count
		score := gain
		if cut%len(l.borders) != len(l.borders)/2 {
			score *= P.Off
		}
		if score > best && l.significant(whole, below, above, fresh) {
			best, t.Best, t.Gain = score, cut, gain+P.Look*whole.error
		}
	}
}

// quality is how well one polynomial fits a set of samples.
type quality struct {
	count    float64
	squares  float64 // the baseline's summed squared error
	leftOver float64 // the best fit's summed squared error
	error    float64 // the best fit's mean absolute error
}

func (l *Learner) measure(s sums, fresh float64) quality {
	q := quality{count: count(s), squares: squares(s), leftOver: l.solver.leftOver(s, l.basis.fitted, 0)}
	terms := float64(l.basis.fitted)
	q.error = meanAbsolute(variance(q.leftOver, q.count, max(q.count*fresh, terms+1), terms))
	return q
}

// significant reports whether two halves fit better than the whole by more
// than noise or rounding explains. This is Chow's test: with noise alone, the
// squared error saved, in units of the noise's variance, is about χ² with as
// many degrees of freedom as the extra polynomial has terms.
func (l *Learner) significant(whole, below, above quality, fresh float64) bool {
	terms, left := float64(l.basis.fitted), below.leftOver+above.leftOver
	saved := whole.leftOver - left
	rounding := 1e-9*whole.squares + 1e-24*whole.count*l.largest*l.largest
	noise := left / (whole.count*fresh - 2*terms)
	return saved > rounding && saved > noise*(terms+P.Sig*math.Sqrt(2*terms)+P.Sig2)
}

var P = struct{ Shrink, LeastA, LeastB, Off, Look, Sig, Sig2, Slack, Redraw, Period, Hyst, Fan, Axes, Bord, Step, First, Wfan, Early float64 }{
	1, 2, 2, 1, 0, 4, 6, 0.01, 4, 100, 1.5, 12, 2, 3, 0.6, 4, 4, 0}
