package cells

import (
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
)

// decaySteps is how many times the sums decay in the course of one memory. Doing it in steps
// spares every other sample a visit to all the cells.
const decaySteps = 32

// span is the weight of all the samples after number since.
func (tr *Tree) span(since int) float64 {
	memory, age := tr.settings.Memory, tr.samples-since
	if memory == 0 {
		return float64(age)
	}
	return (1 - setting.Fade(memory, age)) / (1 - setting.Fade(memory, 1))
}

// forget decays the sums, when that is due. A cell first takes its fit for its baseline, so that
// the ridge holds it there. One that has had no sample for an eighth of the memory decays no
// further, and so outlasts a rest elsewhere.
func (tr *Tree) forget() {
	interval := max(1, tr.settings.Memory/decaySteps)
	if tr.settings.Memory == 0 || tr.samples%interval != 0 {
		return
	}
	left := setting.Fade(tr.settings.Memory, interval)
	for _, leaf := range tr.leaves {
		c, t := leaf.cell, &leaf.cell.Candidates
		if c.Idle >= decaySteps/8 {
			continue
		}
		c.Idle++
		tr.rebase(c)
		vector.Scale(c.Sums, left)
		vector.Scale(t.Slabs, left)
		c.Corrected *= left
		if t.Gain > 0 {
			if halves := tr.halves(t, t.Best); min(count(halves[0]), count(halves[1])) < 1 {
				t.Gain = 0
			}
		}
	}
}

// rebase moves c's baseline to its fit, and all its residuals with it.
func (tr *Tree) rebase(c *cell) {
	step := tr.work.fits[0][:tr.basis.fitted]
	for t, old := range c.Baseline {
		c.Baseline[t] = bounded(c.Weights[t]-c.Correction[t], largestWeight)
		step[t] = c.Baseline[t] - old
	}
	subtract(c.Sums, step)
	for slab := range slices.Chunk(c.Candidates.Slabs, len(c.Sums)) {
		subtract(slab, step)
	}
}

// countOutlier keeps count of the samples that contradict their cell c, whose answer leads the
// last blend. It leaves out those for which the cell extrapolates.
func (tr *Tree) countOutlier(c *cell, y float64) {
	const deviations, window = 3, 40
	if tr.settings.Memory == 0 {
		return
	}
	own := tr.work.members[0]
	z := own.terms[1 : 1+tr.basis.inputs]
	if c.Experience < tr.leastSamples() || vector.Dot(z, z) > float64(len(z)+2) {
		return
	}
	outlier := 0.0
	if miss := y - own.value; miss*miss > float64(deviations*deviations*c.Variance)+float64(1e-18*tr.largest*tr.largest) {
		outlier = 1
	}
	tr.outliers += (outlier - tr.outliers) / window
}

// Drifted reports whether so many of the latest samples were outliers that the target must have
// changed. It is never so without a memory.
func (tr *Tree) Drifted() bool { return tr.outliers > 0.25 }

// Samples counts the samples that the tree has learned.
func (tr *Tree) Samples() int { return tr.samples }

// NumberAfter gives the tree's cells IDs above all that an earlier tree has used.
func (tr *Tree) NumberAfter(earlier *Tree) {
	for _, leaf := range tr.leaves {
		leaf.cell.ID += earlier.lastID
	}
	tr.lastID += earlier.lastID
}
