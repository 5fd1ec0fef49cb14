package cells

import (
	"math"
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
)

const (
	// inherited is the number of rows that a parent's variance counts for in its child's.
	inherited = 1
	// That variance is first multiplied by its ratio to the grandparent's, or by leastVarianceRatio.
	leastVarianceRatio = 0.1
	// constantPenalty is the share of the ridge that the constant term bears.
	constantPenalty = 0.3
	// evenPrior is the share of the slopes' freedom that is spread over all directions.
	evenPrior = 0.3
	// A cell's answers stay within the range of its parent's outputs, widened at each
	// end by this share of it, less so many standard deviations, by which noise has widened it already.
	overshoot, noiseMargin = 0.5, 3
)

// For the strong fit and the weak one: the greatest ridge for each row, and how much a lesser ridge
// must add to the log marginal likelihood to be taken instead.
var greatestRidge, logOdds = [2]float64{64, 0.5}, [2]float64{2.5, 0}

// ridgeFit is a polynomial that was fitted by ridge regression towards a baseline.
type ridgeFit struct {
	// weights are the whole polynomial, and step how far the fit has moved the cell's own terms.
	weights, step []float64
	// sums are of the residuals from the baseline, and include the ridge and the inherited variance.
	sums            sums
	ridge, variance float64
}

// fitBranch fits both polynomials of a new cell, each towards its parent's.
func (g *growth) fitBranch(b, parent *branch) {
	for which := range b.fits {
		b.fits[which].weights = make([]float64, g.tr.basis.fitted)
		g.convertWeights(b.fits[which].weights, b.cell, parent.fits[which].weights, parent.cell)
	}
	// The sums of both fits differ only in the residual, so they are made together.
	terms, size := len(b.terms), vector.TriangleSize(len(b.terms)+1)
	both := g.both[:vector.TriangleSize(terms+2)]
	clear(both)
	b.low, b.high = math.Inf(1), math.Inf(-1)
	for _, i := range b.members {
		both.AddOuter(append(g.ownTerms(b, i), g.left[i][strong], g.left[i][weak]))
		_, y := g.row(i)
		if y < b.low {
			b.low = y
		}
		if y > b.high {
			b.high = y
		}
		g.Pace(60 + len(both) + 4*terms)
	}
	b.sums = slices.Clone(both[:size])
	copy(b.sums.Row(terms), both.Row(terms+1))
	b.sums[size-1] = squares(both)

	margin := max(0, float64(overshoot*(parent.high-parent.low))-float64(noiseMargin*math.Sqrt(parent.fits[weak].variance)))
	b.cell[leafLow], b.cell[leafHigh] = parent.low-margin, parent.high+margin
	g.penalise(b)
	g.fitRidge(b, strong, both[:size], parent.fits[strong].variance*parent.varianceRatio)
	g.fitRidge(b, weak, b.sums, parent.fits[weak].variance*parent.varianceRatio)

	variance, count := b.fits[weak].variance, float64(len(b.members))
	b.varianceRatio = 1
	if before := parent.fits[weak].variance; variance < before {
		b.varianceRatio = max(leastVarianceRatio, variance/before)
	}
	if count >= 3*leastSide && variance > 1e-22*g.tr.largest*g.tr.largest {
		b.priority = count * math.Sqrt(variance)
	}
}

// penalise sets the matrix of the ridge penalty. Among many inputs, a slope may change more freely
// in the directions in which the target is known to curve.
func (g *growth) penalise(b *branch) {
	n, fitted, work := len(b.inputs), b.space.basis.fitted, &b.space.work
	b.penalty = newTriangle(fitted)
	for t := range fitted {
		b.penalty.Row(t)[t] = 1
	}
	b.penalty[0] = constantPenalty
	if !g.tr.square || fitted == 1 || b.curvature == nil {
		return
	}
	prior, factor, size := work.covariance, work.spread, 0.0
	widths := gather(work.mean, b.cell[leafHead+g.inputs:], b.inputs)
	for i, width := range widths {
		for j, c := range b.curvature.Row(i) {
			prior.Row(i)[j] = c * width * widths[j]
		}
		size += prior.Row(i)[i] / float64(n)
	}
	if !(size > 1/largestSum && size < largestSum) {
		return
	}
	vector.Scale(prior, (1-evenPrior)/size)
	factor.Cholesky(prior, n, evenPrior, nil)
	// The penalty is the inverse of the prior's covariance LLᵀ: the sum of the outer products of
	// the rows of L⁻¹.
	inverse := prior
	clear(inverse)
	for i := range n {
		row := work.vector[:i+1]
		clear(row)
		row[i] = 1
		factor.SolveTransposed(row)
		inverse.AddOuter(row)
	}
	for i := range n {
		copy(b.penalty.Row(1 + i)[1:], inverse.Row(i))
	}
}

// fitRidge fits one polynomial of b to its sums, with the ridge that maximises the marginal likelihood.
func (g *growth) fitRidge(b *branch, which int, s sums, variance float64) {
	fit, count := &b.fits[which], float64(len(b.members))
	fit.ridge = greatestRidge[which] * count
	least := g.loss(b, s, fit.ridge, variance) * portable.Exp(-logOdds[which]/(count+inherited))
	for ridge, last := min(fit.ridge/4, 4*count), math.Inf(1); ridge > 1e-9*count; ridge /= 4 {
		loss := g.loss(b, s, ridge, variance)
		if loss < least*(1-tie) {
			least, fit.ridge = loss, ridge
		} else if loss >= last && ridge < count/16 {
			break
		}
		last = loss
	}
	fit.sums, fit.step = slices.Clone(g.withRidge(b, s, fit.ridge, variance)), make([]float64, b.space.basis.fitted)
	fit.variance = bounded(b.space.solver.fit(fit.sums, fit.step, 0)/(count+inherited), largestOutput*largestOutput)
	scatter(fit.weights, fit.step, b.terms)
	for t, w := range fit.weights {
		fit.weights[t] = bounded(w, largestWeight)
	}
}

// withRidge adds b's penalty and an inherited variance to sums. The result is valid until the next call.
func (g *growth) withRidge(b *branch, s sums, ridge, variance float64) sums {
	ridged := g.ridged[:copy(g.ridged, s)]
	vector.AddScaled(ridged, ridge, b.penalty)
	ridged[len(s)-1] += inherited * variance
	return ridged
}

// loss is the marginal likelihood of a ridge regression to the power of −1/rows, but for a factor
// that depends on the penalty's matrix alone: its RMS error times the Occam factor.
func (g *growth) loss(b *branch, s sums, ridge, variance float64) float64 {
	solver, fitted, rows := &b.space.solver, b.space.basis.fitted, count(s)+inherited
	g.Pace(200 + len(s)*(10+fitted/3))
	left := solver.residual(g.withRidge(b, s, ridge, variance), fitted, 0)
	logDeterminant, product := 0.0, 1.0
	for t, diagonal := 0, 0; t < fitted; t, diagonal = t+1, diagonal+t+2 {
		pivot := solver.factor[diagonal]
		if product *= min(pivot*pivot/(ridge*b.penalty[diagonal]), 1e100); product > 1e100 {
			logDeterminant, product = logDeterminant+portable.Log(product), 1
		}
	}
	return math.Sqrt(left/rows) * portable.Exp((logDeterminant+portable.Log(product))/(2*rows))
}
