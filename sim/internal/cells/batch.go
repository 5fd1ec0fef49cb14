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
	// Terms lists, for each cell, the terms that its sums cover. Without it they cover all.
	Terms []int32 `json:"terms,omitempty"`

	// axes has, for each cut, the one input that it runs along, or −1.
	axes []int8
}

// softCut is a cut: its offset, its width, and then its normal. Within the width
// to either side, the answers of both sides are blended.
type softCut []float64

func (s softCut) normal() []float64 { return s[2:] }

// beyond is the share of the far side at a distance from a cut. It falls smoothly from a half to 0.
func beyond(distance, width float64) float64 {
	if distance >= width {
		return 0
	}
	u := distance / width
	return float64((1 - u) * (1 - u) * (2 + u) / 4)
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

// mostFitted is the most inputs whose slopes a cell fits, below the root. The time for a cell grows
// with their cube.
const mostFitted = 16

// Grower grows the trees of one forest, and holds the scratch memory with which they answer.
type Grower struct {
	// tr never learns. It lends its basis and its scratch memory.
	tr               *Tree
	inputs, leafSize int
	// all lists the numbers of the terms.
	all []int32
	// raw is the frame of the inputs themselves, and spare is scratch memory.
	raw, spare frame
}

// NewGrower makes a grower. The caller has checked its arguments.
func NewGrower(inputs int, features learner.Features) *Grower {
	tr := newTree(inputs, Settings{Features: features})
	tr.square = tr.square || inputs > 3
	tr.allocate()
	axes := vector.TriangleSize(inputs)
	if tr.square {
		axes = inputs
	}
	gr := &Grower{tr: tr, inputs: inputs, leafSize: leafHead + inputs + axes + tr.basis.fitted, raw: newFrame(inputs), spare: newFrame(inputs)}
	for t := range int32(tr.basis.terms) {
		gr.all = append(gr.all, t)
	}
	return gr
}

func (gr *Grower) fittedInputs() int { return min(gr.inputs, mostFitted) }

// fitSize is the length of a baseline and the sums of so many terms.
func (gr *Grower) fitSize(terms int) int { return gr.tr.basis.fitted + vector.TriangleSize(terms+1) }

// CellBytes is the memory of one cell, with its cut.
func (gr *Grower) CellBytes() int {
	terms := 1 + (len(gr.all)-1)*gr.fittedInputs()/gr.inputs
	return 8*(gr.leafSize+2*gr.fitSize(terms)+gr.tr.basis.fitted+gr.inputs+3) + 4*terms
}

func part[T any](all []T, size, k int) []T { return all[k*size:][:size:size] }

func (gr *Grower) softCut(g *BatchTree, k int32) softCut { return part(g.Cuts, gr.inputs+2, int(k)) }

// distance is how far x lies above cut k.
func (gr *Grower) distance(g *BatchTree, k int32, x []float64) float64 {
	s := gr.softCut(g, k)
	if axis := g.axes[k]; axis >= 0 {
		return float64(s.normal()[axis]*x[axis]) - s[0]
	}
	return vector.Dot(s.normal(), x) - s[0]
}

// findAxes sets g.axes.
func (gr *Grower) findAxes(g *BatchTree) {
	g.axes = make([]int8, g.Size()-1)
	for k := range g.axes {
		normal, used := gr.softCut(g, int32(k)).normal(), func(v float64) bool { return v != 0 }
		first := slices.IndexFunc(normal, used)
		if g.axes[k] = int8(first); slices.ContainsFunc(normal[first+1:], used) {
			g.axes[k] = -1
		}
	}
}

func (gr *Grower) leaf(g *BatchTree, k int) leaf { return part(g.Cells, gr.leafSize, k) }

func (gr *Grower) weights(c leaf) []float64 { return c[len(c)-gr.tr.basis.fitted:] }

// summed lists the terms that the sums of cell k cover.
func (gr *Grower) summed(g *BatchTree, k int) []int32 {
	if len(g.Terms) == 0 {
		return gr.all
	}
	return part(g.Terms, len(g.Terms)/g.Size(), k)
}

// fit gives one of the two fits of cell k: the polynomial that it was grown with, and the sums of
// the residuals from that, which include the ridge.
func (gr *Grower) fit(g *BatchTree, k, which int) (baseline []float64, s sums) {
	both := part(g.Fits, len(g.Fits)/(2*g.Size()), 2*k+which)
	return both[:gr.tr.basis.fitted], both[gr.tr.basis.fitted:]
}

// baseline mixes the two baselines of cell k. It is valid until the next call.
func (gr *Grower) baseline(g *BatchTree, k int, mix float64) []float64 {
	mixed := gr.tr.work.fits[1][:gr.tr.basis.fitted]
	clear(mixed)
	for which, share := range [2]float64{1 - mix, mix} {
		baseline, _ := gr.fit(g, k, which)
		vector.AddScaled(mixed, share, baseline)
	}
	return mixed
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
	return &BatchTree{g.FirstID, g.Sides, g.Cuts, slices.Clone(g.Cells), slices.Clone(g.Differences), slices.Clone(g.Fits), g.Terms, g.axes}
}

// Freeze returns a copy that answers as g does at a mix, and cannot learn.
func (gr *Grower) Freeze(g *BatchTree, mix float64) *BatchTree {
	frozen := &BatchTree{FirstID: g.FirstID, Sides: g.Sides, Cuts: g.Cuts, Cells: slices.Clone(g.Cells), axes: g.axes}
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
		mixed[t] = weights[t] + float64(mix*difference)
	}
	return mixed
}

