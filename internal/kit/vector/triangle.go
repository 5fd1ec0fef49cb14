package vector

import "math"

// Triangle is a symmetric or lower triangular matrix, stored row by row up to
// the diagonal.
type Triangle []float64

// TriangleSize is the length of a Triangle of so many rows.
func TriangleSize(rows int) int { return rows * (rows + 1) >> 1 }

// Row is row i, up to the diagonal.
func (t Triangle) Row(i int) []float64 { return t[TriangleSize(i):][:i+1] }

// At reads a symmetric matrix.
func (t Triangle) At(i, j int) float64 { return t[index(i, j)] }

func index(i, j int) int { return TriangleSize(max(i, j)) + min(i, j) }

// AddOuter adds vvᵀ to a symmetric matrix.
func (t Triangle) AddOuter(v []float64) {
	i := len(v) % 2
	if i == 1 {
		t[0] += float64(v[0] * v[0])
	}
	for ; i < len(v); i += 2 { // two rows at a time
		upper, lower, a, b := t.Row(i), t.Row(i+1), v[i], v[i+1]
		for j, u := range v[:len(upper)] {
			upper[j] += float64(a * u)
			lower[j] += float64(b * u)
		}
		lower[i+1] += float64(b * b)
	}
}

// Solve replaces v by L⁻¹v.
func (t Triangle) Solve(v []float64) {
	for i := range v {
		row := t.Row(i)
		v[i] = (v[i] - Dot(row[:i], v)) / row[i]
	}
}

// SolveTransposed replaces v by L⁻ᵀv.
func (t Triangle) SolveTransposed(v []float64) {
	for i := len(v) - 1; i >= 0; i-- {
		row := t.Row(i)
		v[i] /= row[i]
		AddScaled(v, -v[i], row[:i])
	}
}

// rankTolerance is the share of a diagonal element that is taken for rounding.
const rankTolerance = 1e-12

// Cholesky sets t to the L for which LLᵀ is the first n rows of a + ridge·I, and
// returns their rank. A row that depends on the earlier ones gets a huge
// diagonal, so that solving with L gives 0 for it.
//
// If places is not nil, the factorisation is pivoted: row i of a becomes row
// places[i] of L, and the dependent rows come last.
func (t Triangle) Cholesky(a Triangle, n int, ridge float64, places []int) (rank int) {
	copy(t, a[:TriangleSize(n)])
	for i := range n {
		t[index(i, i)] += ridge
	}
	for i := range places {
		places[i] = i
	}
	for k := range n {
		source := k
		if places != nil {
			source = t.pivot(a, k, ridge, places)
		}
		done, root := t.Row(k)[:k], 1e200
		if left := t.Row(k)[k]; left > rankTolerance*math.Abs(a.Row(source)[source]+ridge) {
			root = math.Sqrt(left)
			rank++
		}
		t.Row(k)[k] = root
		for i, start := k+1, TriangleSize(k+1); i < n; i, start = i+1, start+i+1 {
			row := t[start : start+i+1]
			v := row[k]
			for j, u := range row[:k] {
				v -= float64(u * done[j])
			}
			v /= root
			row[k] = v
			row[i] -= float64(v * v)
		}
	}
	return rank
}

// pivot moves to place k the row of a whose diagonal has the largest share left,
// which does not depend on the rows' scales, and returns its number.
func (t Triangle) pivot(a Triangle, k int, ridge float64, places []int) int {
	chosen, displaced, best := -1, 0, rankTolerance
	for i, place := range places {
		if place == k {
			displaced = i
		}
		if left, whole := t.At(place, place), a.At(i, i)+ridge; place >= k && left > 0 && left > best*whole {
			chosen, best = i, left/whole
		}
	}
	if chosen < 0 {
		return displaced
	}
	from := places[chosen]
	places[chosen], places[displaced] = k, from
	for j := range places {
		u, v := index(j, k), index(j, from)
		if j == k {
			v = index(from, from)
		}
		if j != from {
			t[u], t[v] = t[v], t[u]
		}
	}
	return chosen
}
