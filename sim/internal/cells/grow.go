package cells

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/vector"
)

// Order describes a tree that is to be grown.
type Order struct {
	// Rows holds the inputs and then the output of one or more samples.
	Rows []float64
	// Cells is the most that the tree may have.
	Cells int
	// Earlier are the forest's trees so far, and Mix its mix. Their slopes tell in which directions
	// the target curves. Only what they were grown with is read, so they may go on learning.
	Earlier []*BatchTree
	Mix     float64
	Random  *rand.Rand
	// Pace, if set, is told of the work.
	Pace Pace
}

// growth is the growing of one tree.
type growth struct {
	*Grower
	Order
	// sub is a Tree that never learns, of as many inputs as a cell fits. It lends its basis, its
	// candidate cuts and its scratch memory.
	sub  *Tree
	tree *BatchTree
	// leaves are the cells so far, and cutRows the rows on both sides of each cut.
	leaves  []*branch
	cutRows [][]int32
	// left holds the residuals of each row from the two baselines of its cell.
	left [][2]float64
	// slopes holds an earlier tree's slope at each row that has been asked about.
	slopes map[int32][]float64

	// The rest is scratch memory. For the rows on which a cut is chosen, points holds the cell's own
	// inputs, outers the sums of each alone, and along their places in some direction.
	points, residuals, outers, along []float64
	lists                            [8][]int
	upper                            []int32
	both, ridged                     sums
}

// branch is a cell of a growing tree.
type branch struct {
	// members are its rows, in rising order.
	members []int32
	// side is its entry in the tree's Sides, or −1 for the root.
	side int
	cell leaf
	// inputs are those whose slopes it fits, and terms their places in the whole polynomial. It
	// keeps its parent's slopes for the others. The basis of space has just these terms.
	inputs, terms []int32
	space         *Tree
	// sums are those of the residuals from the weak fit's baseline.
	sums sums
	fits [2]ridgeFit
	// curvature is the covariance of the slopes along its own inputs, and relevance the diagonal of
	// that for all inputs. The ridge penalty's matrix follows from the parent's.
	curvature, penalty triangle
	relevance          []float64
	// varianceRatio is its variance over its parent's.
	varianceRatio float64
	// low and high are the range of its outputs.
	low, high float64
	// priority ranks it for cutting, and is 0 if it is not to be cut.
	priority float64
}

func (g *growth) row(i int32) (x []float64, y float64) {
	row := part(g.Rows, g.inputs+1, int(i))
	return row[:g.inputs], row[g.inputs]
}

// Grow makes a tree. It always cuts the cell that holds the most error. It uses none of the
// grower's scratch memory, so it may be a Job.
func (gr *Grower) Grow(order Order) *BatchTree {
	if order.Pace == nil {
		order.Pace = func(int) {}
	}
	g := &growth{
		Grower: NewGrower(gr.inputs, gr.tr.settings.Features), Order: order, sub: gr.newSubspace(),
		tree: &BatchTree{Sides: []int32{}}, slopes: map[int32][]float64{}, left: make([][2]float64, len(order.Rows)/(gr.inputs+1)),
	}
	size := vector.TriangleSize(g.tr.basis.terms + 2)
	g.both, g.ridged = make(sums, size), make(sums, size)
	g.leaves = []*branch{g.root()}
	for len(g.leaves) < g.Cells {
		next := 0
		for k, b := range g.leaves {
			if b.priority > g.leaves[next].priority*(1+tie) {
				next = k
			}
		}
		b := g.leaves[next]
		if b.priority == 0 {
			break
		}
		b.priority = 0
		if cut := g.choose(b); cut != nil {
			sides := g.divide(b, cut)
			g.leaves[next] = sides[0]
			g.leaves = append(g.leaves, sides[1])
		}
	}
	g.writeCells()
	g.findAxes(g.tree)
	g.setWidths()
	return g.tree
}

// newSubspace makes a growth's sub.
func (gr *Grower) newSubspace() *Tree {
	sub := newTree(gr.fittedInputs(), gr.tr.settings)
	sub.square, sub.borders = gr.tr.square, make([]float64, 7)
	switch gr.inputs {
	case 1:
		sub.oblique, sub.directions = 0, 1
	case 2:
		sub.oblique, sub.directions = 4, 6
	default:
		sub.oblique, sub.directions, sub.borders = 2, 2+min(gr.inputs, 5), sub.borders[:3]
	}
	sub.allocate()
	return sub
}

