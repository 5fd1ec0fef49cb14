package cells

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// Grower grows the trees of one forest, and holds the scratch memory with
// which they answer. It uses a Tree that never learns for its sums, frames and trials.
type Grower struct {
	tr                        *Tree
	inputs, leafSize, fitSize int
	// raw is the frame of the inputs themselves.
	raw frame
}

// NewGrower makes a grower for trees of up to so many cells. The caller has checked them.
func NewGrower(inputs, cells int, features learner.Features) *Grower {
	tr := newTree(inputs, Settings{CellLimit: cells, Features: features})
	tr.square = tr.square || inputs > 3
	borders := 7
	switch inputs {
	case 1:
		tr.oblique, tr.directions = 0, 1
	case 2:
		tr.oblique, tr.directions = 4, 6
	default:
		tr.oblique, tr.directions, borders = 2, 2+min(inputs, 5), 3
	}
	tr.borders = make([]float64, borders)
	tr.allocate()
	axes := vector.TriangleSize(inputs)
	if tr.square {
		axes = inputs
	}
	return &Grower{
		tr: tr, inputs: inputs, raw: newFrame(inputs),
		leafSize: leafHead + inputs + axes + tr.basis.fitted, fitSize: tr.basis.fitted + vector.TriangleSize(tr.basis.terms+1),
	}
}

// CellBytes is the memory of one cell, with its cut.
func (gr *Grower) CellBytes() int {
	return 8 * (gr.leafSize + 2*gr.fitSize + gr.tr.basis.fitted + gr.inputs + 3)
}

// Bound returns x with every input within the range that trees can compute with. It is valid until the next call.
func (gr *Grower) Bound(x []float64) []float64 { return gr.tr.bound(x) }

// growth is the growing of one tree.
type growth struct {
	*Grower
	// rows holds the inputs and then the output of each sample.
	rows   []float64
	random *rand.Rand
	// earlier are the trees so far. Their slopes, kept for each row that is asked
	// about, log in which directions the target bends.
	earlier []*BatchTree
	mix     float64
	slopes  map[int32][]float64

	tree *BatchTree
	// leaves are the cells so far, and parents the cells that were cut.
	leaves, parents []*branch
	spare           []int32
	ridged          sums
	// examples holds the terms and residual of each row in a candidates, and along its place in some direction.
	examples, along []float64
}

// branch is a cell of a growing tree.
type branch struct {
	// members are its rows, in the tree's own random order.
	members []int32
	frame
	// side is its entry in the tree's Sides, or −1 for the root.
	side int
	// plain are its sums, of the residuals from its weak weights.
	plain sums
	fits  [2]ridgeFit
	// curvature is Σggᵀ over the ways g in which the slope varies within it, and
	// penalty the ridge on each pair of terms that follows from its parent's.
	curvature, penalty triangle
	// varianceRatio is its variance over its parent's.
	varianceRatio float64
	// low and high are the range of its outputs, and floor and ceiling of its answers.
	low, high, floor, ceiling float64
	// priority ranks it for cutting, and is 0 if it is not to be cut.
	priority float64
}

func (g *growth) row(i int32) (x []float64, y float64) {
	row := part(g.rows, g.inputs+1, int(i))
	return row[:g.inputs], row[g.inputs]
}

// Grow makes a tree of up to so many cells from one or more rows, each of inputs
// and then an output. It always cuts the cell that holds the most error.
func (gr *Grower) Grow(rows []float64, cells int, random *rand.Rand, earlier []*BatchTree, mix float64) *BatchTree {
	g := &growth{
		Grower: gr, rows: rows, random: random, earlier: earlier, mix: mix,
		slopes: map[int32][]float64{}, tree: &BatchTree{Sides: []int32{}}, ridged: make(sums, len(gr.tr.work.sample)),
	}
	g.leaves = []*branch{g.root()}
	if g.unexplained(g.leaves[0]) {
		g.findWave(g.leaves[0])
	}
	for len(g.leaves) < cells {
		next := 0
		for k, s := range g.leaves {
			if s.priority > g.leaves[next].priority*(1+tie) {
				next = k
			}
		}
		s := g.leaves[next]
		if s.priority == 0 {
			break
		}
		s.priority = 0
		if cut, halves := g.choose(s); cut != nil {
			sides := g.divide(s, cut, halves)
			g.leaves[next] = sides[0]
			g.leaves = append(g.leaves, sides[1])
		}
	}
	g.writeCells()
	g.setWidths()
	return g.tree
}

