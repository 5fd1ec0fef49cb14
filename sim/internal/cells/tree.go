package cells

import (
	"cmp"
	"fmt"
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

const (
	// cutInterval is the number of samples from one cut to the next. Waiting lets the cells
	// collect samples, so that the limit is spent on better cuts.
	cutInterval = 125
	// exchangeRate is how many times more a new cut must gain than the one that
	// is undone for it. The margin keeps cuts from being traded back and forth.
	exchangeRate = 1.5
	// A cell that finds no significant cut chooses new candidates once it has seen patience times
	// as many samples as when it chose these.
	patience = 10
)

// Tree is a tree of cuts with a polynomial in each cell. Its exported methods
// are those of package learner, where they are described.
type Tree struct {
	settings Settings
	basis    *basis
	// square keeps the axes of every frame along the inputs.
	square bool
	// A cell's candidate cuts run in so many directions, of which the first are oblique and the
	// rest along inputs. Each direction has these borders, in standard deviations from the cell's
	// centre.
	directions, oblique int
	borders             []float64

	root    *node   // nil before the first sample
	leaves  []*node // in the order of their cells' IDs
	lastID  int
	samples int
	// low and high are the range of the inputs, and largest the greatest size
	// of the outputs.
	low, high []float64
	largest   float64
	// outliers is the recent share of samples that missed their cell's answer by three standard
	// deviations. It is kept only under a memory.
	outliers float64
	// frozen is set if the tree was saved for predicting only.
	frozen bool

	solver     solver
	work       workspace
	spareCells []*cell
	spareNodes []*node
}

// workspace is scratch memory. Nothing in it outlasts a call of the Tree.
type workspace struct {
	point, mean, vector           []float64 // a number to each input
	plane                         [][]float64
	covariance, spread, curvature triangle
	shape                         frame
	terms, product                []float64 // a number to each term, and one for the residual
	fits, conversion              [][]float64
	sample                        sums
	halves                        [2]sums
	cell                          *cell
	members                       []member
	memberTerms                   [][]float64
}

// New returns a tree that has seen nothing. The caller has checked the settings.
func New(inputs int, s Settings) *Tree {
	tr := newTree(inputs, s)
	tr.planCandidates()
	tr.allocate()
	return tr
}

func newTree(inputs int, s Settings) *Tree {
	b := newBasis(inputs, degrees[s.Features])
	return &Tree{settings: s, basis: b, square: b.separate, low: make([]float64, inputs), high: make([]float64, inputs)}
}

// allocate makes the scratch memory, once the number of candidates is known.
func (tr *Tree) allocate() {
	inputs, terms := tr.basis.inputs, tr.basis.terms
	vectors, shapes := newMatrix(3, inputs), newMatrix(3, vector.TriangleSize(inputs))
	rows, sets := newMatrix(3, terms+2), newMatrix(4, vector.TriangleSize(terms+1))
	tr.solver = solver{projected: rows[0], factor: sets[0]}
	tr.work = workspace{
		point: vectors[0], mean: vectors[1], vector: vectors[2], plane: newMatrix(2, inputs),
		covariance: shapes[0], spread: shapes[1], curvature: shapes[2], shape: newFrame(inputs),
		terms: rows[1][:terms+1], product: rows[2][:terms+1], fits: newMatrix(2, terms), conversion: newMatrix(terms+1, terms+1),
		sample: sets[1], halves: [2]sums{sets[2], sets[3]}, cell: tr.newCell(),
		members: make([]member, 0, mostBlended), memberTerms: newMatrix(mostBlended, terms+1),
	}
}

// Learn trains on one sample, and returns what Predict would have answered
// just before. It refuses an output larger than 1e50, and never diverges.
func (tr *Tree) Learn(x []float64, y float64) (float64, error) {
	return tr.learn(x, y, nil)
}

// learn is Learn, which also reports its stages to log unless that is nil.
func (tr *Tree) learn(x []float64, y float64, log *narration) (float64, error) {
	if tr.frozen {
		return 0, learner.ErrFrozen
	}
	if err := CheckSample(x, y, tr.basis.inputs); err != nil {
		return 0, err
	}
	x = tr.bound(x)
	if tr.root == nil {
		tr.start(x, y)
	}

	leaf := tr.root.locate(x)
	log.located(leaf)

	blended := tr.blend(leaf, x)
	prediction, _ := tr.shrink(blended, x)
	log.predicted(blended, prediction, y)

	tr.observe(x, y)
	tr.countOutlier(leaf.cell, y)
	tr.correct(y - blended)
	refitted := tr.update(leaf.cell, x, tr.work.members[0].terms, y)
	log.updated(leaf, refitted)

	log.scored(leaf, tr.review(leaf))

	tr.grow(log)
	tr.forget()
	return prediction, nil
}

// CheckSample refuses a sample that a tree of so many inputs cannot learn.
func CheckSample(x []float64, y float64, inputs int) error {
	if err := check.Sample(x, y, inputs); err != nil {
		return err
	}
	if math.Abs(y) > largestOutput {
		return fmt.Errorf("%w: the output %g is larger than %g", learner.ErrSample, y, largestOutput)
	}
	return nil
}

func (tr *Tree) bound(x []float64) []float64 { return Bound(tr.work.point[:0], x) }

// Bound appends x to out, with every input within the range that trees can compute with.
func Bound(out, x []float64) []float64 {
	for _, v := range x {
		out = append(out, bounded(v, farthest))
	}
	return out
}

// LeastConfidence keeps a learner of a few samples from claiming that it has no error, as it would
// if they all had one output or lay on one plane. Size is that of the largest output.
func LeastConfidence(size float64, samples int) float64 {
	return math.Ldexp(cmp.Or(size, 1), -min(2*samples-2, 60))
}

// start makes the first cell, at the first sample.
func (tr *Tree) start(x []float64, y float64) {
	c := tr.newCell()
	copy(c.Origin, x)
	copy(tr.low, x)
	copy(tr.high, x)
	c.Baseline[0] = y
	tr.root = tr.newNode(nil)
	tr.setCell(tr.root, c)
}

// observe counts a sample, and notes its size.
func (tr *Tree) observe(x []float64, y float64) {
	tr.samples++
	for i, v := range x {
		if v < tr.low[i] {
			tr.low[i] = v
		} else if v > tr.high[i] {
			tr.high[i] = v
		}
	}
	if size := math.Abs(y); size > tr.largest {
		tr.largest = size
	}
}

// outcome is what review did.
type outcome int

const (
	waited outcome = iota
	scored
	reopened
)

// review scores a cell's candidate cuts when that is due. If none is significant, and the cell has
// seen far more samples than when it chose them, it chooses new ones.
func (tr *Tree) review(leaf *node) outcome {
	c, t := leaf.cell, &leaf.cell.Candidates
	slack := frameSlack
	switch {
	case !t.Open && c.Experience >= 2*tr.leastSamples():
		slack = 0 // The first frame says nothing of the size of the inputs.
	case !t.Open || t.Seen < t.Due:
		return waited
	default:
		tr.scoreCuts(c)
		tr.updateWorth(leaf.parent)
		if t.Gain > 0 || t.Seen < patience*(c.Experience-t.Seen) {
			return scored
		}
	}
	tr.estimateCurvature(c)
	tr.reframe(c, slack)
	tr.refit(c)
	tr.newCandidates(c)
	return reopened
}

// grow makes the best cut of all, at regular intervals. At the limit it must
// first undo a cut that is worth clearly less.
func (tr *Tree) grow(log *narration) {
	if wait := tr.samples % cutInterval; wait != 0 {
		log.notDue(cutInterval - wait)
		return
	}
	best, gain := tr.bestCut()
	if best == nil {
		log.noCut()
		return
	}
	if len(tr.leaves) >= tr.settings.CellLimit {
		weakest := tr.weakestCut(best.parent)
		if weakest == nil || gain < exchangeRate*weakest.cut.Worth {
			log.full(best, gain)
			return
		}
		tr.join(weakest)
		log.joined(weakest)
	}
	tr.divide(best, gain)
	log.divided(best, gain)
}
