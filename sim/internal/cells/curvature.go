package cells

import (
	"cmp"
	"slices"

	"fieldlab/internal/kit/vector"
)

const (
	// trendShare is how much the mean slope counts for as a direction of curvature.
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
		tree := g.Earlier[g.Random.IntN(len(g.Earlier))]
		k := g.Locate(tree, x)
		g.addSlope(slope, 1, g.leaf(tree, k), g.baseline(tree, k, g.Mix), x)
		g.slopes[i] = slope
		g.Pace(500 + 30*g.inputs)
	}
	return slope
}

// estimateCurvature finds the covariance of the earlier trees' slopes at some rows of b. It adds
// that to the parent's estimate, which b holds, and which counts for a few rows.
func (g *growth) estimateCurvature(b *branch, members []int32) {
	own, some, count := b.space.work.spread, b.space.work.vector, float64(len(members))
	mean, squares := g.tr.work.mean, g.tr.work.point
	clear(own)
	clear(mean)
	clear(squares)
	for k := 0; k < len(members) && len(g.Earlier) > 0; k++ {
		slope := g.slope(members[k])
		own.AddOuter(gather(some, slope, b.inputs))
		for i, s := range slope {
			mean[i] += s
			squares[i] += float64(s * s)
		}
	}
	gather(some, mean, b.inputs)
	for i, m := range some {
		vector.AddScaled(own.Row(i), -(1-trendShare)/count*m, some[:i+1])
	}
	for i, m := range mean {
		squares[i] -= float64((1 - trendShare) / count * m * m)
	}
	curvature, relevance := make(triangle, len(own)), make([]float64, g.inputs)
	add := func(matrix triangle, diagonal []float64, rows float64) {
		size := 0.0
		for i, d := range diagonal {
			size += float64(d * g.variance(b.cell, i))
		}
		if share := rows / size; share > 0 && share < largestSum {
			vector.AddScaled(curvature, share, matrix)
			vector.AddScaled(relevance, share, diagonal)
		}
	}
	add(own, squares, count)
	add(b.curvature, b.relevance, inheritedCurvature)
	b.curvature, b.relevance = curvature, relevance
}

// inheritCurvature gives b its parent's curvature, for its own inputs.
func (b *branch) inheritCurvature(parent *branch) {
	b.curvature, b.relevance = parent.curvature, parent.relevance
	if b.curvature == nil || slices.Equal(b.inputs, parent.inputs) {
		return
	}
	b.curvature = newTriangle(len(b.inputs))
	var places [mostFitted]int // among the parent's inputs
	for i, input := range b.inputs {
		places[i] = slices.Index(parent.inputs, input)
		row := b.curvature.Row(i)
		row[i] = b.relevance[input]
		for j, other := range places[:i] {
			if places[i] >= 0 && other >= 0 {
				row[j] = parent.curvature.At(places[i], other)
			}
		}
	}
}

// selectInputs chooses the inputs that b fits and may be cut along: those that correlate most with
// its parent's residuals, or along which the target curves most. Mean and variance are b's.
func (g *growth) selectInputs(b, parent *branch, mean, variance []float64) {
	scores := g.tr.work.mean
	clear(scores)
	for _, i := range b.members[:min(len(b.members), searchRows)] {
		x, _ := g.row(i)
		residual := g.left[i][weak]
		for input, v := range x {
			scores[input] += float64((v - mean[input]) * residual)
		}
		g.Pace(3 * g.inputs)
	}
	explained, curved := 1/largestSum, 1/largestSum
	for i, covariance := range scores {
		scores[i] = bounded(covariance*covariance/(variance[i]+1/largestSum), largestWeight)
		explained, curved = explained+scores[i], curved+float64(max(0, parent.relevance[i])*variance[i])
	}
	for i := range scores {
		scores[i] = (scores[i]/explained + max(0, parent.relevance[i])*variance[i]/curved) * (0.5 + float64(g.Random.Float64()))
	}
	order, k := slices.Clone(g.all[:g.inputs]), g.sub.basis.inputs
	slices.SortFunc(order, func(i, j int32) int { return cmp.Or(cmp.Compare(scores[j], scores[i]), int(i-j)) })
	b.inputs = slices.Clone(order[:k])
	slices.Sort(b.inputs)
	// Among so many inputs a polynomial has no products: its terms are the powers of each in turn.
	b.terms = make([]int32, g.sub.basis.terms)
	for t := range b.terms[1:] {
		b.terms[1+t] = 1 + int32(t/k*g.inputs) + b.inputs[t%k]
	}
}
