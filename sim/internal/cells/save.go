package cells

import (
	"cmp"
	"slices"
)

// State is all that a Tree knows, as it is saved.
type State struct {
	Settings Settings  `json:"settings"`
	Inputs   int       `json:"inputs"`
	Samples  int       `json:"samples"`
	LastID   int       `json:"lastID"`
	Low      []float64 `json:"lowestInputs"`
	High     []float64 `json:"highestInputs"`
	Largest  float64   `json:"largestOutput"`
	Outliers float64   `json:"surprise,omitempty"`
	// Frozen marks a state without what only learning needs: the candidates, and the cuts' frames.
	Frozen bool `json:"frozen,omitempty"`
	// Tree lists each cut, then all that is below it, then all that is above.
	Tree []savedNode `json:"tree"`
}

type savedNode struct {
	Cut  *cut  `json:"cut,omitempty"`
	Cell *cell `json:"cell,omitempty"`
}

// State returns a view of the tree that shares its memory.
func (tr *Tree) State() *State {
	s := &State{tr.settings, tr.basis.inputs, tr.samples, tr.lastID, tr.low, tr.high, tr.largest, tr.outliers, tr.frozen, []savedNode{}}
	for pending := []*node{tr.root}; len(pending) > 0 && tr.root != nil; {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if n.cell != nil {
			s.Tree = append(s.Tree, savedNode{Cell: n.cell})
		} else {
			s.Tree = append(s.Tree, savedNode{Cut: &n.cut})
			pending = append(pending, n.sides[1], n.sides[0])
		}
	}
	return s
}

// FrozenState is State, for predicting only.
func (tr *Tree) FrozenState() *State {
	s := tr.State()
	s.Frozen = true
	for i, n := range s.Tree {
		if n.Cut != nil {
			s.Tree[i].Cut = &cut{Normal: n.Cut.Normal, Offset: n.Cut.Offset}
			continue
		}
		c := *n.Cell
		c.Candidates = candidates{}
		s.Tree[i].Cell = &c
	}
	return s
}

// restore copies a sound state into tr, which is new.
func (tr *Tree) restore(s *State) {
	tr.samples, tr.lastID, tr.largest, tr.outliers = s.Samples, s.LastID, s.Largest, s.Outliers
	tr.frozen = s.Frozen
	copy(tr.low, s.Low)
	copy(tr.high, s.High)
	if len(s.Tree) == 0 {
		return
	}
	tr.root = tr.newNode(nil)
	pending := []*node{tr.root}
	for _, from := range s.Tree {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if from.Cell != nil {
			n.cell = from.Cell.clone()
			tr.leaves = append(tr.leaves, n)
			continue
		}
		copy(n.cut.Normal, from.Cut.Normal)
		n.cut.Offset, n.cut.Worth = from.Cut.Offset, from.Cut.Worth
		n.cut.set(from.Cut.frame)
		n.sides = [2]*node{tr.newNode(n), tr.newNode(n)}
		pending = append(pending, n.sides[1], n.sides[0])
	}
	slices.SortFunc(tr.leaves, func(a, b *node) int { return cmp.Compare(a.cell.ID, b.cell.ID) })
}

// numbers lists all of c's slices.
func (c *cell) numbers() [9]*[]float64 {
	t := &c.Candidates
	return [...]*[]float64{&c.Origin, (*[]float64)(&c.Axes), &c.Baseline, &c.Weights, &c.Correction, (*[]float64)(&c.Sums), &t.Normals, &t.Offsets, &t.Slabs}
}

func (c *cell) clone() *cell {
	twin := *c
	for _, numbers := range twin.numbers() {
		*numbers = slices.Clone(*numbers)
	}
	return &twin
}

// Clone returns an independent copy that goes on exactly as tr would.
func (tr *Tree) Clone() *Tree {
	twin := New(tr.basis.inputs, tr.settings)
	twin.restore(tr.State())
	return twin
}

// Restore makes a tree of a saved state, or says what is wrong with it. The
// caller has checked its settings and its number of inputs.
func Restore(s *State) (*Tree, error) {
	tr := New(s.Inputs, s.Settings)
	if err := tr.check(s); err != nil {
		return nil, err
	}
	tr.restore(s)
	return tr, nil
}
