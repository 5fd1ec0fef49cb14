package cells

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// BatchTree is a tree that a Grower has grown from a set of rows. Its cuts are fixed, and its
// cells go on learning. It is kept in flat slices, because a forest is walked, copied and saved
// far more often than it is grown.
//
// Every cell has two polynomials, both shrunk towards its parent's: one with a strong ridge
// penalty, and one with a weak one. A forest's mix, from 0 to 1, is the weight of the weak one in
// its answers.
type BatchTree struct {
	// FirstID is the ID of the first cell, which the others follow.
	FirstID int `json:"firstID"`
	// Sides has two entries to each cut, for below and above: a later cut's
	// number, or ^k for cell k. A tree of one cell has none.
	Sides []int32 `json:"sides"`
	// Cuts has a softCut to each cut, and Cells a leaf to each cell.
	Cuts  Numbers `json:"cuts"`
	Cells Numbers `json:"cells"`
	// Differences holds each cell's weak weights less its strong ones, and Fits the
	// baseline and sums of each of the two. A frozen tree has neither.
	Differences Numbers `json:"leans,omitempty"`
	Fits        Numbers `json:"fits,omitempty"`
}

// softCut is a cut: its offset, its width, and then its normal. Within the width
// to either side, the answers of both sides are blended.
type softCut []float64

func (s softCut) normal() []float64 { return s[2:] }

func (s softCut) distance(x []float64) float64 { return vector.Dot(s.normal(), x) - s[0] }

// beyond is the share of the far side at a distance from a softCut. It falls smoothly from a half to 0.
func beyond(distance, width float64) float64 {
	if distance >= width {
		return 0
	}
	u := distance / width
	return (1 - u) * (1 - u) * (2 + u) / 4
}

// leaf is a cell: these numbers, then its frame's origin and axes, and then
// its strong weights. A square frame has only the diagonal of its axes.
type leaf []float64

const (
	leafCount = iota
	leafVariance
	leafLow // Its answers stay within these two.
	leafHigh
	leafHead
)

// The two fits of a cell.
const (
	strong = iota
	weak
)

func part(all []float64, size, k int) []float64 { return all[k*size:][:size:size] }

func (gr *Grower) softCut(g *BatchTree, k int32) softCut { return part(g.Cuts, gr.inputs+2, int(k)) }

func (gr *Grower) leaf(g *BatchTree, k int) leaf { return part(g.Cells, gr.leafSize, k) }

func (gr *Grower) weights(c leaf) []float64 { return c[len(c)-gr.tr.basis.fitted:] }

// fit gives one of the two fits of cell k. Its sums include the ridge.
func (gr *Grower) fit(g *BatchTree, k, which int) (baseline []float64, s sums) {
	both := part(g.Fits, gr.fitSize, 2*k+which)
	return both[:gr.tr.basis.fitted], both[gr.tr.basis.fitted:]
}

// Size counts the tree's cells.
func (g *BatchTree) Size() int { return len(g.Sides)/2 + 1 }

func (g *BatchTree) root() int32 {
	if len(g.Sides) == 0 {
		return ^0
	}
	return 0
}

// Clone returns a copy that learns on its own.
func (g *BatchTree) Clone() *BatchTree {
	return &BatchTree{g.FirstID, g.Sides, g.Cuts, slices.Clone(g.Cells), slices.Clone(g.Differences), slices.Clone(g.Fits)}
}

// Freeze returns a copy that answers as g does at a mix, and cannot learn.
func (gr *Grower) Freeze(g *BatchTree, mix float64) *BatchTree {
	frozen := &BatchTree{FirstID: g.FirstID, Sides: g.Sides, Cuts: g.Cuts, Cells: slices.Clone(g.Cells)}
	for k := range g.Size() {
		copy(gr.weights(gr.leaf(frozen, k)), gr.mixed(g, k, mix))
	}
	return frozen
}

// mixed gives the weights of cell k at a mix, valid until the next call.
func (gr *Grower) mixed(g *BatchTree, k int, mix float64) []float64 {
	weights := gr.weights(gr.leaf(g, k))
	if len(g.Differences) == 0 {
		return weights
	}
	mixed := gr.tr.work.fits[1][:len(weights)]
	for t, difference := range part(g.Differences, len(weights), k) {
		mixed[t] = weights[t] + mix*difference
	}
	return mixed
}

