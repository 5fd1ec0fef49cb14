// Package grid finds the ellipsoids that may contain a point, without trying
// them all.
//
// A box is cut into equal cells, and each cell has a bit for each slot, set if
// that slot's ellipsoid touches the cell. An ellipse is entered row by row from
// its exact span, because a bounding box says little about an oblique needle.
// The outer cells reach to infinity, so points and ellipsoids outside the box
// are still found, only with more false candidates.
//
// With more than two inputs, [Boxes] takes the place of [Index].
//
// The index errs only by offering too much, and offers it in slot order. A
// learner that tests each candidate therefore gets the same list as from a
// full scan, whatever the resolution, and need not save the index.
package grid

import (
	"math"
	"slices"
)

// MaxInputs is the most inputs that an Index takes.
const MaxInputs = 2

// maxWords bounds the bit sets (32 MB) by coarsening the cells.
const maxWords = 4 << 20

// Index holds ellipsoids by slot, a small number chosen by the caller. Its
// memory and resolution grow with the highest slot used.
type Index struct {
	inputs     int
	lo, width  float64 // the box is [lo, lo+width] on every input
	cols, rows int
	words      int      // words in a cell's bit set
	cells      []uint64 // the bit sets, row by row
	entries    []entry  // by slot
	spans      []span   // by slot, then row
}

// entry is an ellipsoid, and the rows from first up to end that it touches.
type entry struct {
	outline    outline
	first, end int32
}

// span is the columns from first up to end.
type span struct{ first, end uint8 }

// New returns an empty index over the box [lo, hi] on each of 1 to MaxInputs
// inputs. It returns nil for more inputs, where a grid does not pay.
func New(inputs int, lo, hi float64) *Index {
	if inputs < 1 || inputs > MaxInputs {
		return nil
	}
	g := &Index{inputs: inputs, lo: lo, width: hi - lo}
	g.resize(1)
	return g
}

// Set puts in a slot the points x with (x−centre)ᵀ metric (x−centre) ≤ reach,
// in place of whatever was there. The metric is n×n, row by row, and symmetric.
// One that is not clearly positive definite is a candidate everywhere.
func (g *Index) Set(slot int, centre, metric []float64, reach float64) {
	if slot >= len(g.entries) {
		g.resize(max(slot/64+1, g.words+g.words/4))
	}
	g.Remove(slot)
	g.entries[slot].outline = g.outlineOf(centre, metric, reach)
	g.enter(slot)
}

// Remove empties a slot, if it holds anything.
func (g *Index) Remove(slot int) {
	if slot >= len(g.entries) {
		return
	}
	e := &g.entries[slot]
	cells, words, bit := g.cells, g.words, uint64(1)<<(slot&63)
	row := int(e.first)*g.cols*words + slot>>6
	for _, s := range g.spans[slot*g.rows:][e.first:e.end] {
		// Most spans are a few cells wide. Clearing a bit twice costs less than a
		// loop whose length the processor cannot guess.
		first, last := row+int(s.first)*words, row+(int(s.end)-1)*words
		cells[first] &^= bit
		cells[min(first+words, last)] &^= bit
		cells[min(first+2*words, last)] &^= bit
		for i := first + 3*words; i < last; i += words {
			cells[i] &^= bit
		}
		cells[last] &^= bit
		row += g.cols * words
	}
	e.first, e.end = 0, 0
}

// Candidates appends to slots, in ascending order, every slot whose ellipsoid
// contains x, and some whose ellipsoids only come near it. Pass the same
// slice each time, cut to no length, and it soon stops allocating.
func (g *Index) Candidates(slots []int32, x []float64) []int32 {
	cell := cellAt((x[0]-g.lo)/g.width*float64(g.cols), g.cols)
	if g.inputs == 2 {
		cell += g.cols * cellAt((x[1]-g.lo)/g.width*float64(g.rows), g.rows)
	}
	return appendBits(slots, g.cells[cell*g.words:][:g.words])
}

// Clone returns an independent copy. The copy of a nil index is nil.
func (g *Index) Clone() *Index {
	if g == nil {
		return nil
	}
	c := *g
	c.cells, c.entries, c.spans = slices.Clone(g.cells), slices.Clone(g.entries), slices.Clone(g.spans)
	return &c
}

// resize makes room for 64 slots a word. More ellipsoids at the same overlap
// are smaller ones, so the cells shrink with them.
func (g *Index) resize(words int) {
	g.words, g.cols, g.rows = words, min(128, maxWords/words+1), 1
	if g.inputs == 2 {
		side := 16 * math.Sqrt(math.Sqrt(float64(words)))
		g.cols = max(1, min(max(int(side), 24), int(math.Sqrt(float64(maxWords/words)))))
		g.rows = g.cols
	}
	old := g.entries
	g.cells = make([]uint64, g.rows*g.cols*words)
	g.entries = make([]entry, 64*words)
	g.spans = make([]span, 64*words*g.rows)
	for slot, e := range old {
		if e.end > 0 {
			g.entries[slot].outline = e.outline
			g.enter(slot)
		}
	}
}

// cellAt is the cell, of n, at a position measured in cells.
func cellAt(position float64, n int) int {
	if position >= float64(n) {
		return n - 1
	}
	if position > 0 {
		return int(position)
	}
	return 0
}
