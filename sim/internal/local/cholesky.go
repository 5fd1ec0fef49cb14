package local

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// cholesky solves with a symmetric matrix that may be singular, by factoring
// it as LL′, where L has as many columns as the matrix has rank. Unlike gonum's
// decompositions it allocates nothing, which matters once a sample and classifier.
type cholesky struct {
	n       int
	columns []float64 // L, column by column
	pivots  []int     // the row that each column was taken from
	left    []float64 // the diagonal that the columns so far leave unexplained
	z       []float64
}

// rankTolerance is the share of a diagonal element that is taken for rounding.
const rankTolerance = 1e-12

func newCholesky(n int) cholesky {
	return cholesky{n, make([]float64, n*n), make([]int, n), make([]float64, n), make([]float64, n)}
}

func (c *cholesky) column(k int) []float64 { return c.columns[k*c.n:][:c.n] }

// solve sets out to A⁺φ, with A⁺ the pseudo-inverse, and returns φ′A⁺φ. The
// part of φ outside the range of A is ignored; there is none just after Eq. 15.
func (c *cholesky) solve(out, a, phi []float64) float64 {
	rank := c.decompose(a)
	z := c.z[:rank]
	for k, p := range c.pivots[:rank] { // Lz = φ
		sum := phi[p]
		for j := range k {
			sum -= c.columns[j*c.n+p] * z[j]
		}
		z[k] = sum / c.columns[k*c.n+p]
	}
	leverage := vector.Dot(z, z)

	clear(out)
	if rank == c.n {
		for k := rank - 1; k >= 0; k-- { // L′·out = z
			column, p := c.column(k), c.pivots[k]
			out[p] = (z[k] - vector.Dot(column, out)) / column[p]
		}
		return leverage
	}
	for k := range rank { // the shortest solution of L′·out = z, by Gram–Schmidt
		column := c.column(k)
		squared := vector.Dot(column, column)
		if squared == 0 {
			continue
		}
		addScaled(out, z[k]/squared, column)
		for j := k + 1; j < rank; j++ {
			overlap := vector.Dot(c.column(j), column) / squared
			addScaled(c.column(j), -overlap, column)
			z[j] -= overlap * z[k]
		}
	}
	return leverage
}

// decompose finds L and returns the rank. It always takes next the row of
// which the largest share is unexplained, so the features' scales do not matter.
func (c *cholesky) decompose(a []float64) int {
	for i := range c.left {
		c.left[i] = a[triangle(i)+i]
	}
	for k := range c.n {
		p, best := -1, rankTolerance
		for i, left := range c.left {
			if whole := a[triangle(i)+i]; left > 0 && left > best*whole {
				p, best = i, left/whole
			}
		}
		if p < 0 {
			return k
		}
		column, pivot := c.column(k), math.Sqrt(c.left[p])
		c.left[p] = 0
		for i, left := range c.left {
			sum := 0.0
			if left > 0 {
				sum = a[at(i, p)]
				for j := 0; j < k*c.n; j += c.n {
					sum -= c.columns[j+i] * c.columns[j+p]
				}
				sum /= pivot
				c.left[i] = max(left-sum*sum, math.SmallestNonzeroFloat64) // 0 marks a row already taken
			}
			column[i] = sum
		}
		c.pivots[k], column[p] = p, pivot
	}
	return c.n
}
