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
	// screenedAxes of the candidates' axes are chosen by the residuals, and the rest by the curvature.
	screenedAxes = 2
)

// choose gives the cut of b with the greatest marginal likelihood, in b's own inputs, or nil.
func (g *growth) choose(b *branch) softCut {
	sub, borders := g.sub, len(g.sub.borders)
	members := b.members[:min(int(math.Ceil(searchShare*float64(len(b.members)))), max(searchRows, 10*sub.basis.fitted))]
	t := g.fillCandidates(b, members)
	ridge := b.fits[weak].ridge * float64(len(members)) / float64(len(b.members)) / 2
	loss := func(s sums) float64 { return g.loss(b, s, ridge, b.fits[weak].variance*b.varianceRatio) }
	best, bestOfFirst, least, last := -1, -1, math.Inf(1), -1.0
	for cut := range t.Offsets {
		below := sub.countBelow(t, cut)
		if min(below, float64(len(members))-below) < leastSide || cut%borders > 0 && below == last {
			continue
		}
		last = below
		total := 0.0
		for _, half := range sub.halves(t, cut) {
			total += float64((count(half) + inherited) * loss(half))
		}
		if total < least*(1-tie) {
			best, least = cut, total
		}
		if cut < borders {
			bestOfFirst = best
		}
	}
	if best < 0 {
		return nil
	}
	if bestOfFirst >= 0 && g.curvesOneWay(b, sub.normal(t, 0)) {
		halves := sub.halves(t, bestOfFirst)
		vector.AddScaled(halves[0], 1, halves[1])
		if least > chanceShare*(count(halves[0])+2*inherited)*loss(halves[0]) {
			best = bestOfFirst
		}
	}
	return append(softCut{t.Offsets[best], 0}, sub.normal(t, best/borders)...)
}

// fillCandidates sums some rows of b for its candidate cuts. In each direction one border lies
// where the residuals step most, and the others between random rows.
func (g *growth) fillCandidates(b *branch, members []int32) *candidates {
	sub, c := g.sub, g.sub.work.cell
	t, borders := &c.Candidates, len(sub.borders)
	g.estimateCurvature(b, members)
	g.subframe(c.frame, b)
	gather(sub.low, g.tr.low, b.inputs)
	gather(sub.high, g.tr.high, b.inputs)
	copy(c.Sums, b.sums)
	copy(sub.work.curvature, b.curvature)
	sub.newCandidates(c)
	g.Pace(300 * len(b.sums))

	g.points, g.residuals, g.along = g.points[:0], g.residuals[:0], slices.Grow(g.along[:0], len(members))[:len(members)]
	g.outers = slices.Grow(g.outers[:0], len(members)*len(b.sums))[:len(members)*len(b.sums)]
	all := g.lists[0][:0]
	for k, i := range members {
		v := g.ownTerms(b, i)
		residual := g.left[i][weak] - vector.Dot(b.fits[weak].step, v)
		setOuter(part(g.outers, len(b.sums), k), append(v, residual))
		x, _ := g.row(i)
		g.points, g.residuals = append(g.points, gather(sub.work.point, x, b.inputs)...), append(g.residuals, residual)
		all = append(all, k)
		g.Pace(100 + 2*len(b.sums))
	}
	clear(c.Sums)
	g.addOuters(c.Sums, all)
	g.screen(c)
	for d := range sub.directions {
		for k := range g.along {
			g.along[k] = vector.Dot(sub.normal(t, d), part(g.points, len(b.inputs), k))
		}
		offsets := t.Offsets[d*borders:][:borders]
		for k := 1; k < borders; k++ {
			from, to := g.along[g.Random.IntN(len(members))], g.along[g.Random.IntN(len(members))]
			offsets[k] = from + float64((to-from)*g.Random.Float64())
		}
		offsets[0], _ = g.stump()
		slices.Sort(offsets)
		g.fillSlabs(part(t.Slabs, (borders+1)*len(c.Sums), d), offsets, c.Sums)
		g.Pace(len(members) * (60 + len(b.sums)/2))
	}
	return t
}

