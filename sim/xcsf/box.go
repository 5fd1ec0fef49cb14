package xcsf

import (
	"cmp"
	"math"
	"slices"
)

// A box is Wilson's (2002) condition: an interval on each input. Its genes are the
// lower bounds, then the upper bounds. Matching keeps it as the ellipsoid that
// just fits inside, and measures d by the input that is farthest off centre.

// overhang is how far a box may reach beyond the input range. An interval that
// reaches so far at both ends is Wilson's "don't care".
const overhang = 0.01

func (g genome) bounds(genes []float64) (lower, upper []float64) {
	return genes[:g.inputs], genes[g.inputs:]
}

// boxDistance is d², which is below 1 inside the box.
func (a aligned) boxDistance(x []float64) float64 {
	var largest uint64 // squares are in the order of their bits, which compare without a branch
	for i, xi := range x {
		u := a[2*i+1] * (xi - a[2*i])
		largest = max(largest, math.Float64bits(u*u))
	}
	return math.Float64frombits(largest)
}

// coverBox draws each bound's distance from x by itself.
func (l *Learner) coverBox(genes, x []float64) {
	lower, upper := l.genome.bounds(genes)
	for i, v := range x {
		lower[i] = max(v-l.coverRadius(), min(v, 0)-overhang)
		upper[i] = min(v+l.coverRadius(), max(v, 1)+overhang)
	}
}

// mutateBox moves each bound with chance μ, by up to m₀ either way. Small steps are
// likelier than in Wilson's uniform draw, so that a bound can settle on an edge of the target.
func (l *Learner) mutateBox(c *child, mu float64) {
	for i, bound := range c.Genes {
		if l.uniform() >= mu {
			continue
		}
		u := 2*l.uniform() - 1
		c.Genes[i] = min(max(bound+float64(l.settings.MutationStep*u*math.Abs(u)), min(bound, -overhang)), max(bound, 1+overhang))
		if c.Genes[i] != bound {
			c.mutated++
		}
	}
}

// orderBounds swaps bounds that have crossed, as in Stone and Bull's (2003) unordered
// bounds, and keeps each interval's width within the bounds of an ellipsoid's.
func (g genome) orderBounds(genes []float64) {
	lower, upper := g.bounds(genes)
	for i := range lower {
		lower[i], upper[i] = min(lower[i], upper[i]), max(lower[i], upper[i])
		upper[i] = max(upper[i], lower[i]+2*minRadius)
	}
}

// containsBox reports whether every interval of one box contains the other's.
func (g genome) containsBox(outer, inner []float64) bool {
	for i := range g.inputs {
		if outer[i] > inner[i] || outer[g.inputs+i] < inner[g.inputs+i] {
			return false
		}
	}
	return true
}

// appendBorders writes a box as learner.Field has it: for each input, its lower border and then its upper.
func (g genome) appendBorders(borders, genes []float64) []float64 {
	lower, upper := g.bounds(genes)
	for i := range lower {
		start, n := len(borders), g.inputs
		borders = append(borders, make([]float64, 2*(n+1))...)
		below, above := borders[start:], borders[start+n+1:]
		below[i], below[n], above[i], above[n] = -1, -lower[i], 1, upper[i]
	}
	return borders
}

// compactBoxes is a greedy set cover, after Wilson's compact ruleset algorithm. From the
// fittest down, a box is kept unless the boxes kept before it cover most of it. Then,
// from the least fit up, one goes after all if others of its size or less do.
func (l *Learner) compactBoxes() {
	order := slices.Clone(l.usedSlots())
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(l.classifiers[b].Fitness, l.classifiers[a].Fitness) })
	var kept []int32
	for _, slot := range order {
		if !l.mergeIfCovered(slot, kept) {
			kept = append(kept, slot)
		}
	}
	volume := func(slot int32) float64 { return l.genome.volume(l.classifiers[slot].Genes) }
	for i := len(kept) - 1; i >= 0; i-- {
		// A box that is much larger, and yet was less fit, is over-general.
		others := slices.DeleteFunc(slices.Clone(kept), func(other int32) bool { return other == kept[i] || volume(other) > 1.5*volume(kept[i]) })
		if l.mergeIfCovered(kept[i], others) {
			kept = slices.Delete(kept, i, i+1)
		}
	}
}

// mergeIfCovered tries random points in a box. If others cover three quarters of
// them, it hands its copies to one of those and reports true.
func (l *Learner) mergeIfCovered(slot int32, others []int32) bool {
	const points, mostMissed = 100, 25
	lower, upper := l.genome.bounds(l.classifiers[slot].Genes)
	x, heir, missed := l.point, int32(0), 0
	for range points {
		for i := range x {
			x[i] = lower[i] + float64((upper[i]-lower[i])*l.uniform())
		}
		if i := slices.IndexFunc(others, func(other int32) bool { return l.aligned(other).boxDistance(x) <= inside }); i >= 0 {
			heir = others[i]
		} else if missed++; missed > mostMissed {
			return false
		}
	}
	copies := l.classifiers[slot].Copies
	l.addCopies(slot, -copies)
	l.addCopies(heir, copies)
	return true
}
