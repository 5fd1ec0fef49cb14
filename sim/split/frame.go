package split

import "math"

// farthest bounds inputs and local coordinates, so that their powers stay finite.
const farthest = 1e15

func bounded(v, limit float64) float64 {
	switch {
	case v > -limit && v < limit:
		return v
	case v < 0:
		return -limit
	}
	return limit
}

// frame is a cell's own coordinates z, with x = Origin + Axes·z. They are chosen
// to make the cell look round and about one unit in radius, however small and
// thin it is. That keeps its sums accurate, and lets one fan of directions
// serve cells of every shape.
type frame struct {
	Origin []float64 `json:"origin"`
	Axes   triangle  `json:"axes"`
}

func newFrame(inputs int) frame {
	f := frame{make([]float64, inputs), make(triangle, triangleSize(inputs))}
	for i := range inputs {
		f.Axes.row(i)[i] = 1
	}
	return f
}

func (f frame) set(to frame) {
	copy(f.Origin, to.Origin)
	copy(f.Axes, to.Axes)
}

// toLocal finds the coordinates z of x.
func (f frame) toLocal(z, x []float64) {
	k := 0
	for i, origin := range f.Origin {
		v := x[i] - origin
		for _, earlier := range z[:i] {
			v -= f.Axes[k] * earlier
			k++
		}
		z[i] = bounded(v/f.Axes[k], farthest)
		k++
	}
}

// shape finds the frame in which the samples behind s, a set of sums kept in
// frame f, have mean 0 and covariance I. Slack is a variance, in the units of f,
// that is added in every direction. The result is valid until the next call.
func (l *Learner) shape(f frame, s sums, slack float64) frame {
	w := &l.work
	moments(s, w.mean, w.covariance)
	for i := range w.mean {
		w.covariance.row(i)[i] += slack
	}
	for i := range w.mean {
		axis := f.Axes.row(i)
		w.shape.Origin[i] = bounded(f.Origin[i]+dot(axis, w.mean), farthest)
		for j := range w.vector {
			w.vector[j] = 0
			for k, a := range axis {
				w.vector[j] += a * w.covariance.at(j, k)
			}
		}
		row := w.spread.row(i) // of Axes·covariance·Axesᵀ
		for j := range row {
			row[j] = dot(f.Axes.row(j), w.vector)
		}
		least := l.resolution(i)
		row[i] = max(row[i], 0) + least*least
	}
	w.shape.Axes.factorise(w.spread, len(w.mean), 0)
	return w.shape
}

// resolution is the least width of a cell along input i, so that samples on a
// line or at a single point still have a shape.
func (l *Learner) resolution(i int) float64 {
	span := l.high[i] - l.low[i]
	if span == 0 {
		return 0.01 * max(1, math.Abs(l.low[i]))
	}
	return max(1e-5*span, 1e-12*math.Abs(l.low[i]), 1/farthest)
}

// frameFor is shape, for use as a cell's frame. Without products of different
// inputs a polynomial cannot be turned, so then the axes stay square.
func (l *Learner) frameFor(f frame, s sums, slack float64) frame {
	to := l.shape(f, s, slack)
	if l.basis.separate {
		for i := range to.Origin {
			row := to.Axes.row(i)
			row[i] = math.Sqrt(dot(row, row))
			clear(row[:i])
		}
	}
	return to
}

// conversion finds the matrix T that turns a sample's terms in one frame into
// its terms in another. It has a last row and column of zeros, for convert to
// use, and is valid until the next call.
func (l *Learner) conversion(from, to frame) [][]float64 {
	rows, column := l.work.conversion, l.work.vector
	for _, row := range rows {
		clear(row)
	}
	for j := range len(column) + 1 {
		for i := range column {
			switch {
			case j == 0:
				column[i] = from.Origin[i] - to.Origin[i]
			case j-1 <= i:
				column[i] = from.Axes.row(i)[j-1]
			default:
				column[i] = 0
			}
		}
		to.Axes.solve(column)
		for i, v := range column {
			rows[1+i][j] = v
		}
	}
	l.basis.substitute(rows)
	return rows
}

// convertWeights rewrites a polynomial for another frame.
func (l *Learner) convertWeights(out []float64, to frame, weights []float64, from frame) {
	rows := l.conversion(to, from)
	clear(out)
	for t, w := range weights {
		addScaled(out, w, rows[t][:len(out)])
	}
}

// convert adds share × s, sums kept as cell from keeps them, to the sums of cell to.
// Both terms and residual change linearly, v′ = Tv, so the sums become TsTᵀ.
func (l *Learner) convert(to *cell, share float64, s sums, from *cell) {
	rows, terms := l.conversion(from.frame, to.frame), l.basis.terms
	residual := rows[terms]
	residual[terms] = 1
	copy(residual, from.Baseline)
	for t, w := range to.Baseline {
		addScaled(residual, -w, rows[t])
	}
	product := l.work.product
	for i, row := range rows {
		clear(product)
		for k, factor := range row {
			if factor == 0 {
				continue
			}
			for j := range product {
				product[j] += factor * s.at(j, k)
			}
		}
		for j := range i + 1 {
			to.Sums.row(i)[j] += share * dot(product, rows[j])
		}
	}
}
