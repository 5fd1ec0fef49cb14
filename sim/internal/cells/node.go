package cells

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
func (tr *Tree) bestCut() (best *node, gain float64) {
	for _, n := range tr.leaves {
		if g := n.cell.Candidates.Gain * tr.share(n.cell); g > gain {
			best, gain = n, g
		}
	}
	return best, gain
}

// weakestCut finds the joinable cut that is worth least, other than except.
func (tr *Tree) weakestCut(except *node) (weakest *node) {
	for _, leaf := range tr.leaves {
		if n := leaf.parent; n != except && n.joinable() && (weakest == nil || n.cut.Worth < weakest.cut.Worth) {
			weakest = n
		}
	}
	return weakest
}

// divide makes the best cut of n's cell. Each half starts from the sums that
// were kept for it as a candidate, with the old polynomial as its baseline.
func (tr *Tree) divide(n *node, gain float64) {
	old, t := n.cell, &n.cell.Candidates
	n.cut.Normal = append(n.cut.Normal[:0], tr.normal(t, t.Best/len(tr.borders))...)
	n.cut.Offset, n.cut.Worth = t.Offsets[t.Best], gain
	n.cut.set(old.frame)
	old.uncorrect()
	tr.estimateCurvature(old)
	for side, half := range tr.halves(t, t.Best) {
		c := tr.newCell()
		c.set(tr.frameFor(old.frame, half, frameSlack))
		tr.convertWeights(c.Baseline, c.frame, old.Weights, old.frame)
		tr.convert(c, 1, half, old)
		c.Since, c.Experience, c.Signal = t.Since, int(count(half)), t.Signal
		tr.refit(c)
		tr.newCandidates(c)
		n.sides[side] = tr.newNode(n)
		tr.setCell(n.sides[side], c)
	}
	tr.removeCell(n)
}

// join undoes the cut n between two cells.
func (tr *Tree) join(n *node) {
	c, pooled := tr.newCell(), tr.pool(n)
	c.set(pooled.frame)
	copy(c.Baseline, pooled.Baseline)
	copy(c.Sums, pooled.Sums)
	c.Since, c.Experience = pooled.Since, int(count(pooled.Sums))
	c.Signal = min(n.sides[0].cell.Signal, n.sides[1].cell.Signal)
	tr.reframe(c, frameSlack)
	tr.refit(c)
	setOuter(tr.work.curvature, n.cut.Normal)
	tr.newCandidates(c)
	for _, side := range n.sides {
		tr.removeCell(side)
		tr.spareNodes = append(tr.spareNodes, side)
	}
	tr.setCell(n, c)
	tr.updateWorth(n.parent)
}

// pool adds up the sums on both sides of the joinable cut n, in a scratch cell.
// The side with the longer memory is scaled down to match the other's.
func (tr *Tree) pool(n *node) *cell {
	pooled, below, above := tr.work.cell, n.sides[0].cell, n.sides[1].cell
	pooled.set(n.cut.frame)
	tr.convertWeights(pooled.Baseline, pooled.frame, below.Baseline, below.frame)
	clear(pooled.Sums)
	pooled.Since = max(below.Since, above.Since)
	for _, c := range [2]*cell{below, above} {
		tr.convert(pooled, tr.span(pooled.Since)/tr.span(c.Since), c.Sums, c)
	}
	return pooled
}

// updateWorth brings the worth of n up to date, if it is a joinable cut.
func (tr *Tree) updateWorth(n *node) {
	if !n.joinable() {
		return
	}
	pooled := tr.pool(n)
	worth := tr.share(pooled) * tr.measure(pooled.Sums, tr.effectiveShare(pooled.Since)).error
	for _, side := range n.sides {
		worth -= float64(tr.share(side.cell) * meanAbsolute(side.cell.Variance))
	}
	n.cut.Worth = bounded(worth, largestOutput)
}

// reframe moves c to the frame that fits the samples it has seen.
func (tr *Tree) reframe(c *cell, slack float64) {
	c.uncorrect()
	old := tr.work.cell
	old.set(c.frame)
	copy(old.Baseline, c.Baseline)
	copy(old.Sums, c.Sums)
	c.set(tr.frameFor(old.frame, old.Sums, slack))
	tr.convertWeights(c.Baseline, c.frame, old.Baseline, old.frame)
	clear(c.Sums)
	tr.convert(c, 1, old.Sums, old)
}

// setCell makes n a leaf that holds c, the newest cell.
func (tr *Tree) setCell(n *node, c *cell) {
	tr.lastID++
	c.ID, n.cell, n.sides = tr.lastID, c, [2]*node{}
	tr.leaves = append(tr.leaves, n)
}

// removeCell takes the cell out of the leaf n, and keeps its memory for another.
func (tr *Tree) removeCell(n *node) {
	i, _ := tr.find(n.cell.ID)
	tr.leaves = slices.Delete(tr.leaves, i, i+1)
	tr.spareCells, n.cell = append(tr.spareCells, n.cell), nil
}

// find looks for a cell's place in tr.leaves.
func (tr *Tree) find(id int) (int, bool) {
	return slices.BinarySearchFunc(tr.leaves, id, func(n *node, id int) int { return cmp.Compare(n.cell.ID, id) })
}

func (tr *Tree) newNode(parent *node) *node {
	last := len(tr.spareNodes) - 1
	if last < 0 {
		return &node{parent: parent, cut: cut{Normal: make([]float64, tr.basis.inputs), frame: newFrame(tr.basis.inputs)}}
	}
	n := tr.spareNodes[last]
	tr.spareNodes, n.parent = tr.spareNodes[:last], parent
	return n
}

// newCell returns a cell with empty sums and no correction. The caller sets everything else.
func (tr *Tree) newCell() *cell {
	if last := len(tr.spareCells) - 1; last >= 0 {
		c := tr.spareCells[last]
		tr.spareCells = tr.spareCells[:last]
		clear(c.Sums)
		c.Idle = 0
		c.uncorrect()
		return c
	}
	b, size := tr.basis, vector.TriangleSize(tr.basis.terms+1)
	return &cell{
		frame:      newFrame(b.inputs),
		Baseline:   make([]float64, b.fitted),
		Weights:    make([]float64, b.fitted),
		Correction: make([]float64, b.fitted),
		Sums:       make(sums, size),
		Candidates: candidates{
			Normals: make([]float64, tr.directions*b.inputs),
			Offsets: make([]float64, tr.directions*len(tr.borders)),
			Slabs:   make([]float64, tr.directions*(len(tr.borders)+1)*size),
		},
	}
}