// root makes the cell that holds all the rows.
func (g *growth) root() *branch {
	tr, count := g.tr, len(g.rows)/(g.inputs+1)
	s := &branch{members: make([]int32, count), frame: newFrame(g.inputs), side: -1}
	for i := range s.members {
		j := g.random.IntN(i + 1)
		s.members[i], s.members[j] = s.members[j], int32(i)
	}
	parent := &branch{frame: s.frame, varianceRatio: 1}
	tr.largest = 0
	for i := range g.inputs + 1 {
		low, high, mean, square := g.rows[i], g.rows[i], 0.0, 0.0
		for k := i; k < len(g.rows); k += g.inputs + 1 {
			v := g.rows[k]
			d := (v - g.rows[i]) / float64(count)
			mean, square = mean+d, square+d*(v-g.rows[i])
			if v < low {
				low = v
			} else if v > high {
				high = v
			}
		}
		variance := max(0, square-mean*mean)
		if mean += g.rows[i]; i < g.inputs {
			tr.low[i], tr.high[i] = low, high
			s.Origin[i], s.Axes.Row(i)[i] = bounded(mean, farthest), bounded(max(math.Sqrt(variance), tr.resolution(i)), farthest)
			continue
		}
		tr.largest, parent.low, parent.high = max(-low, high), low, high
		for which := range parent.fits {
			parent.fits[which] = ridgeFit{weights: make([]float64, tr.basis.fitted), variance: variance}
			parent.fits[which].weights[0] = mean
		}
	}
	g.fitBranch(s, parent)
	return s
}

// divide cuts s. The sums of some rows on each side give the halves their frames.
func (g *growth) divide(s *branch, cut softCut, halves [2]sums) (sides [2]*branch) {
	below, upper := s.members[:0], g.spare[:0]
	from, to := math.Inf(-1), math.Inf(1) // the gap between the two sides
	for _, i := range s.members {
		x, _ := g.row(i)
		if d := cut.distance(x); d > 0 {
			upper = append(upper, i)
			if d < to {
				to = d
			}
		} else {
			below = append(below, i)
			if d > from {
				from = d
			}
		}
	}
	cut[0] += from + (to-from)*(0.1+0.8*g.random.Float64())
	copy(s.members[len(below):], upper)
	g.spare = upper

	t := g.tree
	if s.side >= 0 {
		t.Sides[s.side] = int32(len(g.parents))
	}
	for side, members := range [2][]int32{below, s.members[len(below):]} {
		sides[side] = &branch{members: members, frame: newFrame(g.inputs), side: len(t.Sides) + side}
		sides[side].set(g.tr.frameFor(s.frame, halves[side], frameSlack))
	}
	t.Sides, t.Cuts, g.parents = append(t.Sides, 0, 0), append(t.Cuts, cut...), append(g.parents, s)
	for _, side := range sides {
		g.fitBranch(side, s)
	}
	*s = branch{members: s.members}
	return sides
}

// writeCells writes the leaves as the tree's cells.
func (g *growth) writeCells() {
	t, count := g.tree, len(g.leaves)
	t.Cuts = slices.Clip(t.Cuts)
	t.Cells, t.Differences, t.Fits = make(Numbers, count*g.leafSize), make(Numbers, count*g.tr.basis.fitted), make(Numbers, 0, 2*count*g.fitSize)
	for k, s := range g.leaves {
		if s.side >= 0 {
			t.Sides[s.side] = ^int32(k)
		}
		c := g.leaf(t, k)
		c[leafCount], c[leafLow], c[leafHigh] = float64(len(s.members)), s.floor, s.ceiling
		copy(c[leafHead:], s.Origin)
		axes := c[leafHead+g.inputs:]
		if g.tr.square {
			for i := range s.Origin {
				axes[i] = s.Axes.Row(i)[i]
			}
		} else {
			copy(axes, s.Axes)
		}
		for _, fit := range s.fits {
			t.Fits = append(append(t.Fits, fit.baseline...), fit.sums...)
		}
		g.solve(t, k)
	}
}

// blendWidth is in standard deviations of the cells on either side.
const blendWidth = 0.5

// setWidths gives the seams their widths.
func (g *growth) setWidths() {
	for at, s := range g.parents {
		cut := g.softCut(g.tree, int32(at))
		// The rows of a cell now lie together, so even steps meet all sizes of cell in proportion.
		size, met := 0.0, 0.0
		for i := 0; i < len(s.members); i += 1 + len(s.members)/8 {
			x, _ := g.row(s.members[i])
			size, met = size+math.Sqrt(g.leaves[g.descend(g.tree, int32(at), x)].varianceAlong(cut.normal())), met+1
		}
		cut[1] = blendWidth * size / met
	}
}
