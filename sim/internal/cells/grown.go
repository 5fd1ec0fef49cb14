package cells

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// Grown is a tree that a Nursery has grown from a set of rows. Its cuts stand,
// and its cells go on learning. It is kept in flat slices, because a forest is
// walked, copied and saved far more often than it is grown.
//
// Every cell has two polynomials. The cautious one departs from its parent's
// only on clear evidence, and the bold one always does. A forest's boldness,
// from 0 to 1, says how far from the first to the second its answers lie.
type Grown struct {
	// FirstID is the ID of the first cell, which the others follow.
	FirstID int `json:"firstID"`
	// Sides has two entries to each cut, for below and above: a later cut's
	// number, or ^k for cell k. A tree of one cell has none.
	Sides []int32 `json:"sides"`
	// Cuts has a seam to each cut, and Cells a leaf to each cell.
	Cuts  Numbers `json:"cuts"`
	Cells Numbers `json:"cells"`
	// Leans holds each cell's bold weights less its cautious ones, and Fits the
	// baseline and sums of each of the two. A frozen tree has neither.
	Leans Numbers `json:"leans,omitempty"`
	Fits  Numbers `json:"fits,omitempty"`
}

// seam is a cut: its offset, its width, and then its normal. Within the width
// to either side, the answers of both sides are blended.
type seam []float64

func (s seam) normal() []float64 { return s[2:] }

func (s seam) distance(x []float64) float64 { return vector.Dot(s.normal(), x) - s[0] }

// beyond is the share of the far side at a distance from a seam. It falls smoothly from a half to 0.
func beyond(distance, width float64) float64 {
	if distance >= width {
		return 0
	}
	u := distance / width
	return (1 - u) * (1 - u) * (2 + u) / 4
}

// leaf is a cell: these numbers, then its frame's origin and axes, and then
// its cautious weights. A square frame has only the diagonal of its axes.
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
	cautious = iota
	bold
)

func part(all []float64, size, k int) []float64 { return all[k*size:][:size:size] }

func (nu *Nursery) seam(g *Grown, k int32) seam { return part(g.Cuts, nu.inputs+2, int(k)) }

func (nu *Nursery) leaf(g *Grown, k int) leaf { return part(g.Cells, nu.leafSize, k) }

func (nu *Nursery) weights(c leaf) []float64 { return c[len(c)-nu.tr.basis.fitted:] }

// fit gives one of the two fits of cell k. Its sums include the ridge.
func (nu *Nursery) fit(g *Grown, k, which int) (baseline []float64, s sums) {
	both := part(g.Fits, nu.fitSize, 2*k+which)
	return both[:nu.tr.basis.fitted], both[nu.tr.basis.fitted:]
}

// Size counts the tree's cells.
func (g *Grown) Size() int { return len(g.Sides)/2 + 1 }

func (g *Grown) root() int32 {
	if len(g.Sides) == 0 {
		return ^0
	}
	return 0
}

// Clone returns a copy that learns on its own.
func (g *Grown) Clone() *Grown {
	return &Grown{g.FirstID, g.Sides, g.Cuts, slices.Clone(g.Cells), slices.Clone(g.Leans), slices.Clone(g.Fits)}
}

// Freeze returns a copy that answers as g does at a boldness, and cannot learn.
func (nu *Nursery) Freeze(g *Grown, boldness float64) *Grown {
	frozen := &Grown{FirstID: g.FirstID, Sides: g.Sides, Cuts: g.Cuts, Cells: slices.Clone(g.Cells)}
	for k := range g.Size() {
		copy(nu.weights(nu.leaf(frozen, k)), nu.mixed(g, k, boldness))
	}
	return frozen
}

// mixed gives the weights of cell k at a boldness, valid until the next call.
func (nu *Nursery) mixed(g *Grown, k int, boldness float64) []float64 {
	weights := nu.weights(nu.leaf(g, k))
	if len(g.Leans) == 0 {
		return weights
	}
	mix := nu.tr.work.fits[1][:len(weights)]
	for t, lean := range part(g.Leans, len(weights), k) {
		mix[t] = weights[t] + boldness*lean
	}
	return mix
}

// Locate finds the cell that holds x.
func (nu *Nursery) Locate(g *Grown, x []float64) int { return nu.descend(g, g.root(), x) }

