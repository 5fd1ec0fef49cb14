package cells

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
)

const (
	// inherited is the number of rows that a parent's variance counts for in its child's.
	inherited = 1
	// The greatest ridge for each row, for the two fits. The strong fit takes a lesser one only if
	// that raises the log marginal likelihood by strongLogOdds.
	strongRidge, strongLogOdds, weakRidge = 64, 2.5, 0.5
	// constantPenalty is the share of the ridge that the constant term bears.
	constantPenalty = 0.3
	// evenPrior is the share of the slopes' freedom that is spread over all directions.
	evenPrior = 0.3
	// A cell's answers stay within the range of its parent's outputs, widened at each
	// end by this share of it, less so many standard deviations, by which noise has widened it already.
	overshoot, noiseMargin = 0.5, 3
)

// ridgeFit is a polynomial that was fitted by ridge regression towards a baseline.
type ridgeFit struct {
	baseline, weights []float64
	// sums include the ridge and the inherited variance.
	sums            sums
	ridge, variance float64
}

// fitBranch fits both polynomials of a new cell, each towards its parent's.
func (g *growth) fitBranch(s, parent *branch) {
	tr := g.tr
	for which := range s.fits {
		s.fits[which].baseline = make([]float64, tr.basis.fitted)
		tr.convertWeights(s.fits[which].baseline, s.frame, parent.fits[which].weights, parent.frame)
	}
	s.plain, s.low, s.high = make(sums, len(g.ridged)), math.Inf(1), math.Inf(-1)
	for _, i := range s.members {
		x, y := g.row(i)
		addOuter(s.plain, g.sample(s, s.fits[strong].baseline, x, y))
		if y < s.low {
			s.low = y
		}
		if y > s.high {
			s.high = y
		}
	}
	margin := max(0, overshoot*(parent.high-parent.low)-noiseMargin*math.Sqrt(parent.fits[weak].variance))
	s.floor, s.ceiling, s.curvature = parent.low-margin, parent.high+margin, parent.curvature
	g.penalise(s)

	from := s.fits[strong].baseline
	moveTo := func(weights []float64) {
		step := slices.Clone(weights)
		vector.AddScaled(step, -1, from)
		tr.subtract(s.plain, step)
		from = weights
	}
	g.fitRidge(s, strong, parent.fits[strong].variance*parent.varianceRatio, strongRidge, strongLogOdds)
	moveTo(s.fits[weak].baseline)
	g.fitRidge(s, weak, parent.fits[weak].variance*parent.varianceRatio, weakRidge, 0)
	moveTo(s.fits[weak].weights)

	variance, count := s.fits[weak].variance, float64(len(s.members))
	s.varianceRatio = 1
	if before := parent.fits[weak].variance; variance < before {
		s.varianceRatio = max(0.1, variance/before)
	}
	if count >= 3*leastSide && variance > 1e-22*tr.largest*tr.largest {
		s.priority = count * math.Sqrt(variance)
	}
}

// penalise sets the matrix of the ridge penalty. Among many inputs, a slope may change more freely
// in the directions in which the target is known to curve.
func (g *growth) penalise(s *branch) {
	n, fitted := g.inputs, g.tr.basis.fitted
	s.penalty = newTriangle(fitted)
	for t := range fitted {
		s.penalty.Row(t)[t] = 1
	}
	s.penalty[0] = constantPenalty
	if !g.tr.square || fitted == 1 || s.curvature == nil {
		return
	}
	prior, factor, size := g.tr.work.covariance, g.tr.work.spread, 0.0
	for i := range n {
		for j, b := range s.curvature.Row(i) {
			prior.Row(i)[j] = b * s.Axes.Row(i)[i] * s.Axes.Row(j)[j]
		}
		size += prior.Row(i)[i] / float64(n)
	}
	if !(size > 1/largestSum && size < largestSum) {
		return
	}
	vector.Scale(prior, (1-evenPrior)/size)
	factor.Cholesky(prior, n, evenPrior, nil)
	column := g.tr.work.vector
	for i := range n {
		clear(column)
		column[i] = 1
		factor.Solve(column)
		factor.SolveTransposed(column)
		copy(s.penalty.Row(1 + i)[1:], column)
	}
}

// fitRidge fits one polynomial of s, with the ridge that maximises the marginal likelihood. The
// ridge is at most so much for each row, and a lesser one must gain logOdds.
func (g *growth) fitRidge(s *branch, which int, variance, most, logOdds float64) {
	fit, count := &s.fits[which], float64(len(s.members))
	fit.ridge = most * count
	least := g.loss(s.plain, s.penalty, fit.ridge, variance) * math.Exp(-logOdds/(count+inherited))
	for ridge, last := min(fit.ridge/4, 4*count), math.Inf(1); ridge > 1e-9*count; ridge /= 4 {
		loss := g.loss(s.plain, s.penalty, ridge, variance)
		if loss < least*(1-tie) {
			least, fit.ridge = loss, ridge
		} else if loss >= last && ridge < count/16 {
			break
		}
		last = loss
	}
	fit.sums, fit.weights = slices.Clone(g.withRidge(s.plain, s.penalty, fit.ridge, variance)), make([]float64, len(fit.baseline))
	fit.variance = bounded(g.tr.solver.fit(fit.sums, fit.weights, 0)/(count+inherited), largestOutput*largestOutput)
	vector.AddScaled(fit.weights, 1, fit.baseline)
}

// withRidge adds a ridge and an inherited variance to sums. The result is valid until the next call.
func (g *growth) withRidge(s sums, penalty triangle, ridge, variance float64) sums {
	copy(g.ridged, s)
	vector.AddScaled(g.ridged, ridge, penalty)
	g.ridged[len(s)-1] += inherited * variance
	return g.ridged
}

// loss is the marginal likelihood of a ridge regression to the power of −1/rows, but for a factor
// that depends on the penalty's matrix alone: its RMS error times the Occam factor.
func (g *growth) loss(s sums, penalty triangle, ridge, variance float64) float64 {
	solver, rows := &g.tr.solver, count(s)+inherited
	left := solver.residual(g.withRidge(s, penalty, ridge, variance), g.tr.basis.fitted, 0)
	freedom, product := 0.0, 1.0
	for t := range g.tr.basis.fitted {
		pivot := solver.factor.Row(t)[t]
		if product *= min(pivot*pivot/(ridge*penalty.Row(t)[t]), 1e100); product > 1e100 {
			freedom, product = freedom+math.Log(product), 1
		}
	}
	return math.Sqrt(left/rows) * math.Exp((freedom+math.Log(product))/(2*rows))
}

// sample gives a row's terms in the frame of s, and then its residual from a
// polynomial. It is valid until the next call.
func (g *growth) sample(s *branch, weights, x []float64, y float64) []float64 {
	v := g.tr.work.terms
	if g.tr.square {
		for i, k := 0, 0; i < len(x); i, k = i+1, k+i+2 {
			v[1+i] = bounded((x[i]-s.Origin[i])/s.Axes[k], farthest)
		}
	} else {
		s.toLocal(v[1:], x)
	}
	g.tr.basis.expand(v)
	v[len(v)-1] = bounded(y-vector.Dot(weights, v), largestWeight)
	return v
}
