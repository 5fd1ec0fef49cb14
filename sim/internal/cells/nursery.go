package cells

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/sim/learner"
)

// Nursery grows the trees of one forest, and holds the scratch memory with
// which they answer. It uses a Tree that never learns for its sums, frames and trials.
type Nursery struct {
	tr                        *Tree
	inputs, leafSize, fitSize int
	// raw is the frame of the inputs themselves.
	raw frame
}

// NewNursery makes a nursery for trees of up to so many cells. The caller has checked them.
func NewNursery(inputs, cells int, features learner.Features) *Nursery {
	tr := bare(inputs, Settings{CellLimit: cells, Features: features})
	tr.square = tr.square || inputs > 3
	borders := 7
	switch inputs {
	case 1:
		tr.fan, tr.directions = 0, 1
	case 2:
		tr.fan, tr.directions = 4, 6
	default:
		tr.fan, tr.directions, borders = 2, 2+min(inputs, 5), 3
	}
	tr.borders = make([]float64, borders)
	tr.equip()
	axes := triangleSize(inputs)
	if tr.square {
		axes = inputs
	}
	return &Nursery{
		tr: tr, inputs: inputs, raw: newFrame(inputs),
		leafSize: leafHead + inputs + axes + tr.basis.fitted, fitSize: tr.basis.fitted + triangleSize(tr.basis.terms+1),
	}
}

// CellBytes is the memory of one cell, with its cut.
func (nu *Nursery) CellBytes() int {
	return 8 * (nu.leafSize + 2*nu.fitSize + nu.tr.basis.fitted + nu.inputs + 3)
}

// Bound returns x with every input within the range that trees can compute with. It is valid until the next call.
func (nu *Nursery) Bound(x []float64) []float64 { return nu.tr.bound(x) }

// growth is the growing of one tree.
type growth struct {
	*Nursery
	// rows holds the inputs and then the output of each sample.
	rows   []float64
	random *rand.Rand
	// elders are the trees so far. Their slopes, kept for each row that is asked
	// about, tell in which directions the target bends.
	elders   []*Grown
	boldness float64
	slopes   map[int32][]float64

	tree *Grown
	// tips are the cells so far, and forks the cells that were cut.
	tips, forks []*shoot
	spare       []int32
	ridged      sums
	// examples holds the terms and residual of each row in a trial, and along its place in some direction.
	examples, along []float64
}

// shoot is a cell of a growing tree.
type shoot struct {
	// members are its rows, in the tree's own random order.
	members []int32
	frame
	// side is its entry in the tree's Sides, or −1 for the root.
	side int
	// plain are its sums, of the residuals from its bold weights.
	plain sums
	fits  [2]tempered
	// bend is Σggᵀ over the ways g in which the slope varies within it, and
	// penalty the ridge on each pair of terms that follows from its parent's.
	bend, penalty triangle
	// fall is its variance over its parent's.
	fall float64
	// low and high are the range of its outputs, and floor and ceiling of its answers.
	low, high, floor, ceiling float64
	// need ranks it for cutting, and is 0 if it is not to be cut.
	need float64
}

func (g *growth) row(i int32) (x []float64, y float64) {
	row := part(g.rows, g.inputs+1, int(i))
	return row[:g.inputs], row[g.inputs]
}

// Grow makes a tree of up to so many cells from one or more rows, each of inputs
// and then an output. It always cuts the cell that holds the most error.
func (nu *Nursery) Grow(rows []float64, cells int, random *rand.Rand, elders []*Grown, boldness float64) *Grown {
	g := &growth{
		Nursery: nu, rows: rows, random: random, elders: elders, boldness: boldness,
		slopes: map[int32][]float64{}, tree: &Grown{Sides: []int32{}}, ridged: make(sums, len(nu.tr.work.sample)),
	}
	g.tips = []*shoot{g.seedling()}
	if g.lost(g.tips[0]) {
		g.findWave(g.tips[0])
	}
	for len(g.tips) < cells {
		neediest := 0
		for k, s := range g.tips {
			if s.need > g.tips[neediest].need*(1+tie) {
				neediest = k
			}
		}
		s := g.tips[neediest]
		if s.need == 0 {
			break
		}
		s.need = 0
		if cut, halves := g.choose(s); cut != nil {
			sides := g.divide(s, cut, halves)
			g.tips[neediest] = sides[0]
			g.tips = append(g.tips, sides[1])
		}
	}
	g.harvest()
	g.sew()
	return g.tree
}

