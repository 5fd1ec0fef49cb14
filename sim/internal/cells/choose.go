package cells

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
)

const (
	// A cut is chosen on this share of a cell's rows, which differ from tree to tree, and on no
	// more than searchRows unless the polynomial is long.
	searchShare, searchRows = 0.75, 128
	// leastSide is the fewest of those rows that a cut may leave on a side.
	leastSide = 2
	// screenedAxes of the candidates' axes are chosen by the residuals, and the rest by the
	// curvature.
	screenedAxes = 2
	// trendShare is how much the mean slope counts for as a direction of bending.
	trendShare = 0.1
	// inheritedCurvature is the number of rows that a parent's curvature counts for in its child's.
	inheritedCurvature = 30
)

// slope is that of a random earlier tree at a row.
func (g *growth) slope(i int32) []float64 {
	slope, known := g.slopes[i]
	if !known {
		slope = make([]float64, g.inputs)
		x, _ := g.row(i)
		tree := g.earlier[g.random.IntN(len(g.earlier))]
		g.AddSlope(slope, 1, tree, g.Locate(tree, x), x, g.mix)
		g.slopes[i] = slope
	}
	return slope
}

// estimateCurvature estimates how the slope varies within s, from some of its rows. It
// adds that to its parent's estimate, which s holds, and which counts for a few rows.
func (g *growth) estimateCurvature(s *branch, members []int32) {
	own, mean := g.tr.work.spread, g.tr.work.mean
	clear(own)
	clear(mean)
	count := float64(len(members))
	for _, i := range members {
		if len(g.earlier) > 0 {
			addOuter(own, g.slope(i))
			vector.AddScaled(mean, 1/count, g.slope(i))
		}
	}
	for i, m := range mean {
		vector.AddScaled(own.Row(i), -(1-trendShare)*count*m, mean[:i+1])
	}
	curvature := make(triangle, len(own))
	for _, source := range []struct {
		curvature triangle
		rows      float64
	}{{own, count}, {s.curvature, inheritedCurvature}} {
		size := 0.0
		for i := 0; i < g.inputs && source.curvature != nil; i++ {
			size += source.curvature.Row(i)[i] * vector.Dot(s.Axes.Row(i), s.Axes.Row(i))
		}
		if share := source.rows / size; share > 0 && share < largestSum {
			vector.AddScaled(curvature, share, source.curvature)
		}
	}
	s.curvature = curvature
}

// fillCandidates sums some rows of s for its candidate cuts. In each direction one border lies
// where the residuals step most, and the others between random rows.
func (g *growth) fillCandidates(s *branch, members []int32) *candidates {
	tr, c := g.tr, g.tr.work.cell
	t, borders := &c.Candidates, len(tr.borders)
	g.estimateCurvature(s, members)
	c.set(s.frame)
	copy(c.Sums, s.plain)
	copy(tr.work.curvature, s.curvature)
	tr.newCandidates(c)
	g.examples = g.examples[:0]
	for _, i := range members {
		x, y := g.row(i)
		g.examples = append(g.examples, g.sample(s, s.fits[weak].weights, x, y)...)
	}
	g.screen(s, members)
	for d := range tr.directions {
		offsets := t.Offsets[d*borders:][:borders]
		for b := 1; b < borders; b++ {
			from, _ := g.row(members[g.random.IntN(len(members))])
			to, _ := g.row(members[g.random.IntN(len(members))])
			a := vector.Dot(tr.normal(t, d), from)
			offsets[b] = a + (vector.Dot(tr.normal(t, d), to)-a)*g.random.Float64()
		}
		for k, i := range members {
			x, _ := g.row(i)
			g.along[k] = vector.Dot(tr.normal(t, d), x)
		}
		offsets[0], _ = g.step(g.along)
		slices.Sort(offsets)
	}
	for k, i := range members {
		x, _ := g.row(i)
		setOuter(tr.work.sample, part(g.examples, tr.basis.terms+1, k))
		tr.enter(t, x, tr.work.sample)
	}
	return t
}

