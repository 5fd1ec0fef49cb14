package split

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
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
		n.sides = [2]*node{l.newNode(n), l.newNode(n)}
		pending = append(pending, n.sides[1], n.sides[0])
	}
	slices.SortFunc(l.leaves, func(a, b *node) int { return cmp.Compare(a.cell.ID, b.cell.ID) })
}

// numbers lists all of c's slices.
func (c *cell) numbers() [8]*[]float64 {
	t := &c.Trial
	return [...]*[]float64{&c.Origin, (*[]float64)(&c.Axes), &c.Baseline, &c.Weights, (*[]float64)(&c.Sums), &t.Normals, &t.Offsets, &t.Slabs}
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

// mostCounted leaves every counter room to go on.
const mostCounted = math.MaxInt / 16

func inRange(n, low, high int) bool { return low <= n && n <= high }

func within(limit float64, numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(v float64) bool { return math.Abs(v) > limit })
}

func (l *Learner) check(s *saved) error {
	switch {
	case !inRange(s.Samples, 0, mostCounted) || !inRange(s.LastID, 0, mostCounted):
		return errors.New("the count of samples or of cells is out of range")
	case len(s.Low) != s.Inputs || len(s.High) != s.Inputs || !within(farthest, s.Low...) || !within(farthest, s.High...):
		return errors.New("the range of the inputs is missing or too wide")
	case s.Largest < 0 || s.Largest > largestOutput:
		return errors.New("the largest output is out of range")
	case (len(s.Tree) == 0) != (s.Samples == 0):
		return fmt.Errorf("a tree of %d nodes cannot come from %d samples", len(s.Tree), s.Samples)
	}
	ids, vacant := map[int]bool{}, min(1, len(s.Tree))
	for i, n := range s.Tree {
		switch {
		case vacant == 0:
			return fmt.Errorf("node %d has no place in the tree", i+1)
		case (n.Cut == nil) == (n.Cell == nil):
			return fmt.Errorf("node %d must be either a cut or a cell", i+1)
		case n.Cut != nil:
			if len(n.Cut.Normal) != s.Inputs || !within(largestOutput, n.Cut.Normal...) {
				return fmt.Errorf("the cut at node %d has a bad normal", i+1)
			}
			vacant++
		case !inRange(n.Cell.ID, 1, s.LastID) || ids[n.Cell.ID]:
			return fmt.Errorf("the cell ID %d is out of range or used twice", n.Cell.ID)
		default:
			if err := l.checkCell(n.Cell, s.Samples); err != nil {
				return fmt.Errorf("cell %d: %w", n.Cell.ID, err)
			}
			ids[n.Cell.ID] = true
			vacant--
		}
	}
	if vacant > 0 {
		return errors.New("a cut has nothing on one side")
	}
	if len(ids) > s.Settings.CellLimit {
		return fmt.Errorf("there are %d cells, above the limit of %d", len(ids), s.Settings.CellLimit)
	}
	return nil
}

func (l *Learner) checkCell(c *cell, samples int) error {
	names := [...]string{"origin", "axes", "baseline", "weights", "sums", "normals", "offsets", "slabs"}
	limits := [...]float64{farthest, 1e100, 1e200, 1e200, math.MaxFloat64, 1e100, 1e200, math.MaxFloat64}
	for i, numbers := range c.numbers() {
		if want := len(*l.work.cell.numbers()[i]); len(*numbers) != want {
			return fmt.Errorf("%q has %d numbers instead of %d", names[i], len(*numbers), want)
		}
		if !within(limits[i], *numbers...) {
			return fmt.Errorf("%q has a number that is too large", names[i])
		}
	}
	for i := range c.Origin {
		if c.Axes.row(i)[i] <= 0 {
			return errors.New("its frame is flat")
		}
	}
	t := &c.Trial
	switch {
	case !inRange(c.Experience, 0, samples) || !inRange(c.Since, 0, samples-1) || count(c.Sums) <= 0 || count(c.Sums) > float64(samples+1):
		return errors.New("its count of samples is out of range")
	case !inRange(t.Seen, 0, c.Experience) || !inRange(t.Since, 0, samples) || !inRange(t.Due, 0, 2*mostCounted):
		return errors.New("its trial's count of samples is out of range")
	case c.Variance < 0 || t.Gain < 0:
		return errors.New("its variance or gain is negative")
	case !inRange(t.Best, 0, len(t.Offsets)-1):
		return errors.New("its best cut is not one of its candidates")
	}
	if t.Gain > 0 {
		for _, half := range l.halves(t, t.Best) {
			if count(half) < 1 || count(half) > float64(t.Seen) {
				return errors.New("its best cut has a wrong count of samples on one side")
			}
		}
	}
	return nil
}