// root makes the cell that holds all the rows.
func (g *growth) root() *branch {
	tr, members := g.tr, make([]int32, len(g.Rows)/(g.inputs+1))
	low, high := slices.Clone(g.Rows[:g.inputs+1]), slices.Clone(g.Rows[:g.inputs+1])
	// With the rows shuffled, a cell's first members are a random sample, and memory is read in order.
	rows, width := g.Rows, g.inputs+1
	g.Rows = make([]float64, len(rows))
	for i := range members {
		members[i] = int32(i)
		place := part(g.Rows, width, g.Random.IntN(i+1))
		copy(part(g.Rows, width, i), place)
		copy(place, part(rows, width, i))
		for input, v := range place {
			if v < low[input] {
				low[input] = v
			} else if v > high[input] {
				high[input] = v
			}
		}
		g.Pace(100 + 4*g.inputs)
	}
	copy(tr.low, low)
	copy(tr.high, high)
	tr.largest = max(-low[g.inputs], high[g.inputs])

	mean, variance := g.moments(members)
	f := newFrame(g.inputs)
	for i := range f.Origin {
		f.Origin[i], f.Axes.Row(i)[i] = bounded(mean[i], farthest), bounded(max(math.Sqrt(variance[i]), tr.resolution(i)), farthest)
	}
	// The root's fits are shrunk towards the mean output, and have all the inputs.
	prior := &branch{cell: g.newLeaf(f), low: low[g.inputs], high: high[g.inputs], varianceRatio: leastVarianceRatio}
	for which := range prior.fits {
		prior.fits[which] = ridgeFit{weights: make([]float64, tr.basis.fitted), variance: variance[g.inputs]}
		prior.fits[which].weights[0] = mean[g.inputs]
	}
	root := &branch{members: members, side: -1, cell: g.newLeaf(f), inputs: g.all[:g.inputs], terms: g.all, space: tr}
	for _, i := range members {
		_, y := g.row(i)
		g.left[i] = [2]float64{y - mean[g.inputs], y - mean[g.inputs]}
	}
	g.fitBranch(root, prior)
	if g.unexplained(root) {
		g.findWave(root)
	}
	if g.sub.basis.inputs == g.inputs {
		root.space = g.sub
		return root
	}
	for _, i := range members {
		g.passOn(root, i)
	}
	g.estimateCurvature(root, members[:min(len(members), searchRows)])
	return g.newBranch(root, members, -1)
}

// moments gives the mean and variance of each input, and then of the output, over some rows.
func (g *growth) moments(members []int32) (mean, variance []float64) {
	both := newMatrix(2, g.inputs+1)
	first := part(g.Rows, g.inputs+1, int(members[0]))
	mean, variance = both[0][:len(first)], both[1][:len(first)]
	for _, i := range members {
		for input, v := range g.Rows[int(i)*len(first):][:len(first)] {
			d := v - first[input]
			mean[input] += d
			variance[input] += float64(d * d)
		}
		g.Pace(20 + 2*g.inputs)
	}
	for input, sum := range mean {
		shift := sum / float64(len(members))
		mean[input], variance[input] = first[input]+shift, max(0, variance[input]/float64(len(members))-float64(shift*shift))
	}
	return mean, variance
}

// ownTerms gives the terms that b fits, at row i, with room for two residuals. It is valid until the next call.
func (g *growth) ownTerms(b *branch, i int32) []float64 {
	x, _ := g.row(i)
	if !g.tr.square {
		return g.terms(b.cell, x)[:len(b.terms)]
	}
	phi, origin, widths := b.space.work.terms[:len(b.terms)], b.cell[leafHead:][:len(x)], b.cell[leafHead+len(x):][:len(x)]
	z := phi[1:][:len(b.inputs)]
	for k, input := range b.inputs {
		z[k] = (x[input] - origin[input]) / widths[input]
	}
	b.space.basis.expand(phi)
	return phi
}

// passOn takes the fits of b off the residuals of row i, since they are its children's baselines.
func (g *growth) passOn(b *branch, i int32) {
	first, second := b.fits[strong].step, b.fits[weak].step
	strongLeft, weakLeft, phi := g.left[i][strong], g.left[i][weak], g.ownTerms(b, i)[:len(first)]
	second = second[:len(first)]
	for t, term := range phi {
		strongLeft, weakLeft = strongLeft-float64(first[t]*term), weakLeft-float64(second[t]*term)
	}
	g.left[i] = [2]float64{bounded(strongLeft, largestWeight), bounded(weakLeft, largestWeight)}
	g.Pace(80 + 6*len(phi))
}

