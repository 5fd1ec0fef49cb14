package split

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"fieldlab/sim/learner"
)

// saved is the whole state of a Learner.
type saved struct {
	Settings Settings  `json:"settings"`
	Inputs   int       `json:"inputs"`
	Samples  int       `json:"samples"`
	LastID   int       `json:"lastID"`
	Low      []float64 `json:"lowestInputs"`
	High     []float64 `json:"highestInputs"`
	Largest  float64   `json:"largestOutput"`
	// Tree lists each cut, then all that is below it, then all that is above.
	Tree []savedNode `json:"tree"`
}

type savedNode struct {
	Cut  *cut  `json:"cut,omitempty"`
	Cell *cell `json:"cell,omitempty"`
}

// state returns a view of l that shares its memory.
func (l *Learner) state() *saved {
	s := &saved{l.settings, l.basis.inputs, l.samples, l.lastID, l.low, l.high, l.largest, []savedNode{}}
	for pending := []*node{l.root}; len(pending) > 0 && l.root != nil; {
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

// restore copies a sound state into l, which is new.
func (l *Learner) restore(s *saved) {
	l.samples, l.lastID, l.largest = s.Samples, s.LastID, s.Largest
	copy(l.low, s.Low)
	copy(l.high, s.High)
	if len(s.Tree) == 0 {
		return
	}
	l.root = l.newNode(nil)
	pending := []*node{l.root}
	for _, from := range s.Tree {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if from.Cell != nil {
			n.cell = from.Cell.clone()
			l.leaves = append(l.leaves, n)
			continue
		}
		copy(n.cut.Normal, from.Cut.Normal)
		n.cut.Offset, n.cut.Worth = from.Cut.Offset, from.Cut.Worth
		n.cut.set(from.Cut.frame)
		n.sides = [2]*node{l.newNode(n), l.newNode(n)}
		pending = append(pending, n.sides[1], n.sides[0])
	}
	slices.SortFunc(l.leaves, func(a, b *node) int { return cmp.Compare(a.cell.ID, b.cell.ID) })
}

// numbers lists all of c's slices.
func (c *cell) numbers() [9]*[]float64 {
	t := &c.Trial
	return [...]*[]float64{&c.Origin, (*[]float64)(&c.Axes), &c.Baseline, &c.Weights, &c.Correction, (*[]float64)(&c.Sums), &t.Normals, &t.Offsets, &t.Slabs}
}

func (c *cell) clone() *cell {
	twin := *c
	for _, numbers := range twin.numbers() {
		*numbers = slices.Clone(*numbers)
	}
	return &twin
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	twin, _ := New(l.basis.inputs, l.settings) // New has accepted these before.
	twin.restore(l.state())
	return twin
}

// MarshalJSON writes the whole state, for Load to read.
func (l *Learner) MarshalJSON() ([]byte, error) { return json.Marshal(l.state()) }

// Load reads what MarshalJSON wrote. Anything else is refused with
// learner.ErrDamaged.
func Load(data []byte) (*Learner, error) {
	l, err := load(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	}
	return l, nil
}

func load(data []byte) (*Learner, error) {
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	l, err := New(s.Inputs, s.Settings)
	if err != nil {
		return nil, err
	}
	if err := l.check(&s); err != nil {
		return nil, err
	}
	l.restore(&s)
	return l, nil
}
