package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	workLimit = 400_000 // nodes that a Check's search may evaluate, with up to 20 inputs
	scattered = 64      // points tried before the search
	finest    = 0x1p-52 // the share of an input's range at which halving stops
)

// Check looks for a place in the box from low to high where the formula is
// undefined or infinite. If it finds one it returns an *Error that names the
// place and the operation at fault; see Error.Isolated for the harmless kind.
//
// Its work is bounded and its answer repeatable, but nil is not a proof: a
// caller must still keep values that are not finite away from a learner.
func (f *Formula) Check(low, high []float64) error {
	if len(low) < f.Inputs() || len(high) < f.Inputs() {
		return fmt.Errorf("the formula has %d inputs, but the domain has %d", f.Inputs(), min(len(low), len(high)))
	}
	// A dive halves every input, and each step reads them all.
	c := checker{Formula: f, random: rand.New(rand.NewPCG(1, 1)), limit: workLimit / 400 * max(400, f.Inputs()*f.Inputs())}
	for i, name := range f.names {
		side := interval{low[i], high[i]}
		if !finite(side.width()) || side.width() < 0 {
			return fmt.Errorf("the domain of %s, %g to %g, is not a finite range from low to high", name, low[i], high[i])
		}
		c.domain = append(c.domain, side)
	}
	f.root.visit(func(*node) { c.size++ })

	c.tryPoints(low[:f.Inputs()], high[:f.Inputs()])
	hazards := c.hazards(f.root, nil)
	for i, h := range hazards {
		c.search(h, c.work+(c.limit-c.work)/(len(hazards)-i))
	}
	if c.found == nil {
		return nil
	}
	return c.found
}

type checker struct {
	*Formula
	domain      []interval
	random      *rand.Rand
	size        int // nodes in the formula
	work, limit int
	found       *Error // the worst so far
}

func (c *checker) done() bool { return c.found != nil && !c.found.Isolated || c.work >= c.limit }

// tryPoints finds the faults that need no search, at round numbers if it can.
func (c *checker) tryPoints(low, high []float64) {
	points := [][]float64{low, high}
	for range scattered {
		points = append(points, c.randomPoint())
	}
	for _, x := range points {
		if !c.done() && !finite(c.Eval(x)) {
			c.judge(x, c.root.culprit(x))
		}
	}
}

func (c *checker) randomPoint() []float64 {
	x := make([]float64, len(c.domain))
	for i, side := range c.domain {
		x[i] = side.low + float64(c.random.Float64()*side.width())
	}
	return x
}

// hazard is an operation that may break down somewhere in the domain.
type hazard struct {
	*node
	guards []guard // what must hold for the operation to be reached
	inputs []int   // those that decide whether it breaks down
	size   int     // nodes in the operation and its guards
}

type guard struct {
	condition *node
	wanted    bool
}

// hazards lists those at and under n, the inner ones first.
func (c *checker) hazards(n *node, guards []guard) []hazard {
	if n == nil || n.a == nil || c.done() {
		return nil
	}
	if n.kind == choiceNode {
		return slices.Concat(
			c.hazards(n.condition, guards),
			c.hazards(n.a, append(slices.Clip(guards), guard{n.condition, true})),
			c.hazards(n.b, append(slices.Clip(guards), guard{n.condition, false})))
	}
	list := append(c.hazards(n.a, guards), c.hazards(n.b, guards)...)
	if n.op == add || n.op == subtract {
		return list // a sum overflows only if a term all but does, and long sums are dear to bound
	}
	h := hazard{node: n, guards: guards}
	count := func(*node) { h.size++ }
	noteInput := func(m *node) {
		if m.kind == variableNode && !slices.Contains(h.inputs, m.input) {
			h.inputs = append(h.inputs, m.input)
		}
	}
	n.visit(count)
	n.b.visit(noteInput)
	if n.op != divide {
		n.a.visit(noteInput)
	}
	for _, g := range guards {
		g.condition.visit(count)
		g.condition.visit(noteInput)
	}
	if c.possible(h, c.domain) {
		list = append(list, h)
	}
	return list
}

// possible is false if the hazard certainly does no harm in the box.
func (c *checker) possible(h hazard, box []interval) bool {
	c.work += h.size
	for _, g := range h.guards {
		truth := g.condition.bound(box)
		if g.wanted && truth == (interval{}) || !g.wanted && !truth.holds(0) {
			return false
		}
	}
	a, b := h.argumentBounds(box)
	if h.op.unsafe != nil && h.op.unsafe(a, b) {
		return true
	}
	return a.finite() && b.finite() && !h.op.bound(a, b).finite() // it overflows
}

// margin is the lower, the nearer the hazard is to breaking down at x.
func (c *checker) margin(h hazard, x []float64) float64 {
	c.work += h.size
	if h.op.margin == nil {
		return -math.Abs(h.eval(x))
	}
	b := 0.0
	if h.b != nil {
		b = h.b.eval(x)
	}
	return h.op.margin(h.a.eval(x), b)
}

// search dives from box to half box until it reaches a suspect point or safe
// ground. Each new dive starts from the largest box set aside, so that a
// harmless suspect cannot use up the work while a pole waits elsewhere.
func (c *checker) search(h hazard, limit int) {
	aside := [][][]interval{{slices.Clone(c.domain)}} // boxes, by how often they were halved
	for depth := 0; depth < len(aside) && !c.done(); {
		if len(aside[depth]) == 0 {
			depth++
			continue
		}
		box := aside[depth][0]
		aside[depth] = aside[depth][1:]
		for i, other := range c.dive(h, box) {
			if depth+i+1 == len(aside) {
				aside = append(aside, nil)
			}
			if other != nil {
				aside[depth+i+1] = append(aside[depth+i+1], other)
			}
		}
		if c.work >= limit {
			return
		}
	}
}

// dive follows the more dangerous half of a box down to a point, and has it
// judged. It returns the half left behind at each step, or nil for a safe one.
func (c *checker) dive(h hazard, box []interval) (others [][]interval) {
	x := c.randomPoint() // the other inputs avoid round numbers: y/x is tame along y = 0
	for _, i := range h.inputs {
		x[i] = box[i].middle()
	}
	for !c.done() {
		i := c.widest(h.inputs, box)
		if i < 0 {
			c.judge(x, h.node)
			break
		}
		other := slices.Clone(box)
		box[i].high, other[i].low = x[i], x[i]
		marginAt := func(half []interval) float64 {
			x[i] = half[i].middle()
			return c.margin(h, x)
		}
		here, there := c.possible(h, box), c.possible(h, other)
		if !here && !there {
			break
		}
		if !here || there && marginAt(other) < marginAt(box) {
			box, other = other, box
		}
		if !here || !there {
			other = nil
		}
		x[i] = box[i].middle()
		others = append(others, other)
	}
	return others
}

// widest is the input along which to halve a box, or -1 if it is all but a point.
func (c *checker) widest(inputs []int, box []interval) int {
	widest, largest := -1, finest
	for _, i := range inputs {
		share, middle := box[i].width()/c.domain[i].width(), box[i].middle()
		if share > largest && box[i].low < middle && middle < box[i].high {
			widest, largest = i, share
		}
	}
	return widest
}
