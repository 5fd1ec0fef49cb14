package knn

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// leafSize is the number of samples at which a leaf is split.
const leafSize = 24

// index finds a learner's stored samples by a k-d tree. When insertions have unbalanced
// that, or left it with empty leaves, another is built beside it, a few samples
// at a time so that no answer waits. No answer depends on their shapes, so they are not saved.
type index struct {
	*tree
	next *tree
	// The next tree is to get the first size slots, and has been offered done of them.
	size, done int
}

// enter takes note that a slot holds a new sample.
func (ix *index) enter(slot int) {
	const perSample = 16
	ix.put(slot)
	// Building takes about n log n steps, so waiting for a few times as many pays for it.
	if n := len(ix.leafOf); ix.next != nil {
		ix.next.put(slot)
		ix.build(perSample)
	} else if ix.steps > 3*n*bits.Len(uint(n)) {
		ix.next, ix.size, ix.done = newTree(ix.l), n, 0
	}
}

// build gives the next tree so many more slots, and changes over to it once it has
// all. It takes them in a scattered order, which keeps the tree balanced.
func (ix *index) build(count int) {
	const prime = 2_654_435_761 // larger than any size
	for end := min(ix.done+count, ix.size); ix.done < end; ix.done++ {
		ix.next.put(int(int64(ix.done) * prime % int64(ix.size)))
	}
	if ix.done == ix.size {
		ix.tree, ix.next = ix.next, nil
		ix.steps = 0
	}
}

func (ix index) clone(l *Learner) index {
	ix.tree, ix.next = ix.tree.clone(l), ix.next.clone(l)
	return ix
}

// tree is a k-d tree over the slots of a learner's store. A full leaf is halved.
type tree struct {
	l *Learner
	// nodes starts with the root.
	nodes []node
	// leafOf gives each slot's node, plus 1, or 0 if it is not in the tree.
	leafOf []int32
	// steps counts the nodes that insertions have passed since it was built.
	steps int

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

func newTree(l *Learner) *tree {
	return &tree{l: l, nodes: []node{{}}, leafOf: make([]int32, len(l.ids)), search: search{gaps: make([]float64, l.inputs)}}
}

func (t *tree) clone(l *Learner) *tree {
	if t == nil {
		return nil
	}
	return &tree{l, slices.Clone(t.nodes), slices.Clone(t.leafOf), t.steps, search{gaps: make([]float64, l.inputs)}}
}

func (t *tree) input(slot, axis int32) float64 {
	x, _ := t.l.store.At(int(slot))
	return x[axis]
}

// put enters the sample that a slot now holds, in place of what it held.
func (t *tree) put(slot int) {
	if slot == len(t.leafOf) {
		t.leafOf = append(t.leafOf, 0)
	} else if t.leafOf[slot] > 0 {
		leaf := &t.nodes[t.leafOf[slot]-1]
		leaf.count--
		leaf.slots[slices.Index(leaf.slots[:], int32(slot))] = leaf.slots[leaf.count]
	}
	at := int32(0)
	for depth := 0; t.nodes[at].below != 0; depth++ {
		n := &t.nodes[at]
		at = n.below
		if v := t.input(int32(slot), n.axis); v > n.border || v == n.border && slot>>depth&1 == 1 {
			at++
		}
		t.steps++
	}
	if t.add(at, int32(slot)); t.nodes[at].count == leafSize {
		t.split(at)
	}
}

func (t *tree) add(at int32, slots ...int32) {
	leaf := &t.nodes[at]
	for _, slot := range slots {
		leaf.slots[leaf.count], t.leafOf[slot] = slot, at+1
		leaf.count++
	}
}

// split halves a full leaf along the input that varies most in it.
func (t *tree) split(at int32) {
	slots := t.nodes[at].slots
	axis, below := t.widest(slots[:]), int32(len(t.nodes))
	slices.SortFunc(slots[:], func(a, b int32) int { return cmp.Compare(t.input(a, axis), t.input(b, axis)) })
	t.nodes[at] = node{below: below, axis: axis, border: t.input(slots[leafSize/2], axis)}
	t.nodes = append(t.nodes, node{}, node{})
	t.add(below, slots[:leafSize/2]...)
	t.add(below+1, slots[leafSize/2:]...)
}

func (t *tree) widest(slots []int32) (best int32) {
	most := 0.0
	for axis := range int32(t.l.inputs) {
		first := t.input(slots[0], axis)
		var sum, squares float64
		for _, slot := range slots {
			d := t.input(slot, axis) - first
			sum, squares = sum+d, squares+float64(d*d)
		}
		if scatter := squares - sum*sum/float64(len(slots)); scatter > most {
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
	if away += float64(gap*gap) - old; away <= rounding*t.worst {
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
		sum += float64((v - b[i]) * (v - b[i]))
	}
	return sum
}