// seedling makes the cell that holds all the rows.
func (g *growth) seedling() *shoot {
	tr, count := g.tr, len(g.rows)/(g.inputs+1)
	s := &shoot{members: make([]int32, count), frame: newFrame(g.inputs), side: -1}
	for i := range s.members {
		j := g.random.IntN(i + 1)
		s.members[i], s.members[j] = s.members[j], int32(i)
	}
	parent := &shoot{frame: s.frame, fall: 1}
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
			s.Origin[i], s.Axes.row(i)[i] = bounded(mean, farthest), bounded(max(math.Sqrt(variance), tr.resolution(i)), farthest)
			continue
		}
		tr.largest, parent.low, parent.high = max(-low, high), low, high
		for which := range parent.fits {
			parent.fits[which] = tempered{weights: make([]float64, tr.basis.fitted), variance: variance}
			parent.fits[which].weights[0] = mean
		}
	}
	g.raise(s, parent)
	return s
}

// divide cuts s. The sums of some rows on each side give the halves their frames.
func (g *growth) divide(s *shoot, cut seam, halves [2]sums) (sides [2]*shoot) {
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
		t.Sides[s.side] = int32(len(g.forks))
	}
	for side, members := range [2][]int32{below, s.members[len(below):]} {
		sides[side] = &shoot{members: members, frame: newFrame(g.inputs), side: len(t.Sides) + side}
		sides[side].set(g.tr.frameFor(s.frame, halves[side], frameSlack))
	}
	t.Sides, t.Cuts, g.forks = append(t.Sides, 0, 0), append(t.Cuts, cut...), append(g.forks, s)
	for _, side := range sides {
		g.raise(side, s)
	}
	*s = shoot{members: s.members}
	return sides
}

// harvest writes the tips as the tree's cells.
func (g *growth) harvest() {
	t, count := g.tree, len(g.tips)
	t.Cuts = slices.Clip(t.Cuts)
	t.Cells, t.Leans, t.Fits = make(Numbers, count*g.leafSize), make(Numbers, count*g.tr.basis.fitted), make(Numbers, 0, 2*count*g.fitSize)
	for k, s := range g.tips {
		if s.side >= 0 {
			t.Sides[s.side] = ^int32(k)
		}
		c := g.leaf(t, k)
		c[leafCount], c[leafLow], c[leafHigh] = float64(len(s.members)), s.floor, s.ceiling
		copy(c[leafHead:], s.Origin)
		axes := c[leafHead+g.inputs:]
		if g.tr.square {
			for i := range s.Origin {
				axes[i] = s.Axes.row(i)[i]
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

// seamWidth is in standard deviations of the cells on either side.
const seamWidth = 0.5

// sew gives the seams their widths.
func (g *growth) sew() {
	for at, s := range g.forks {
		cut := g.seam(g.tree, int32(at))
		// The rows of a cell now lie together, so even steps meet all sizes of cell in proportion.
		size, met := 0.0, 0.0
		for i := 0; i < len(s.members); i += 1 + len(s.members)/8 {
			x, _ := g.row(s.members[i])
			size, met = size+math.Sqrt(g.tips[g.descend(g.tree, int32(at), x)].varianceAlong(cut.normal())), met+1
		}
		cut[1] = seamWidth * size / met
	}
}
