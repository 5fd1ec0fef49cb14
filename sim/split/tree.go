package split

import (
	"cmp"
	"slices"

	"fieldlab/internal/kit/vector"
)

// node is either a cell or a cut with a node on each side.
type node struct {
	cell   *cell
	cut    cut
	parent *node
	sides  [2]*node // below the cut and above it
}

// cut divides space: a point is below it if Normal·x ≤ Offset.
type cut struct {
	Normal []float64 `json:"normal"`
	Offset float64   `json:"offset"`
	// Worth is how much undoing the cut would raise the mean absolute error
	// over all samples. It is kept up to date while both sides are cells.
	Worth float64 `json:"worth"`
	// frame is that of the cell that was cut, and so suits both sides.
	frame
}

// locate finds the leaf whose cell holds x.
func (n *node) locate(x []float64) *node {
	for n.cell == nil {
		if vector.Dot(n.cut.Normal, x)-n.cut.Offset > 0 {
			n = n.sides[1]
		} else {
			n = n.sides[0]
		}
	}
	return n
}

// joinable reports whether n is a cut between two cells.
func (n *node) joinable() bool {
	return n != nil && n.cell == nil && n.sides[0].cell != nil && n.sides[1].cell != nil
}

// bestCut finds the leaf whose cut would lower the error over all samples most,
// and by how much. It returns nil if no cell has a cut to offer.
func (l *Learner) bestCut() (best *node, gain float64) {
	for _, n := range l.leaves {
		if g := n.cell.Trial.Gain * l.share(n.cell); g > gain {
			best, gain = n, g
		}
	}
	return best, gain
}

// weakestCut finds the joinable cut that is worth least, other than except.
func (l *Learner) weakestCut(except *node) (weakest *node) {
	for _, leaf := range l.leaves {
		if n := leaf.parent; n != except && n.joinable() && (weakest == nil || n.cut.Worth < weakest.cut.Worth) {
			weakest = n
		}
	}
	return weakest
}

// divide makes the best cut of n's cell. Each half starts from the sums that
// the trial kept for it, with the old polynomial as its baseline.
func (l *Learner) divide(n *node, gain float64) {
	old, t := n.cell, &n.cell.Trial
	n.cut.Normal = append(n.cut.Normal[:0], l.normal(t, t.Best/len(l.borders))...)
	n.cut.Offset, n.cut.Worth = t.Offsets[t.Best], gain
	n.cut.set(old.frame)
	old.uncorrect()
	l.findBend(old)
	for side, half := range l.halves(t, t.Best) {
		c := l.newCell()
		c.set(l.frameFor(old.frame, half, frameSlack))
		l.convertWeights(c.Baseline, c.frame, old.Weights, old.frame)
		l.convert(c, 1, half, old)
		c.Since, c.Experience, c.Clarity = t.Since, int(count(half)), t.Clarity
		l.refit(c)
		l.openTrial(c)
		n.sides[side] = l.newNode(n)
		l.plant(n.sides[side], c)
	}
	l.uproot(n)
}

// join undoes the cut n between two cells.
func (l *Learner) join(n *node) {
	c, pooled := l.newCell(), l.pool(n)
	c.set(pooled.frame)
	copy(c.Baseline, pooled.Baseline)
	copy(c.Sums, pooled.Sums)
	c.Since, c.Experience = pooled.Since, int(count(pooled.Sums))
	c.Clarity = min(n.sides[0].cell.Clarity, n.sides[1].cell.Clarity)
	l.reframe(c, frameSlack)
	l.refit(c)
	setOuter(l.work.bend, n.cut.Normal)
	l.openTrial(c)
	for _, side := range n.sides {
		l.uproot(side)
		l.spareNodes = append(l.spareNodes, side)
	}
	l.plant(n, c)
	l.appraise(n.parent)
}

// pool adds up the sums on both sides of the joinable cut n, in a scratch cell.
// The side with the longer memory is scaled down to match the other's.
func (l *Learner) pool(n *node) *cell {
	pooled, below, above := l.work.cell, n.sides[0].cell, n.sides[1].cell
	pooled.set(n.cut.frame)
	l.convertWeights(pooled.Baseline, pooled.frame, below.Baseline, below.frame)
	clear(pooled.Sums)
	pooled.Since = max(below.Since, above.Since)
	for _, c := range [2]*cell{below, above} {
		l.convert(pooled, float64(l.samples-pooled.Since)/float64(l.samples-c.Since), c.Sums, c)
	}
	return pooled
}

// appraise brings the worth of n up to date, if it is a joinable cut.
func (l *Learner) appraise(n *node) {
	if !n.joinable() {
		return
	}
	pooled := l.pool(n)
	worth := l.share(pooled) * l.measure(pooled.Sums, l.freshness(pooled.Since)).error
	for _, side := range n.sides {
		worth -= l.share(side.cell) * meanAbsolute(side.cell.Variance)
	}
	n.cut.Worth = bounded(worth, largestOutput)
}

// reframe moves c to the frame that fits the samples it has seen.
func (l *Learner) reframe(c *cell, slack float64) {
	c.uncorrect()
	old := l.work.cell
	old.set(c.frame)
	copy(old.Baseline, c.Baseline)
	copy(old.Sums, c.Sums)
	c.set(l.frameFor(old.frame, old.Sums, slack))
	l.convertWeights(c.Baseline, c.frame, old.Baseline, old.frame)
	clear(c.Sums)
	l.convert(c, 1, old.Sums, old)
}

// plant makes n a leaf that holds c, the newest cell.
func (l *Learner) plant(n *node, c *cell) {
	l.lastID++
	c.ID, n.cell, n.sides = l.lastID, c, [2]*node{}
	l.leaves = append(l.leaves, n)
}

// uproot takes the cell out of the leaf n, and keeps its memory for another.
func (l *Learner) uproot(n *node) {
	i, _ := l.find(n.cell.ID)
	l.leaves = slices.Delete(l.leaves, i, i+1)
	l.spareCells, n.cell = append(l.spareCells, n.cell), nil
}

// find looks for a cell's place in l.leaves.
func (l *Learner) find(id int) (int, bool) {
	return slices.BinarySearchFunc(l.leaves, id, func(n *node, id int) int { return cmp.Compare(n.cell.ID, id) })
}

func (l *Learner) newNode(parent *node) *node {
	last := len(l.spareNodes) - 1
	if last < 0 {
		return &node{parent: parent, cut: cut{Normal: make([]float64, l.basis.inputs), frame: newFrame(l.basis.inputs)}}
	}
	n := l.spareNodes[last]
	l.spareNodes, n.parent = l.spareNodes[:last], parent
	return n
}

// newCell returns a cell with empty sums and no correction. The caller sets everything else.
func (l *Learner) newCell() *cell {
	if last := len(l.spareCells) - 1; last >= 0 {
		c := l.spareCells[last]
		l.spareCells = l.spareCells[:last]
		clear(c.Sums)
		c.uncorrect()
		return c
	}
	b, size := l.basis, triangleSize(l.basis.terms+1)
	return &cell{
		frame:      newFrame(b.inputs),
		Baseline:   make([]float64, b.fitted),
		Weights:    make([]float64, b.fitted),
		Correction: make([]float64, b.fitted),
		Sums:       make(sums, size),
		Trial: trial{
			Normals: make([]float64, l.directions*b.inputs),
			Offsets: make([]float64, l.directions*len(l.borders)),
			Slabs:   make([]float64, l.directions*(len(l.borders)+1)*size),
		},
	}
}
