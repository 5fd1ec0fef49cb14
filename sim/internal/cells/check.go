package cells

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
)

// MostCounted leaves every counter room to go on.
const MostCounted = math.MaxInt / 16

func inRange(n, low, high int) bool { return low <= n && n <= high }

func within(limit float64, numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(v float64) bool { return math.Abs(v) > limit })
}

// check finds what is wrong with a saved state for tr, if anything.
func (tr *Tree) check(s *State) error {
	switch {
	case !inRange(s.Samples, 0, MostCounted) || !inRange(s.LastID, 0, MostCounted):
		return errors.New("the count of samples or of cells is out of range")
	case len(s.Low) != s.Inputs || len(s.High) != s.Inputs || !within(farthest, s.Low...) || !within(farthest, s.High...):
		return errors.New("the range of the inputs is missing or too wide")
	case s.Largest < 0 || s.Largest > largestOutput:
		return errors.New("the largest output is out of range")
	case s.Outliers < 0 || s.Outliers > 1:
		return errors.New("the share of outliers is not from 0 to 1")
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
			if len(n.Cut.Normal) != s.Inputs || !within(largestWeight, n.Cut.Normal...) {
				return fmt.Errorf("the cut at node %d has a bad normal", i+1)
			}
			if err := n.Cut.check(s.Inputs); err != nil && !s.Frozen {
				return fmt.Errorf("the cut at node %d: %w", i+1, err)
			}
			vacant++
		case !inRange(n.Cell.ID, 1, s.LastID) || ids[n.Cell.ID]:
			return fmt.Errorf("the cell ID %d is out of range or used twice", n.Cell.ID)
		default:
			if err := tr.checkCell(n.Cell, s.Samples, s.Frozen); err != nil {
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

func (tr *Tree) checkCell(c *cell, samples int, frozen bool) error {
	const learningOnly = 6 // The candidates' numbers come after these.
	names := [...]string{"origin", "axes", "baseline", "weights", "correction", "sums", "normals", "offsets", "slabs"}
	limits := [...]float64{farthest, farthest, largestWeight, 8 * largestWeight, largestWeight, 2 * largestSum, largestWeight, largestSum, largestSum}
	for i, numbers := range c.numbers() {
		if frozen && i == learningOnly {
			break
		}
		if want := len(*tr.work.cell.numbers()[i]); len(*numbers) != want {
			return fmt.Errorf("%q has %d numbers instead of %d", names[i], len(*numbers), want)
		}
		if !within(limits[i], *numbers...) {
			return fmt.Errorf("%q has a number that is too large", names[i])
		}
	}
	if err := c.check(tr.basis.inputs); err != nil {
		return err
	}
	t := &c.Candidates
	switch {
	case !inRange(c.Experience, 0, samples) || !inRange(c.Since, 0, samples-1) || count(c.Sums) <= 0 || count(c.Sums) > float64(samples+1):
		return errors.New("its count of samples is out of range")
	case !inRange(t.Seen, 0, c.Experience) || !inRange(t.Since, 0, samples) || !inRange(t.Due, 0, 2*MostCounted):
		return errors.New("its candidates' count of samples is out of range")
	case c.Variance < 0 || c.Corrected < 0 || t.Gain < 0:
		return errors.New("its variance, count of corrections or gain is negative")
	case min(c.Signal, t.Signal) < 0 || max(c.Signal, t.Signal) > 1:
		return errors.New("its signal is not from 0 to 1")
	case frozen:
		return nil
	case !inRange(t.Best, 0, len(t.Offsets)-1):
		return errors.New("its best cut is not one of its candidates")
	}
	if t.Gain > 0 {
		for _, half := range tr.halves(t, t.Best) {
			if count(half) < 1 || count(half) > float64(t.Seen) {
				return errors.New("its best cut has a wrong count of samples on one side")
			}
		}
	}
	return nil
}

func (f frame) check(inputs int) error {
	if len(f.Origin) != inputs || len(f.Axes) != vector.TriangleSize(inputs) || !within(farthest, f.Origin...) || !within(farthest, f.Axes...) {
		return errors.New("its frame has the wrong size")
	}
	for i := range inputs {
		if f.Axes.Row(i)[i] < 1e-30 {
			return errors.New("its frame is flat")
		}
	}
	return nil
}

// Restore readies a saved tree of up to so many cells for use, or says what is wrong with it.
func (gr *Grower) Restore(g *BatchTree, cells int, frozen bool) error {
	if g == nil || len(g.Sides)%2 != 0 || g.Size() > cells {
		return errors.New("it is missing, has a cut with one side, or has too many cells")
	}
	size, learning := g.Size(), g.Size()
	if frozen {
		learning = 0
	}
	if len(g.Terms)%size != 0 || len(g.Terms) > size*len(gr.all) || slices.ContainsFunc(g.Terms, func(t int32) bool { return !inRange(int(t), 0, len(gr.all)-1) }) {
		return errors.New("it lists terms that its cells do not have")
	}
	if len(g.Cuts) != (size-1)*(gr.inputs+2) || len(g.Cells) != size*gr.leafSize ||
		len(g.Differences) != learning*gr.tr.basis.fitted || len(g.Fits) != learning*2*gr.fitSize(len(gr.summed(g, 0))) {
		return fmt.Errorf("its numbers do not make %d cells", size)
	}
	// There are as many sides as there are cells and cuts below the first, so each is used once.
	used := map[int32]bool{}
	for i, side := range g.Sides {
		if used[side] || !inRange(int(side), -size, -1) && !inRange(int(side), i/2+1, size-2) || gr.softCut(g, int32(i/2))[1] < 0 {
			return fmt.Errorf("cut %d leads nowhere, or has a negative width", i/2+1)
		}
		used[side] = true
	}
	if !within(largestWeight, g.Cuts...) || !within(8*largestWeight, g.Differences...) || !within(largestSum, g.Fits...) {
		return errors.New("it has a number that is too large")
	}
	for k := range size {
		c := gr.leaf(g, k)
		if c[leafCount] < 1 || c[leafCount] > MostCounted || c[leafVariance] < 0 || c[leafVariance] > largestOutput*largestOutput ||
			c[leafLow] > c[leafHigh] || !within(8*largestWeight, c[leafLow:]...) {
			return fmt.Errorf("cell %d has a number that is out of range", k+1)
		}
		if err := gr.frame(gr.spare, c).check(gr.inputs); err != nil {
			return fmt.Errorf("cell %d: %w", k+1, err)
		}
		for which := 0; which < 2 && !frozen; which++ {
			if baseline, _ := gr.fit(g, k, which); !within(largestWeight, baseline...) {
				return fmt.Errorf("cell %d has a baseline that is too large", k+1)
			}
		}
	}
	gr.findAxes(g)
	return nil
}