// Locate finds the cell that holds x.
func (gr *Grower) Locate(g *BatchTree, x []float64) int { return gr.descend(g, g.root(), x) }

func (gr *Grower) descend(g *BatchTree, at int32, x []float64) int {
	for at >= 0 {
		if gr.softCut(g, at).distance(x) > 0 {
			at = g.Sides[2*at+1]
		} else {
			at = g.Sides[2*at]
		}
	}
	return int(^at)
}

// terms gives φ at x in a cell's frame, with room for a residual. It is valid until the next call.
func (gr *Grower) terms(c leaf, x []float64) []float64 {
	phi, n := gr.tr.work.terms, len(x)
	origin, axes := c[leafHead:][:n], c[leafHead+n:]
	if gr.tr.square {
		for i, v := range x {
			phi[1+i] = bounded((v-origin[i])/axes[i], farthest)
		}
	} else {
		frame{origin, triangle(axes)}.toLocal(phi[1:], x)
	}
	gr.tr.basis.expand(phi)
	return phi
}

// frame gives a cell's frame in full, valid until the next call.
func (gr *Grower) frame(c leaf) frame {
	f, axes := gr.tr.work.shape, c[leafHead+gr.inputs:]
	copy(f.Origin, c[leafHead:])
	if !gr.tr.square {
		copy(f.Axes, axes)
		return f
	}
	clear(f.Axes)
	for i := range f.Origin {
		f.Axes.Row(i)[i] = axes[i]
	}
	return f
}

// Update adds a sample to the cell that holds it.
func (gr *Grower) Update(g *BatchTree, x []float64, y float64) {
	tr, k := gr.tr, gr.Locate(g, x)
	c := gr.leaf(g, k)
	c[leafCount]++
	c[leafLow], c[leafHigh] = min(c[leafLow], y), max(c[leafHigh], y)
	v := gr.terms(c, x)
	for which := range 2 {
		baseline, s := gr.fit(g, k, which)
		v[tr.basis.terms] = bounded(y-vector.Dot(baseline, v), largestWeight)
		addOuter(s, v)
	}
	// A cell that knows much is little moved by one sample.
	if count := int(c[leafCount]); count%max(tr.refitInterval(), count/32) == 0 {
		gr.solve(g, k)
	}
}

// solve fits both polynomials of cell k to their sums.
func (gr *Grower) solve(g *BatchTree, k int) {
	c := gr.leaf(g, k)
	weights, difference := gr.weights(c), part(g.Differences, gr.tr.basis.fitted, k)
	for which, w := range [2][]float64{weights, difference} {
		baseline, s := gr.fit(g, k, which)
		c[leafVariance] = bounded(gr.tr.solver.fit(s, w, 0)/(c[leafCount]+inherited), largestOutput*largestOutput)
		vector.AddScaled(w, 1, baseline)
	}
	vector.AddScaled(difference, -1, weights)
}

// ellipsoidOf gives the frame whose unit ball about fills a cell, valid until the next call.
func (gr *Grower) ellipsoidOf(c leaf) frame {
	f := gr.frame(c)
	vector.Scale(f.Axes, math.Sqrt(float64(gr.inputs+2)))
	return f
}

// Volume adds up the volumes of the cells' ellipsoids.
func (gr *Grower) Volume(g *BatchTree) (sum float64) {
	for k := range g.Size() {
		sum += gr.ellipsoidOf(gr.leaf(g, k)).volume()
	}
	return sum
}

// Describe fills f with cell k, and reuses its slices.
func (gr *Grower) Describe(f *learner.Field, g *BatchTree, k int, mix float64) {
	c := gr.leaf(g, k)
	f.ID, f.Error, f.Fitness, f.Experience, f.Copies = g.FirstID+k, meanAbsolute(c[leafVariance]), 1, int(c[leafCount]), 1
	weights := gr.mixed(g, k, mix)
	f.Weights = append(f.Weights[:0], weights...)
	gr.tr.convertWeights(f.Weights, gr.raw, weights, gr.frame(c))
	gr.ellipsoidOf(c).outline(f)
	f.Borders = f.Borders[:0]
	// A cut comes after its parent, so one pass backwards meets all on the way to the root.
	for at, side := ^int32(k), len(g.Sides)-1; side >= 0; side-- {
		if g.Sides[side] == at {
			at = int32(side / 2)
			s := gr.softCut(g, at)
			addBorder(f, s.normal(), s[0], side%2 == 1)
		}
	}
}
