package cells

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
)

// A fast wave across many inputs looks like noise in every cell that a few cuts
// can make, so no candidate cut finds it. But of two rows that lie close together, the
// outputs differ more if the rows lie across the wave than along it.

const (
	// A wave is looked for if the trees leave this share of the outputs' variance, on at least so many rows.
	unexplainedShare, unexplainedRows = 0.8, 2000
	// A row's partner is the nearest in a box of up to so many.
	boxRows = 64
	// waveErrors is the number of standard errors by which a direction must stand out.
	waveErrors = 8
	// A cell follows its curvature, if this share of it lies in one direction, unless a cut leaves less than chanceShare of the loss.
	dominantShare, chanceShare = 0.8, 0.9
)

// unexplained reports whether even the best of the earlier trees explains next to nothing of b, the first cell.
func (g *growth) unexplained(b *branch) bool {
	const asked = 100
	return g.inputs > 2 && len(b.members) >= unexplainedRows && len(g.Earlier) > 0 && !slices.ContainsFunc(g.Earlier, func(tree *BatchTree) bool {
		left := 0.0
		for _, i := range b.members[:asked] {
			x, y := g.row(i)
			k := g.Locate(tree, x)
			miss := y - vector.Dot(g.baseline(tree, k, 0), g.terms(g.leaf(tree, k), x))
			left += min(miss*miss, 9*b.fits[strong].variance) / asked
		}
		g.Pace(asked * 20 * g.inputs)
		return left < unexplainedShare*b.fits[strong].variance
	})
}

// findWave looks for the direction in which near rows differ most. If one stands
// out, it becomes the curvature of the first cell b, and the earlier trees are not asked.
func (g *growth) findWave(b *branch) {
	all, weighted := newTriangle(g.inputs), newTriangle(g.inputs)
	var pairs, total, squares float64
	g.eachPair(b, slices.Clone(b.members), 0, func(way []float64, difference float64) {
		all.AddOuter(way)
		vector.Scale(way, difference)
		weighted.AddOuter(way)
		d := float64(difference * difference)
		pairs, total, squares = pairs+1, total+d, squares+float64(d*d)
	})
	if pairs == 0 {
		return
	}
	curvature, u := g.tr.work.curvature, g.tr.work.plane[0]
	copy(curvature, weighted)
	vector.AddScaled(curvature, -total/pairs, all)
	g.tr.principalDirection(u, g.raw, nil)
	if along(curvature, u) <= waveErrors*math.Sqrt(squares-total*total/pairs)/math.Sqrt(float64(g.inputs)*float64(g.inputs+2)/3) {
		return
	}
	g.frame(g.spare, b.cell).Axes.SolveTransposed(u)
	b.curvature, g.Earlier = make(triangle, len(curvature)), nil
	setOuter(b.curvature, u)
	b.relevance = make([]float64, g.inputs)
	for i, v := range u {
		b.relevance[i] = v * v
	}
}

// along is uᵀ·m·u.
func along(m triangle, u []float64) (sum float64) {
	for i, v := range u {
		sum += float64(v * (2*vector.Dot(m.Row(i), u) - float64(m.Row(i)[i]*v)))
	}
	return sum
}

// eachPair halves a set of rows along each input in turn, and then visits the
// unit vector, in the frame of b, from each row to its partner.
func (g *growth) eachPair(b *branch, members []int32, depth int, visit func(way []float64, difference float64)) {
	value := func(i int32) float64 { return g.Rows[int(i)*(g.inputs+1)+depth%g.inputs] }
	if len(members) > boxRows {
		mean, below := 0.0, 0
		for _, i := range members {
			mean += value(i) / float64(len(members))
			g.Pace(10)
		}
		for k, i := range members {
			if value(i) < mean {
				members[below], members[k] = i, members[below]
				below++
			}
			g.Pace(20)
		}
		if below < len(members)/8 || below > len(members)*7/8 {
			below = len(members) / 2
		}
		g.eachPair(b, members[:below], depth+1, visit)
		g.eachPair(b, members[below:], depth+1, visit)
		return
	}
	z, way := newMatrix(len(members), g.inputs), make([]float64, g.inputs)
	for k, i := range members {
		x, _ := g.row(i)
		copy(z[k], g.terms(b.cell, x)[1:])
	}
	for k, i := range members {
		partner, least := k, math.Inf(1)
		for other := range members {
			distance := 0.0
			for input, v := range z[other] {
				distance += float64((v - z[k][input]) * (v - z[k][input]))
			}
			if distance > 0 && distance < least {
				partner, least = other, distance
			}
		}
		g.Pace(len(members) * 2 * g.inputs)
		if partner != k {
			copy(way, z[partner])
			vector.AddScaled(way, -1, z[k])
			vector.Scale(way, 1/math.Sqrt(least))
			_, own := g.row(i)
			_, other := g.row(members[partner])
			visit(way, other-own)
		}
	}
}

// curvesOneWay reports whether nearly all the curvature of b lies along a normal.
func (g *growth) curvesOneWay(b *branch, normal []float64) bool {
	u, length, size := g.sub.work.vector, 0.0, 0.0
	for i, v := range normal {
		variance := g.variance(b.cell, int(b.inputs[i]))
		u[i], length, size = v*variance, length+float64(v*v*variance), size+float64(b.curvature.Row(i)[i]*variance)
	}
	return g.inputs > 2 && along(b.curvature, u) > dominantShare*length*size
}
