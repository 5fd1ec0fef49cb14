package local

import "fieldlab/internal/kit/vector"

// cholesky solves with a symmetric matrix that may be singular, by factoring
// it as LL′, where L has as many columns as the matrix has rank. Unlike gonum's
// decompositions it allocates nothing, which matters once a sample and classifier.
type cholesky struct {
	n       int
	factor  vector.Triangle
	columns []float64 // L, column by column, with its rows in the matrix's order
	pivots  []int     // the row that each column was taken from
	places  []int     // the inverse of pivots
	z       []float64
}

func newCholesky(n int) cholesky {
	return cholesky{n, make(vector.Triangle, triangle(n)), make([]float64, n*n), make([]int, n), make([]int, n), make([]float64, n)}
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
			sum -= float64(c.columns[j*c.n+p] * z[j])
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
			z[j] -= float64(overlap * z[k])
		}
	}
	return leverage
}

// decompose factorises a, with pivoting, and returns its rank.
func (c *cholesky) decompose(a []float64) int {
	rank := c.factor.Cholesky(a, c.n, 0, c.places)
	clear(c.columns)
	for i, place := range c.places {
		c.pivots[place] = i
		for k, v := range c.factor.Row(place) {
			c.columns[k*c.n+i] = v
		}
	}
	return rank
}
