package cells

import "fieldlab/internal/kit/vector"

// conversion finds the matrix T that turns a sample's terms in one frame into
// its terms in another. It has a last row and column of zeros, for convert to
// use, and is valid until the next call.
func (tr *Tree) conversion(from, to frame) [][]float64 {
	rows, column := tr.work.conversion, tr.work.vector
	for _, row := range rows {
		clear(row)
	}
	for j := range len(column) + 1 {
		for i := range column {
			switch {
			case j == 0:
				column[i] = from.Origin[i] - to.Origin[i]
			case j-1 <= i:
				column[i] = from.Axes.Row(i)[j-1]
			default:
				column[i] = 0
			}
		}
		to.Axes.Solve(column)
		for i, v := range column {
			rows[1+i][j] = v
		}
	}
	tr.basis.substitute(rows)
	return rows
}

// convertWeights rewrites a polynomial for another frame.
func (tr *Tree) convertWeights(out []float64, to frame, weights []float64, from frame) {
	rows := tr.conversion(to, from)
	clear(out)
	for t, w := range weights {
		vector.AddScaled(out, w, rows[t][:len(out)])
	}
	for t, w := range out {
		out[t] = bounded(w, largestWeight)
	}
}

// convert adds share × s, sums kept as cell from keeps them, to the sums of cell to.
// Both terms and residual change linearly, v′ = Tv, so the sums become TsTᵀ.
func (tr *Tree) convert(to *cell, share float64, s sums, from *cell) {
	rows, terms := tr.conversion(from.frame, to.frame), tr.basis.terms
	residual := rows[terms]
	residual[terms] = 1
	copy(residual, from.Baseline)
	for t, w := range to.Baseline {
		vector.AddScaled(residual, -w, rows[t])
	}
	product := tr.work.product
	for i, row := range rows {
		clear(product)
		for k, factor := range row {
			if factor == 0 {
				continue
			}
			for j := range product {
				product[j] += float64(factor * s.At(j, k))
			}
		}
		for j := range i + 1 {
			sum := &to.Sums.Row(i)[j]
			*sum = bounded(*sum+float64(share*vector.Dot(product, rows[j])), largestSum)
		}
	}
}