// divide makes a cut of b, whose normal has b's own inputs, and fits the two sides.
func (g *growth) divide(b *branch, cut softCut) (sides [2]*branch) {
	along, normal := make([]int32, 0, mostFitted), g.sub.work.vector[:0]
	for k, v := range cut.normal() {
		if v != 0 {
			along, normal = append(along, b.inputs[k]), append(normal, v)
		}
	}
	below, upper := b.members[:0], g.upper[:0]
	from, to := math.Inf(-1), math.Inf(1) // the gap between the two sides
	for _, i := range b.members {
		g.passOn(b, i)
		x, _ := g.row(i)
		d := 0.0
		for k, input := range along {
			d += float64(normal[k] * x[input])
		}
		if d -= cut[0]; d > 0 {
			upper, to = append(upper, i), min(to, d)
		} else {
			below, from = append(below, i), max(from, d)
		}
	}
	copy(b.members[len(below):], upper)
	g.upper = upper

	t, number := g.tree, len(g.cutRows)
	if b.side >= 0 {
		t.Sides[b.side] = int32(number)
	}
	t.Sides, t.Cuts, g.cutRows = append(t.Sides, 0, 0), append(t.Cuts, make(Numbers, g.inputs+2)...), append(g.cutRows, b.members)
	whole := g.softCut(t, int32(number))
	whole[0] = cut[0] + from + float64((to-from)*(0.1+float64(0.8*g.Random.Float64())))
	scatter(whole.normal(), cut.normal(), b.inputs)
	return [2]*branch{g.newBranch(b, below, 2*number), g.newBranch(b, b.members[len(below):], 2*number+1)}
}

// newBranch makes a cell of some of a parent's rows, and fits it.
func (g *growth) newBranch(parent *branch, members []int32, side int) *branch {
	b := &branch{members: members, side: side, inputs: parent.inputs, terms: parent.terms, space: g.sub}
	some := members[:min(len(members), searchRows)]
	if !g.tr.square {
		s := g.tr.work.sample
		clear(s)
		for _, i := range some {
			x, _ := g.row(i)
			s.AddOuter(g.terms(parent.cell, x)[:g.inputs+1])
		}
		b.cell = g.newLeaf(g.tr.shape(g.frame(g.spare, parent.cell), s, frameSlack))
	} else {
		mean, variance := g.moments(some)
		b.cell = slices.Clone(parent.cell)
		for i := range g.inputs {
			width := math.Sqrt(variance[i] + float64(frameSlack*g.variance(parent.cell, i)))
			b.cell[leafHead+i], b.cell[leafHead+g.inputs+i] = bounded(mean[i], farthest), bounded(max(width, g.tr.resolution(i)), farthest)
		}
		if g.sub.basis.inputs < g.inputs {
			g.selectInputs(b, parent, mean, variance)
		}
	}
	b.inheritCurvature(parent)
	g.fitBranch(b, parent)
	return b
}

// writeCells writes the leaves as the tree's cells.
func (g *growth) writeCells() {
	t, count, fitted := g.tree, len(g.leaves), g.tr.basis.fitted
	t.Cuts, t.Cells, t.Differences = slices.Clip(t.Cuts), make(Numbers, 0, count*g.leafSize), make(Numbers, count*fitted)
	t.Fits = make(Numbers, 0, 2*count*g.fitSize(g.sub.basis.terms))
	for k, b := range g.leaves {
		if b.side >= 0 {
			t.Sides[b.side] = ^int32(k)
		}
		if len(b.terms) < len(g.all) {
			t.Terms = append(t.Terms, b.terms...)
		}
		b.cell[leafCount], b.cell[leafVariance] = float64(len(b.members)), b.fits[weak].variance
		copy(g.weights(b.cell), b.fits[strong].weights)
		t.Cells = append(t.Cells, b.cell...)
		difference := part(t.Differences, fitted, k)
		copy(difference, b.fits[weak].weights)
		vector.AddScaled(difference, -1, b.fits[strong].weights)
		for _, fit := range b.fits {
			subtract(fit.sums, fit.step)
			t.Fits = append(append(t.Fits, fit.weights...), fit.sums...)
		}
		g.Pace(20 * len(b.sums))
	}
}

// blendWidth is in standard deviations of the cells on either side of a cut.
const blendWidth = 0.5

// setWidths gives each cut the width within which its sides are blended.
func (g *growth) setWidths() {
	for at, members := range g.cutRows {
		cut := g.softCut(g.tree, int32(at))
		// The rows of a cell now lie together, so even steps meet all sizes of cell in proportion.
		size, met := 0.0, 0.0
		for i := 0; i < len(members); i += 1 + len(members)/8 {
			x, _ := g.row(members[i])
			size += math.Sqrt(g.varianceAlong(g.leaf(g.tree, g.descend(g.tree, int32(at), x)), cut.normal()))
			met++
		}
		cut[1] = blendWidth * size / met
		g.Pace(100 * g.inputs)
	}
}

// gather copies from[places[k]] to out[k], and returns that part of out. With rising places, out may be from.
func gather(out, from []float64, places []int32) []float64 {
	out = out[:len(places)]
	for k, place := range places {
		out[k] = from[place]
	}
	return out
}

// scatter adds from[k] to out[places[k]].
func scatter(out, from []float64, places []int32) {
	for k, v := range from {
		out[places[k]] += v
	}
}
