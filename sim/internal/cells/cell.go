package cells

import (
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
)

// cell is one piece of the input space, with its polynomial and its candidate cuts.
type cell struct {
	ID         int `json:"id"`
	Experience int `json:"experience"`
	frame
	// Baseline is the polynomial that the cell started with. Sums are kept of the residuals from
	// it, and the ridge penalty shrinks the fit towards it.
	Baseline []float64 `json:"baseline"`
	// Sums cover every sample that has fallen in the cell after number Since.
	Sums  sums `json:"sums"`
	Since int  `json:"since"`
	// Weights are the polynomial in use: the least-squares fit, whose estimated
	// squared error is Variance, plus a Correction for the sake of the blend.
	// Corrected sums the shares of the samples that have trained the correction.
	Weights    []float64 `json:"weights"`
	Variance   float64   `json:"variance"`
	Correction []float64 `json:"correction"`
	Corrected  float64   `json:"corrected"`
	// Idle counts the steps of forgetting since its last sample.
	Idle int `json:"idle,omitempty"`
	// Signal is that of the cut that made the cell.
	Signal     float64    `json:"clarity"`
	Candidates candidates `json:"trial"`
}

// answer evaluates c's polynomial at x, and leaves its terms in phi.
func (tr *Tree) answer(c *cell, x, phi []float64) float64 {
	c.toLocal(phi[1:], x)
	tr.basis.expand(phi)
	return vector.Dot(c.Weights, phi)
}

// update adds a sample to the sums of c and of its candidates, and reports whether the polynomial
// was fitted anew. The vector v starts with the sample's terms.
func (tr *Tree) update(c *cell, x, v []float64, y float64) bool {
	one := tr.work.sample
	v[tr.basis.terms] = y - vector.Dot(c.Baseline, v)
	setOuter(one, v)
	vector.AddScaled(c.Sums, 1, one)
	if c.Candidates.Open {
		tr.enter(&c.Candidates, x, one)
	}
	c.Experience, c.Idle = c.Experience+1, 0
	if c.Experience > 1 && c.Experience%refitInterval(tr.basis.fitted) != 0 {
		return false
	}
	tr.refit(c)
	return true
}

// refitInterval spreads the cubic cost of solving for a long polynomial over
// several samples.
func refitInterval(terms int) int { return 1 + terms/7 }

// effectiveShare is the effective sample size for each unit of weight, in sums of the samples
// after number since. Repeated rows lower it. Exponential forgetting raises it, up to 2, because
// it spreads the weight over more samples.
func (tr *Tree) effectiveShare(since int) float64 {
	rows, shown := float64(tr.settings.DistinctSamples), tr.span(since)
	fresh := 2 / (1 + setting.Fade(tr.settings.Memory, tr.samples-since))
	if rows > 0 && shown*fresh > rows {
		return rows / shown
	}
	return fresh
}

// effectiveCount is the effective sample size of c's sums.
func (tr *Tree) effectiveCount(c *cell) float64 { return count(c.Sums) * tr.effectiveShare(c.Since) }

// share is the part of all samples that falls in c.
func (tr *Tree) share(c *cell) float64 { return count(c.Sums) / max(1, tr.span(c.Since)) }

// refit solves for c's weights by ridge regression towards its baseline. The ridge is the
// empirical Bayes estimate: the noise's variance over that of the weights.
func (tr *Tree) refit(c *cell) {
	terms, n, effectiveCount := float64(tr.basis.fitted), count(c.Sums), tr.effectiveCount(c)
	left, all := tr.solver.residual(c.Sums, tr.basis.fitted, 0), squares(c.Sums)
	c.Variance = max(all, 0) / n
	prior := 1.0 // the number of samples that the baseline is worth
	if effectiveCount > terms+1 {
		c.Variance = variance(left, n, effectiveCount, terms)
		prior = 0
		if signal := max(all/n-c.Variance, c.Variance*terms/effectiveCount); signal > 0 {
			prior = terms * c.Variance / signal
		}
	}
	tr.solver.fit(c.Sums, c.Weights, prior*n/effectiveCount)
	vector.AddScaled(c.Weights, 1, c.Baseline)
	vector.AddScaled(c.Weights, 1, c.Correction)
}

// uncorrect leaves c with its plain least-squares fit.
func (c *cell) uncorrect() {
	vector.AddScaled(c.Weights, -1, c.Correction)
	clear(c.Correction)
	c.Corrected = 0
}

// variance is the unbiased estimate of a fit's squared error, from the error
// left over in n samples of which some number were distinct.
func variance(left, n, distinct, terms float64) float64 {
	return left / n * distinct / (float64(distinct) - terms)
}

// meanAbsolute turns a squared error into the mean absolute error of a normal
// distribution.
func meanAbsolute(variance float64) float64 { return math.Sqrt(2 / math.Pi * variance) }