// Locate finds the cell that holds x.
func (gr *Grower) Locate(g *BatchTree, x []float64) int { return gr.descend(g, g.root(), x) }

func (gr *Grower) descend(g *BatchTree, at int32, x []float64) int {
	for at >= 0 {
		if gr.distance(g, at, x) > 0 {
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

// newLeaf makes a cell with a frame, and nothing else.
func (gr *Grower) newLeaf(f frame) leaf {
	c := make(leaf, gr.leafSize)
	axes := c[leafHead+copy(c[leafHead:], f.Origin):]
	if !gr.tr.square {
		copy(axes, f.Axes)
		return c
	}
	for i := range f.Origin {
		axes[i] = f.Axes.Row(i)[i]
	}
	return c
}

// frame sets f to a cell's frame in full, and returns it.
func (gr *Grower) frame(f frame, c leaf) frame {
	axes := c[leafHead+copy(f.Origin, c[leafHead:]):]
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

// variance is that of input i in a cell's frame.
func (gr *Grower) variance(c leaf, i int) float64 {
	axes := c[leafHead+gr.inputs:]
	if gr.tr.square {
		return axes[i] * axes[i]
	}
	return vector.Dot(triangle(axes).Row(i), triangle(axes).Row(i))
}

// varianceAlong is that of normal·x in a cell's frame.
func (gr *Grower) varianceAlong(c leaf, normal []float64) (sum float64) {
	if !gr.tr.square {
		f := gr.frame(gr.spare, c)
		return f.varianceAlong(normal)
	}
	for i, v := range normal {
		sum += float64(v * v * gr.variance(c, i))
	}
	return sum
}

// convertWeights rewrites a polynomial for another cell's frame.
func (gr *Grower) convertWeights(out []float64, to leaf, weights []float64, from leaf) {
	n := gr.inputs
	if !gr.tr.square || len(weights) > n+1 {
		gr.tr.convertWeights(out, gr.frame(gr.spare, to), weights, gr.frame(gr.tr.work.shape, from))
		return
	}
	out[0] = weights[0]
	for i, w := range weights[1:] {
		slope := w / from[leafHead+n+i]
		out[0] = bounded(out[0]+float64(slope*(to[leafHead+i]-from[leafHead+i])), largestWeight)
		out[1+i] = bounded(slope*to[leafHead+n+i], largestWeight)
	}
}

// Update adds a sample to the cell that holds it.
func (gr *Grower) Update(g *BatchTree, x []float64, y float64) {
	k := gr.Locate(g, x)
	c, terms := gr.leaf(g, k), gr.summed(g, k)
	c[leafCount]++
	c[leafLow], c[leafHigh] = min(c[leafLow], y), max(c[leafHigh], y)
	phi := gr.terms(c, x)
	v := gather(gr.tr.work.product, phi, terms)
	for which := range 2 {
		baseline, s := gr.fit(g, k, which)
		s.AddOuter(append(v, bounded(y-vector.Dot(baseline, phi), largestWeight)))
	}
	// A cell of many samples is little moved by one.
	fitted := min(len(terms), gr.tr.basis.fitted)
	if count := int(c[leafCount]); count%max(refitInterval(fitted), count/32) != 0 {
		return
	}
	weights, difference, step := gr.weights(c), part(g.Differences, gr.tr.basis.fitted, k), v[:fitted]
	for which, w := range [2][]float64{weights, difference} {
		baseline, s := gr.fit(g, k, which)
		c[leafVariance] = bounded(gr.tr.solver.fit(s, step, 0)/(c[leafCount]+inherited), largestOutput*largestOutput)
		copy(w, baseline)
		scatter(w, step, terms)
	}
	vector.AddScaled(difference, -1, weights)
}

// ellipsoidOf gives the frame whose unit ball about fills a cell, valid until the next call.
func (gr *Grower) ellipsoidOf(c leaf) frame {
	f := gr.frame(gr.spare, c)
	vector.Scale(f.Axes, math.Sqrt(float64(gr.inputs+2)))
	return f
}

// Volume adds up the volumes of the cells' ellipsoids.
func (gr *Grower) Volume(g *BatchTree) (sum float64) {
	for k := range g.Size() {
		f := gr.spare // Only the diagonal counts, which is all that a square frame has.
		if c := gr.leaf(g, k); gr.tr.square {
			for i, width := range c[leafHead+gr.inputs:][:gr.inputs] {
				f.Axes.Row(i)[i] = width * math.Sqrt(float64(gr.inputs+2))
			}
		} else {
			f = gr.ellipsoidOf(c)
		}
		sum += f.volume()
	}
	return sum
}

// Describe fills f with cell k, and reuses its slices.
func (gr *Grower) Describe(f *learner.Field, g *BatchTree, k int, mix float64) {
	c := gr.leaf(g, k)
	f.ID, f.Error, f.Fitness, f.Experience, f.Copies = g.FirstID+k, meanAbsolute(c[leafVariance]), 1, int(c[leafCount]), 1
	weights := gr.mixed(g, k, mix)
	f.Weights = append(f.Weights[:0], weights...)
	gr.tr.convertWeights(f.Weights, gr.raw, weights, gr.frame(gr.spare, c))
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