// fillSlabs sums the rows between each two offsets, by their places in g.along. The fullest slab
// is what the others leave of the total.
func (g *growth) fillSlabs(slabs, offsets []float64, total sums) {
	lists, fullest := g.lists[:len(offsets)+1], 0
	for slab := range lists {
		lists[slab] = lists[slab][:0]
	}
	for k, along := range g.along {
		slab := 0
		for _, offset := range offsets {
			if along > offset {
				slab++
			}
		}
		if lists[slab] = append(lists[slab], k); len(lists[slab]) > len(lists[fullest]) {
			fullest = slab
		}
	}
	remainder := part(slabs, len(total), fullest)
	copy(remainder, total)
	for slab, list := range lists {
		if s := part(slabs, len(total), slab); slab != fullest && len(list) > 0 {
			g.addOuters(s, list)
			vector.AddScaled(remainder, -1, s)
		}
	}
}

// addOuters adds to s the sums of some of the rows in g.outers, four at a time.
func (g *growth) addOuters(s sums, rows []int) {
	outer := func(k int) []float64 { return g.outers[rows[k]*len(s):][:len(s)] }
	for ; len(rows) >= 4; rows = rows[4:] {
		a, b, c, d := outer(0), outer(1), outer(2), outer(3)
		for i := range s {
			s[i] += a[i] + b[i] + (c[i] + d[i])
		}
	}
	for k := range rows {
		vector.AddScaled(s, 1, outer(k))
	}
}

// subframe sets f to the frame of b's own inputs.
func (g *growth) subframe(f frame, b *branch) {
	if !g.tr.square {
		g.frame(f, b.cell)
		return
	}
	clear(f.Axes)
	for i, input := range b.inputs {
		f.Origin[i], f.Axes.Row(i)[i] = b.cell[leafHead+int(input)], b.cell[leafHead+g.inputs+int(input)]
	}
}

// screen gives the first axes of c's candidates to the inputs along which the residuals step most.
func (g *growth) screen(c *cell) {
	sub, t, scores := g.sub, &c.Candidates, g.sub.work.vector
	if sub.directions-sub.oblique == len(scores) {
		return
	}
	for input := range scores {
		scores[input] = 0
		tried := false
		for d := sub.oblique + screenedAxes; d < sub.directions; d++ {
			tried = tried || sub.normal(t, d)[input] != 0
		}
		if !tried {
			for k := range g.along {
				g.along[k] = g.points[k*len(scores)+input]
			}
			_, scores[input] = g.stump()
		}
	}
	for d := sub.oblique; d < sub.oblique+screenedAxes; d++ {
		best := 0
		for input, score := range scores {
			if score > scores[best]*(1+tie) {
				best = input
			}
		}
		clear(sub.normal(t, d))
		sub.normal(t, d)[best], scores[best] = 1/c.Axes.Row(best)[best], 0
	}
}

// stump fits a decision stump to g.residuals, by their places in g.along. It gives the
// threshold, and the squared error saved.
func (g *growth) stump() (threshold, saved float64) {
	const bins = 48
	low, high := g.along[0], g.along[0]
	for _, a := range g.along {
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
	all := 0.0
	for k, a := range g.along {
		bin, residual := int((a-low)/width), g.residuals[k]
		counts[bin], totals[bin], all = counts[bin]+1, totals[bin]+residual, all+residual
	}
	threshold = low
	rows, below, total := float64(len(g.along)), 0.0, 0.0
	for bin, count := range counts[:] {
		if below, total = below+count, total+totals[bin]; count == 0 || below < 2 || rows-below < 2 {
			continue
		}
		excess := total - all*below/rows
		if gain := excess * excess * rows / (below * (rows - below)); gain > saved*(1+tie) {
			threshold, saved = low+float64(float64(bin+1)*width), gain
		}
	}
	return threshold, saved
}
