package cells

import (
	"math"

	"fieldlab/internal/kit/vector"
)

type triangle = vector.Triangle

func newTriangle(rows int) triangle { return make(triangle, vector.TriangleSize(rows)) }

// sums are the sufficient statistics of least squares: Σvvᵀ, where v is a sample's terms φ
// followed by its residual r from the cell's baseline.
type sums = triangle

func count(s sums) float64 { return s[0] }

// products is the last row of s: Σφr, and then Σr².
func products(s sums) []float64 { return s[len(s)-int(math.Sqrt(float64(2*len(s)))):] }

// squares is Σr².
func squares(s sums) float64 { return s[len(s)-1] }

// setOuter sets s to the sums of the one sample v.
func setOuter(s sums, v []float64) {
	k := 0
	for i, a := range v {
		for _, b := range v[:i+1] {
			s[k] = a * b
			k++
		}
	}
}

// moments finds the mean and covariance of the inputs behind s.
func moments(s sums, mean []float64, covariance triangle) {
	for i := range mean {
		mean[i] = s.Row(i + 1)[0] / count(s)
		for j, product := range s.Row(i + 1)[1:] {
			covariance.Row(i)[j] = product/count(s) - float64(mean[i]*mean[j])
		}
	}
}

// subtract takes a polynomial off the residuals behind s.
func subtract(s sums, weights []float64) {
	row := products(s)
	terms, before := len(row)-1, vector.Dot(weights, row)
	for i := range terms {
		sum := row[i]
		for j, w := range weights {
			sum -= float64(w * s.At(i, j))
		}
		row[i] = bounded(sum, largestSum)
	}
	row[terms] = max(0, bounded(row[terms]-before-vector.Dot(weights, row), largestSum))
}

// solver fits polynomials to sums.
type solver struct {
	factor    triangle
	projected []float64
}

// residual is the residual sum of squares of the best fit of the first k terms, with a penalty of
// ridge on each squared weight.
func (v *solver) residual(s sums, k int, ridge float64) float64 {
	v.factor.Cholesky(s, k, ridge+float64(1e-11*count(s)), nil)
	v.projected = append(v.projected[:0], products(s)[:k]...)
	v.factor.Solve(v.projected)
	if left := squares(s) - vector.Dot(v.projected, v.projected); left > 0 {
		return left
	}
	return 0
}

// fit is residual that also gives the weights. Weights that overflow are zero.
func (v *solver) fit(s sums, weights []float64, ridge float64) float64 {
	left := v.residual(s, len(weights), ridge)
	copy(weights, v.projected)
	v.factor.SolveTransposed(weights)
	if !(vector.Dot(weights, weights) < largestWeight*largestWeight) {
		clear(weights)
	}
	return left
}
