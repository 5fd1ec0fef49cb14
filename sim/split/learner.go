package split

import (
	"fmt"
	"math"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

const (
	// cutInterval is the number of samples from one cut to the next. Waiting
	// lets the cells gather evidence, and so spends the limit more wisely.
	cutInterval = 125
	// exchangeRate is how many times more a new cut must gain than the one that
	// is undone for it. The margin keeps cuts from being traded back and forth.
	exchangeRate = 1.5
	// patience is how many times its earlier experience a cell gives to a trial
	// that finds no cut, before it tries other directions.
	patience = 10
)

// Learner is a tree of cuts with a polynomial in each cell. It implements
// learner.Learner, and uses no random numbers.
type Learner struct {
	settings Settings
	basis    *basis
	// A trial has directions, of which the first are a fan, and in each
	// direction these borders, in standard deviations from the cell's centre.
	directions, fan int
	borders         []float64

	root    *node   // nil before the first sample
	leaves  []*node // in the order of their cells' IDs
	lastID  int
	samples int
	// low and high are the range of the inputs, and largest the greatest size
	// of the outputs.
	low, high []float64
	largest   float64

	solver     solver
	work       workspace
	spareCells []*cell
	spareNodes []*node
}

var _ learner.Learner = (*Learner)(nil)

// workspace is scratch memory. Nothing in it outlasts a call of the Learner.
type workspace struct {
	point, mean, vector      []float64 // a number to each input
	plane                    [][]float64
	covariance, spread, bend triangle
	shape                    frame
	terms, product           []float64 // a number to each term, and one for the residual
	fits, conversion         [][]float64
	sample                   sums
	halves                   [2]sums
	cell                     *cell
	voices                   []voice
	voiceTerms               [][]float64
}

// New returns a learner that has seen nothing, for 1 to 100 inputs.
func New(inputs int, s Settings) (*Learner, error) {
	if err := s.validate(inputs); err != nil {
		return nil, err
	}
	l := &Learner{
		settings: s, basis: newBasis(inputs, degrees[s.Features]),
		low: make([]float64, inputs), high: make([]float64, inputs),
	}
	l.plan()
	terms := l.basis.terms
	vectors, shapes := newMatrix(3, inputs), newMatrix(3, triangleSize(inputs))
	rows, sets := newMatrix(3, terms+1), newMatrix(4, triangleSize(terms+1))
	l.solver = solver{terms: terms, projected: rows[0], factor: sets[0]}
	l.work = workspace{
		point: vectors[0], mean: vectors[1], vector: vectors[2], plane: newMatrix(2, inputs),
		covariance: shapes[0], spread: shapes[1], bend: shapes[2], shape: newFrame(inputs),
		terms: rows[1], product: rows[2], fits: newMatrix(2, terms), conversion: newMatrix(terms+1, terms+1),
		sample: sets[1], halves: [2]sums{sets[2], sets[3]}, cell: l.newCell(),
		voices: make([]voice, 0, mostVoices), voiceTerms: newMatrix(mostVoices, terms+1),
	}
	return l, nil
}

// Learn trains on one sample, and returns what Predict would have answered
// just before. It refuses an output larger than 1e50, and never diverges.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	return l.learn(x, y, nil)
}

// learn is Learn, told to a story if there is one.
func (l *Learner) learn(x []float64, y float64, tell *story) (float64, error) {
	if err := check.Sample(x, y, l.basis.inputs); err != nil {
		return 0, err
	}
	if math.Abs(y) > largestOutput {
		return 0, fmt.Errorf("%w: the output %g is larger than %g", learner.ErrSample, y, largestOutput)
	}
	x = l.bound(x)
	l.observe(x, y)

	leaf := l.root.locate(x)
	tell.located(leaf)

	prediction := l.blend(leaf, x)
	tell.predicted(prediction, y)

	l.correct(y - prediction)
	refitted := l.update(leaf.cell, x, l.work.voices[0].terms, y)
	tell.updated(leaf, refitted)

	tell.weighed(leaf, l.review(leaf))

	l.grow(tell)
	return prediction, nil
}

// bound returns x with every input within ±farthest.
func (l *Learner) bound(x []float64) []float64 {
	for i, v := range x {
		l.work.point[i] = bounded(v, farthest)
	}
	return l.work.point
}

// observe notes a sample's size, and starts the first cell at the first sample.
func (l *Learner) observe(x []float64, y float64) {
	if l.root == nil {
		c := l.newCell()
		copy(c.Origin, x)
		copy(l.low, x)
		copy(l.high, x)
		c.Baseline[0] = y
		l.root = l.newNode(nil)
		l.plant(l.root, c)
	}
	l.samples++
	for i, v := range x {
		if v < l.low[i] {
			l.low[i] = v
		} else if v > l.high[i] {
			l.high[i] = v
		}
	}
	if size := math.Abs(y); size > l.largest {
		l.largest = size
	}
}

// verdict is what review did.
type verdict int

const (
	waited verdict = iota
	weighed
	reopened
)

// review weighs the cuts of a leaf's cell when they are due. A cell that has
// learned much more than it knew when its trial opened starts a new one
// instead, unless it has a cut to offer.
func (l *Learner) review(leaf *node) verdict {
	c, t := leaf.cell, &leaf.cell.Trial
	slack := frameSlack
	switch {
	case !t.Open && c.Experience >= 2*l.leastEvidence():
		slack = 0 // The first frame says nothing of the size of the inputs.
	case !t.Open || t.Seen < t.Due:
		return waited
	default:
		l.weigh(c)
		l.appraise(leaf.parent)
		if t.Gain > 0 || t.Seen < patience*(c.Experience-t.Seen) {
			return weighed
		}
	}
	l.findBend(c)
	l.reframe(c, slack)
	l.refit(c)
	l.openTrial(c)
	return reopened
}

// grow makes the best cut of all, at regular intervals. At the limit it must
// first undo a cut that is worth clearly less.
func (l *Learner) grow(tell *story) {
	if wait := l.samples % cutInterval; wait != 0 {
		tell.notDue(cutInterval - wait)
		return
	}
	best, gain := l.bestCut()
	if best == nil {
		tell.noCut()
		return
	}
	if len(l.leaves) >= l.settings.CellLimit {
		weakest := l.weakestCut(best.parent)
		if weakest == nil || gain < exchangeRate*weakest.cut.Worth {
			tell.full(best, gain)
			return
		}
		l.join(weakest)
		tell.joined(weakest)
	}
	l.divide(best, gain)
	tell.divided(best, gain)
}