func (nu *Nursery) descend(g *Grown, at int32, x []float64) int {
	for at >= 0 {
		if nu.seam(g, at).distance(x) > 0 {
			at = g.Sides[2*at+1]
		} else {
			at = g.Sides[2*at]
		}
	}
	return int(^at)
}

// terms gives φ at x in a cell's frame, with room for a residual. It is valid until the next call.
func (nu *Nursery) terms(c leaf, x []float64) []float64 {
	phi, n := nu.tr.work.terms, len(x)
	origin, axes := c[leafHead:][:n], c[leafHead+n:]
	if nu.tr.square {
		for i, v := range x {
			phi[1+i] = bounded((v-origin[i])/axes[i], farthest)
		}
	} else {
		frame{origin, triangle(axes)}.toLocal(phi[1:], x)
	}
	nu.tr.basis.expand(phi)
	return phi
}

// frame gives a cell's frame in full, valid until the next call.
func (nu *Nursery) frame(c leaf) frame {
	f, axes := nu.tr.work.shape, c[leafHead+nu.inputs:]
	copy(f.Origin, c[leafHead:])
	if !nu.tr.square {
		copy(f.Axes, axes)
		return f
	}
	clear(f.Axes)
	for i := range f.Origin {
		f.Axes.row(i)[i] = axes[i]
	}
	return f
}

// Teach adds a sample to the cell that holds it.
func (nu *Nursery) Teach(g *Grown, x []float64, y float64) {
	tr, k := nu.tr, nu.Locate(g, x)
	c := nu.leaf(g, k)
	c[leafCount]++
	c[leafLow], c[leafHigh] = min(c[leafLow], y), max(c[leafHigh], y)
	v := nu.terms(c, x)
	for which := range 2 {
		baseline, s := nu.fit(g, k, which)
		v[tr.basis.terms] = bounded(y-vector.Dot(baseline, v), largestWeight)
		addOuter(s, v)
	}
	// A cell that knows much is little moved by one sample.
	if count := int(c[leafCount]); count%max(tr.refitInterval(), count/32) == 0 {
		nu.solve(g, k)
	}
}

// solve fits both polynomials of cell k to their sums.
func (nu *Nursery) solve(g *Grown, k int) {
	c := nu.leaf(g, k)
	weights, lean := nu.weights(c), part(g.Leans, nu.tr.basis.fitted, k)
	for which, w := range [2][]float64{weights, lean} {
		baseline, s := nu.fit(g, k, which)
		c[leafVariance] = bounded(nu.tr.solver.fit(s, w, 0)/(c[leafCount]+inherited), largestOutput*largestOutput)
		vector.AddScaled(w, 1, baseline)
	}
	vector.AddScaled(lean, -1, weights)
}

// ellipsoidOf gives the frame whose unit ball about fills a cell, valid until the next call.
func (nu *Nursery) ellipsoidOf(c leaf) frame {
	f := nu.frame(c)
	scale(f.Axes, math.Sqrt(float64(nu.inputs+2)))
	return f
}

// Volume adds up the volumes of the cells' ellipsoids.
func (nu *Nursery) Volume(g *Grown) (sum float64) {
	for k := range g.Size() {
		sum += nu.ellipsoidOf(nu.leaf(g, k)).volume()
	}
	return sum
}

// Describe fills f with cell k, and reuses its slices.
func (nu *Nursery) Describe(f *learner.Field, g *Grown, k int, boldness float64) {
	c := nu.leaf(g, k)
	f.ID, f.Error, f.Fitness, f.Experience, f.Copies = g.FirstID+k, meanAbsolute(c[leafVariance]), 1, int(c[leafCount]), 1
	weights := nu.mixed(g, k, boldness)
	f.Weights = append(f.Weights[:0], weights...)
	nu.tr.convertWeights(f.Weights, nu.raw, weights, nu.frame(c))
	nu.ellipsoidOf(c).outline(f)
	f.Borders = f.Borders[:0]
	// A cut comes after its parent, so one pass backwards meets all on the way to the root.
	for at, side := ^int32(k), len(g.Sides)-1; side >= 0; side-- {
		if g.Sides[side] == at {
			at = int32(side / 2)
			s := nu.seam(g, at)
			addBorder(f, s.normal(), s[0], side%2 == 1)
		}
	}
}
