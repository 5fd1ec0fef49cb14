package cells

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// Limits, far beyond any sensible problem, that keep every product finite.
const (
	farthest      = 1e15 // for inputs and local coordinates
	largestOutput = 1e50
	largestWeight = 1e80
	largestSum    = 1e280
)

// bounded brings v within ±limit, even if it is NaN.
func bounded(v, limit float64) float64 {
	switch {
	case v > -limit && v < limit:
		return v
	case v < 0:
		return -limit
	}
	return limit
}

// frameSlack widens a new frame by this variance, in the units of the old one,
// so that a few samples that happen to lie on a line do not flatten it.
const frameSlack = 0.1

// An input is held if its variance is less than heldShare of that in the cell's frame.
const heldShare = 0.02

// frame is a cell's whitened coordinates z, with x = Origin + Axes·z. In them the cell is round
// and about one unit in radius, however small and thin it is. That keeps its sums accurate, and
// lets one set of angles serve cells of every shape.
type frame struct {
	Origin []float64 `json:"origin"`
	Axes   triangle  `json:"axes"`
}

func newFrame(inputs int) frame {
	f := frame{make([]float64, inputs), newTriangle(inputs)}
	for i := range inputs {
		f.Axes.Row(i)[i] = 1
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
			v -= float64(f.Axes[k] * earlier)
			k++
		}
		z[i] = bounded(v/f.Axes[k], farthest)
		k++
	}
}

// varianceAlong is the variance of normal·x, where z has covariance I.
func (f *frame) varianceAlong(normal []float64) float64 {
	sum := 0.0
	for j := range normal {
		v := 0.0
		for i, k := j, vector.TriangleSize(j+1)-1; i < len(normal); i, k = i+1, k+i+1 {
			v += float64(normal[i] * f.Axes[k])
		}
		sum += float64(v * v)
	}
	return sum
}

// shape finds the frame in which the samples behind s, a set of sums kept in
// frame f, have mean 0 and covariance I. Slack is a variance, in the units of f,
// that is added in every direction. The result is valid until the next call.
func (tr *Tree) shape(f frame, s sums, slack float64) frame {
	w := &tr.work
	moments(s, w.mean, w.covariance)
	for i := range w.mean {
		w.covariance.Row(i)[i] += slack + float64(1e-12*w.mean[i]*w.mean[i]) // which covers rounding
	}
	for i := range w.mean {
		axis := f.Axes.Row(i)
		w.shape.Origin[i] = bounded(f.Origin[i]+vector.Dot(axis, w.mean), farthest)
		for j := range w.vector {
			w.vector[j] = 0
			for k, a := range axis {
				w.vector[j] += float64(a * w.covariance.At(j, k))
			}
		}
		row := w.spread.Row(i) // of Axes·covariance·Axesᵀ
		for j := range row {
			row[j] = vector.Dot(f.Axes.Row(j), w.vector)
		}
		// Samples in which an input is held say nothing of the cell's width along it.
		if before := vector.Dot(axis, axis); slack > 0 && tr.settings.Memory > 0 && row[i] < (slack+heldShare)*before {
			row[i] = before
		}
		least := tr.resolution(i)
		row[i] = float64(max(row[i], 0)*(1+1e-10)) + float64(least*least)
	}
	w.shape.Axes.Cholesky(w.spread, len(w.mean), 0, nil)
	for i := range w.mean {
		if row := w.shape.Axes.Row(i); !(vector.Dot(row, row) < farthest*farthest) {
			clear(row) // Rounding has spoilt this axis: take the input's whole range.
			row[i] = max(float64(tr.high[i]/2)-float64(tr.low[i]/2), tr.resolution(i))
		}
	}
	return w.shape
}

// resolution is the least width of a cell along input i, so that samples on a
// line or at a single point still have a shape.
func (tr *Tree) resolution(i int) float64 {
	span := tr.high[i] - tr.low[i]
	if span == 0 {
		return 0.01 * max(1, math.Abs(tr.low[i]))
	}
	return max(1e-5*span, 1e-12*math.Abs(tr.low[i]), 1/farthest)
}

// frameFor is shape, for use as a cell's frame. Without products of different
// inputs a polynomial cannot be turned, so then the axes stay square.
func (tr *Tree) frameFor(f frame, s sums, slack float64) frame {
	to := tr.shape(f, s, slack)
	if tr.square {
		for i := range to.Origin {
			row := to.Axes.Row(i)
			row[i] = math.Sqrt(vector.Dot(row, row))
			clear(row[:i])
		}
	}
	return to
}
