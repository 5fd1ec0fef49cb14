package knn

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// leafSize is the most samples in a leaf.
const leafSize = 24

// tree is a k-d tree over the slots of a learner's store. A full leaf is halved, and
// the whole tree is built afresh when insertions have unbalanced it. No answer
// depends on its shape, so it is not saved.
type tree struct {
	l *Learner
	// nodes starts with the root.
	nodes []node
	// leafOf gives each slot's node.
	leafOf []int32
	// steps counts the nodes that insertions have passed since it was last built.
	steps int

	order []int32
	search
}

// node is a leaf, or sends a sample below or above. One on the border may be on either side.
type node struct {
	// below is 0 in a leaf. The node above comes next after it.
	below, axis int32
	border      float64
	count       int32
	slots       [leafSize]int32
}

func newTree(l *Learner) tree {
	return tree{l: l, nodes: []node{{}}, search: search{gaps: make([]float64, l.inputs)}}
}

func (t *tree) input(slot, axis int32) float64 {
	x, _ := t.l.store.At(int(slot))
	return x[axis]
}

// insert enters the sample that a slot now holds.
func (t *tree) insert(slot int) {
	if slot == len(t.leafOf) {
		t.leafOf = append(t.leafOf, 0)
	}
	// Building takes about n log n steps, so waiting for a few times as many pays for it.
	if n := len(t.leafOf); t.steps > 3*n*bits.Len(uint(n)) {
		t.rebuild()
		return
	}
	at := int32(0)
	for t.steps++; t.nodes[at].below != 0; t.steps++ {
		n := &t.nodes[at]
		if at = n.below; t.input(int32(slot), n.axis) > n.border {
			at++
		}
	}
	leaf := &t.nodes[at]
	t.order = append(append(t.order[:0], leaf.slots[:leaf.count]...), int32(slot))
	t.build(at, t.order)
}

func (t *tree) remove(slot int) {
	leaf := &t.nodes[t.leafOf[slot]]
	leaf.count--
	leaf.slots[slices.Index(leaf.slots[:], int32(slot))] = leaf.slots[leaf.count]
}

func (t *tree) rebuild() {
	t.nodes, t.order, t.steps = t.nodes[:1], t.order[:0], 0
	for slot := range t.leafOf {
		t.order = append(t.order, int32(slot))
	}
	t.build(0, t.order)
}

// build makes a node hold some slots, halving them along their widest input until they fit.
func (t *tree) build(at int32, slots []int32) {
	if len(slots) <= leafSize {
		t.nodes[at] = node{count: int32(len(slots))}
		for i, slot := range slots {
			t.nodes[at].slots[i], t.leafOf[slot] = slot, at
		}
		return
	}
	axis, below, half := t.widest(slots), int32(len(t.nodes)), len(slots)/2
	slices.SortFunc(slots, func(a, b int32) int { return cmp.Compare(t.input(a, axis), t.input(b, axis)) })
	t.nodes[at] = node{below: below, axis: axis, border: t.input(slots[half], axis)}
	t.nodes = append(t.nodes, node{}, node{})
	t.build(below, slots[:half])
	t.build(below+1, slots[half:])
}

// widest is the input that varies most among some slots, judged by a few dozen of them.
func (t *tree) widest(slots []int32) (best int32) {
	most, stride := 0.0, 1+len(slots)/64
	for axis := range int32(t.l.inputs) {
		first := t.input(slots[0], axis)
		var count, sum, squares float64
		for i := 0; i < len(slots); i += stride {
			d := t.input(slots[i], axis) - first
			count, sum, squares = count+1, sum+d, squares+d*d
		}
		if scatter := squares - sum*sum/count; scatter > most {
			best, most = axis, scatter
		}
	}
	return best
}

// holds reports whether the very sample is stored under a node.
func (t *tree) holds(at int32, x []float64, y float64) bool {
	n := &t.nodes[at]
	if n.below != 0 {
		return x[n.axis] <= n.border && t.holds(n.below, x, y) || x[n.axis] >= n.border && t.holds(n.below+1, x, y)
	}
	return slices.ContainsFunc(n.slots[:n.count], func(slot int32) bool {
		inputs, output := t.l.store.At(int(slot))
		return output == y && slices.Equal(inputs, x)
	})
}

// neighbour is a stored sample, with its squared distance.
type neighbour struct {
	slot, id int
	squared  float64
}

func (n neighbour) before(other neighbour) bool {
	return n.squared < other.squared || n.squared == other.squared && n.id < other.id
}

// search is the state of a call of nearest.
type search struct {
	k     int
	found []neighbour
	// worst is the squared distance beyond which nothing is wanted.
	worst float64
	// gaps has, along each input, the squared distance to the node being visited.
	gaps []float64
}

// nearest lists the k samples nearest to x, the nearest first. The list is valid until the next call.
func (t *tree) nearest(x []float64, k int) []neighbour {
	t.k, t.found, t.worst = k, t.found[:0], math.Inf(1)
	t.visit(&t.nodes[0], x, 0)
	return t.found
}

// visit searches a node that lies at a squared distance from x, its nearer side first.
func (t *tree) visit(n *node, x []float64, away float64) {
	if n.below == 0 {
		for _, slot := range n.slots[:n.count] {
			inputs, _ := t.l.store.At(int(slot))
			if squared := distance(x, inputs); squared <= t.worst {
				t.consider(neighbour{int(slot), t.l.ids[slot], squared})
			}
		}
		return
	}
	near, far, gap := n.below, n.below+1, x[n.axis]-n.border
	if gap > 0 {
		near, far = far, near
	}
	t.visit(&t.nodes[near], x, away)
	const rounding = 1 + 1e-9
	old := t.gaps[n.axis]
	if away += gap*gap - old; away <= rounding*t.worst {
		t.gaps[n.axis] = gap * gap
		t.visit(&t.nodes[far], x, away)
		t.gaps[n.axis] = old
	}
}

func (t *tree) consider(n neighbour) {
	if len(t.found) < t.k {
		t.found = append(t.found, n)
	} else if !n.before(t.found[t.k-1]) {
		return
	}
	i := len(t.found) - 1
	for ; i > 0 && n.before(t.found[i-1]); i-- {
		t.found[i] = t.found[i-1]
	}
	if t.found[i] = n; len(t.found) == t.k {
		t.worst = t.found[t.k-1].squared
	}
}

// distance is the squared distance between two points.
func distance(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for i, v := range a {
		sum += (v - b[i]) * (v - b[i])
	}
	return sum
}