// choose gives the cut of s with the greatest marginal likelihood, and the sums on either side of
// it, or nil.
func (g *growth) choose(s *branch) (softCut, [2]sums) {
	tr, borders := g.tr, len(g.tr.borders)
	members := s.members[:min(int(math.Ceil(searchShare*float64(len(s.members)))), max(searchRows, 10*tr.basis.fitted))]
	t := g.fillCandidates(s, members)
	best, first, least, last := -1, -1, math.Inf(1), -1.0
	ridge := s.fits[weak].ridge * float64(len(members)) / float64(len(s.members)) / 2
	for cut := range t.Offsets {
		halves := tr.halves(t, cut)
		below := count(halves[0])
		if min(below, count(halves[1])) < leastSide || cut%borders > 0 && below == last {
			continue
		}
		last = below
		total := 0.0
		for _, half := range halves {
			total += (count(half) + inherited) * g.loss(half, s.penalty, ridge, s.fits[weak].variance*s.varianceRatio)
		}
		if total < least*(1-tie) {
			best, least = cut, total
		}
		if cut < borders {
			first = best
		}
	}
	if best < 0 {
		return nil, [2]sums{}
	}
	if first >= 0 && g.curvesOneWay(s, tr.normal(t, 0)) {
		halves := tr.halves(t, first)
		vector.AddScaled(halves[0], 1, halves[1])
		if least > chanceShare*(count(halves[0])+2*inherited)*g.loss(halves[0], s.penalty, ridge, s.fits[weak].variance*s.varianceRatio) {
			best = first
		}
	}
	return append(softCut{t.Offsets[best], 0}, tr.normal(t, best/borders)...), tr.halves(t, best)
}

// screen gives the first axes to the inputs along which the residuals step most.
func (g *growth) screen(s *branch, members []int32) {
	tr, t := g.tr, &g.tr.work.cell.Candidates
	g.along = slices.Grow(g.along[:0], len(members))[:len(members)]
	if tr.directions-tr.oblique == g.inputs {
		return
	}
	score := tr.work.vector
	for input := range score {
		for k, i := range members {
			g.along[k] = g.rows[int(i)*(g.inputs+1)+input]
		}
		_, score[input] = g.step(g.along)
		for d := tr.oblique + screenedAxes; d < tr.directions; d++ {
			if tr.normal(t, d)[input] != 0 {
				score[input] = 0 // It is tried already.
			}
		}
	}
	for d := tr.oblique; d < tr.oblique+screenedAxes; d++ {
		best := 0
		for input := range score {
			if score[input] > score[best]*(1+tie) {
				best = input
			}
		}
		clear(tr.normal(t, d))
		tr.normal(t, d)[best], score[best] = 1/s.Axes.Row(best)[best], 0
	}
}

// step fits a decision stump to the residuals along a direction. It gives the threshold, and the
// squared error saved.
func (g *growth) step(along []float64) (offset, saved float64) {
	const bins = 48
	low, high := along[0], along[0]
	for _, a := range along {
		if a < low {
			low = a
		} else if a > high {
			high = a
		}
	}
	width := (high - low) / (bins - 0.5)
	if !(width > 1/largestSum) {
		return low, 0
	}
	var counts, totals [bins]float64
	all, size := 0.0, g.tr.basis.terms+1
	for k, a := range along {
		bin, residual := int((a-low)/width), g.examples[k*size+size-1]
		counts[bin], totals[bin], all = counts[bin]+1, totals[bin]+residual, all+residual
	}
	offset = low
	rows, below, total := float64(len(along)), 0.0, 0.0
	for bin, count := range counts {
		if below, total = below+count, total+totals[bin]; count == 0 || below < 2 || rows-below < 2 {
			continue
		}
		excess := total - all*below/rows
		if gain := excess * excess * rows / (below * (rows - below)); gain > saved*(1+tie) {
			offset, saved = low+float64(bin+1)*width, gain
		}
	}
	return offset, saved
}
