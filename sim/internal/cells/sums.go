package cells

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// triangle is a symmetric or lower triangular matrix, stored row by row up to
// the diagonal.
type triangle []float64

func triangleSize(rows int) int { return rows * (rows + 1) / 2 }

func (t triangle) row(i int) []float64 { return t[triangleSize(i):triangleSize(i+1)] }

// at reads a symmetric matrix.
func (t triangle) at(i, j int) float64 { return t[triangleSize(max(i, j))+min(i, j)] }

// solve replaces v by L⁻¹v.
func (t triangle) solve(v []float64) {
	for i := range v {
		row := t.row(i)
		v[i] = (v[i] - vector.Dot(row[:i], v)) / row[i]
	}
}

// solveTransposed replaces v by L⁻ᵀv.
func (t triangle) solveTransposed(v []float64) {
	for i := len(v) - 1; i >= 0; i-- {
		row := t.row(i)
		v[i] /= row[i]
		vector.AddScaled(v, -v[i], row[:i])
	}
}

// factorise sets t to Cholesky's L, with LLᵀ the leading rows of a + ridge·I.
// A row that the earlier ones explain, to within rounding, gets a huge pivot,
// which takes it out of whatever is solved with L.
func (t triangle) factorise(a triangle, rows int, ridge float64) {
	const droppedPivot = 1e200
	for i, start := 0, 0; i < rows; i, start = i+1, start+i+1 {
		row, from := t[start:start+i+1], a[start:start+i+1]
		diagonal := from[i] + ridge
		pivot := diagonal
		for j, above := 0, 0; j < i; j, above = j+1, above+j+1 {
			v := from[j]
			for k, u := range t[above : above+j] {
				v -= u * row[k]
			}
			v /= t[above+j]
			row[j] = v
			pivot -= v * v
		}
		row[i] = droppedPivot
		if pivot > 1e-12*math.Abs(diagonal) {
			row[i] = math.Sqrt(pivot)
		}
	}
}

// sums are all that least squares needs to know of a set of samples: Σvvᵀ, where
// v is a sample's terms φ followed by its residual r from the cell's baseline.
// The sums of two sets add up to the sums of their union.
type sums = triangle

func count(s sums) float64 { return s[0] }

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

// addOuter adds the one sample v to s.
func addOuter(s sums, v []float64) {
	for i, a := range v {
		vector.AddScaled(s, a, v[:i+1])
		s = s[i+1:]
	}
}

// moments finds the mean and covariance of the inputs behind s.
func moments(s sums, mean []float64, covariance triangle) {
	for i := range mean {
		mean[i] = s.row(i + 1)[0] / count(s)
		for j, product := range s.row(i + 1)[1:] {
			covariance.row(i)[j] = product/count(s) - mean[i]*mean[j]
		}
	}
}

// solver fits polynomials to sums.
type solver struct {
	terms     int // the number of terms in the sums
	factor    triangle
	projected []float64
}

// leftOver is the squared error that remains after the best fit of the first
// k terms, with a penalty of ridge on each squared weight.
func (v *solver) leftOver(s sums, k int, ridge float64) float64 {
	v.factor.factorise(s, k, ridge+1e-11*count(s))
	v.projected = append(v.projected[:0], s.row(v.terms)[:k]...)
	v.factor.solve(v.projected)
	if left := squares(s) - vector.Dot(v.projected, v.projected); left > 0 {
		return left
	}
	return 0
}

// fit is leftOver that also gives the weights. Weights that overflow are zero.
func (v *solver) fit(s sums, weights []float64, ridge float64) float64 {
	left := v.leftOver(s, len(weights), ridge)
	copy(weights, v.projected)
	v.factor.solveTransposed(weights)
	if !(vector.Dot(weights, weights) < largestWeight*largestWeight) {
		clear(weights)
	}
	return left
}
