package cells

import (
	"math"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
)

// planCandidates chooses how many directions and borders a cell tries. Long polynomials get fewer
// borders, because every slab has sums of its own.
func (tr *Tree) planCandidates() {
	switch n := tr.basis.inputs; n {
	case 1:
		tr.oblique, tr.directions = 0, 1
	case 2:
		tr.oblique, tr.directions = 10, 12
	default:
		tr.oblique, tr.directions = 6, 6+min(n, 8)
	}
	switch {
	case tr.basis.terms <= 3:
		tr.borders = []float64{-0.9, -0.45, 0, 0.45, 0.9}
	case tr.basis.terms <= 10:
		tr.borders = []float64{-0.6, 0, 0.6}
	default:
		tr.borders = []float64{0}
	}
}

// estimateCurvature sets tr.work.curvature to a matrix whose leading eigenvectors are the
// directions in which the target curves within c. Where the fits to the two halves of a cut differ
// in slope by g, the target curves along g, whichever way the cut itself runs. The matrix is Σggᵀ
// over the cuts through c's centre.
func (tr *Tree) estimateCurvature(c *cell) {
	w, borders := &tr.work, len(tr.borders)
	clear(w.curvature)
	for d := 0; d < tr.directions && c.Candidates.Open; d++ {
		halves := tr.halves(&c.Candidates, d*borders+borders/2)
		if min(count(halves[0]), count(halves[1])) < float64(tr.basis.terms+2) {
			continue
		}
		difference, other := w.fits[0], w.fits[1]
		tr.solver.fit(halves[0], difference, 0.1)
		tr.solver.fit(halves[1], other, 0.1)
		if tr.basis.fitted > 1 { // A constant's error comes from the slope itself.
			vector.AddScaled(difference, -1, other)
		}
		for _, half := range halves {
			moments(half, w.mean, w.covariance)
			tr.slope(w.vector, difference, w.mean)
			c.Axes.SolveTransposed(w.vector)
			for i, g := range w.vector {
				vector.AddScaled(w.curvature.Row(i), g, w.vector[:i+1])
			}
		}
	}
	if tr.basis.inputs > 2 && tr.basis.fitted > 1 {
		tr.addSlopes(c)
	}
}

// addSlopes adds to tr.work.curvature the expected gradient outer product: Σggᵀ over the slopes g
// of the newest cells. Among many inputs, one cell has too few samples to tell the directions that
// matter from the rest, so this outweighs c's own estimate.
func (tr *Tree) addSlopes(c *cell) {
	const newest, weight = 500, 30
	w := &tr.work
	clear(w.spread)
	for _, leaf := range tr.leaves[max(0, len(tr.leaves)-newest):] {
		copy(w.vector, leaf.cell.Weights[1:])
		leaf.cell.Axes.SolveTransposed(w.vector)
		for i, g := range w.vector {
			vector.AddScaled(w.spread.Row(i), tr.share(leaf.cell)*g, w.vector[:i+1])
		}
	}
	own, shared := 0.0, 0.0
	for i := range w.vector {
		size := vector.Dot(c.Axes.Row(i), c.Axes.Row(i))
		own += float64(size * w.curvature.Row(i)[i])
		shared += float64(size * w.spread.Row(i)[i])
	}
	if shared > 0 {
		vector.AddScaled(w.curvature, weight*own/shared, w.spread)
	}
}

// slope finds a polynomial's mean gradient over a unit step about z.
func (tr *Tree) slope(gradient, weights, z []float64) {
	phi := tr.work.terms
	for i := range z {
		gradient[i] = 0
		for _, sign := range [2]float64{-1, 1} {
			copy(phi[1:], z)
			phi[1+i] += float64(sign / 2)
			tr.basis.expand(phi)
			gradient[i] += float64(sign * vector.Dot(weights, phi))
		}
	}
}

// newCandidates gives c new candidate cuts. The oblique ones are at even angles, in the cell's
// frame, in the plane of the two leading eigenvectors of tr.work.curvature.
func (tr *Tree) newCandidates(c *cell) {
	t, w := &c.Candidates, &tr.work
	*t = candidates{Open: true, Since: tr.samples, Due: tr.firstScoring(), Normals: t.Normals, Offsets: t.Offsets, Slabs: t.Slabs}
	clear(t.Slabs)
	clear(t.Normals)
	shape := tr.shape(c.frame, c.Sums, frameSlack)
	if tr.oblique > 0 {
		tr.principalDirection(w.plane[0], shape, nil)
		tr.principalDirection(w.plane[1], shape, w.plane[0])
	}
	for d := range tr.oblique {
		normal := tr.normal(t, d)
		sin, cos := portable.Sincos(math.Pi * float64(d) / float64(tr.oblique))
		vector.AddScaled(normal, cos, w.plane[0])
		vector.AddScaled(normal, sin, w.plane[1])
		shape.Axes.SolveTransposed(normal)
	}
	tr.chooseAxes(t, shape)
	// Every normal is now one over the cell's standard deviation along it.
	for d := range tr.directions {
		for b, border := range tr.borders {
			t.Offsets[d*len(tr.borders)+b] = vector.Dot(tr.normal(t, d), shape.Origin) + border
		}
	}
}

// chooseAxes gives the directions after the oblique ones to the inputs along which the cell curves
// most. If there are too few to go round, half of them are instead handed out in rotation, so that
// every input is tried in time.
func (tr *Tree) chooseAxes(t *candidates, shape frame) {
	score, axes := tr.work.vector, tr.directions-tr.oblique
	for i := range score {
		score[i] = tr.work.curvature.Row(i)[i] * vector.Dot(shape.Axes.Row(i), shape.Axes.Row(i))
	}
	for a := range axes {
		input := (tr.samples + a) % len(score)
		for i := range score {
			if a >= axes/2 && score[i] > score[input] {
				input = i
			}
		}
		score[input] = -1
		tr.normal(t, tr.oblique+a)[input] = 1 / math.Sqrt(vector.Dot(shape.Axes.Row(input), shape.Axes.Row(input)))
	}
}

// principalDirection finds the leading eigenvector u of tr.work.curvature, in f's coordinates, by
// power iteration. It is at right angles to an earlier one, if that is given.
func (tr *Tree) principalDirection(u []float64, f frame, earlier []float64) {
	for i := range u {
		u[i] = 1 / float64(1+i)
		if earlier != nil && i%2 == 0 {
			u[i] = -u[i]
		}
	}
	if !orthonormalise(u, earlier) {
		clear(u)
		u[0] = 1
		orthonormalise(u, earlier)
	}
	step, next := tr.work.mean, tr.work.vector
	for range 16 {
		for i := range step {
			step[i] = vector.Dot(f.Axes.Row(i), u)
		}
		clear(next) // becomes Axesᵀ·curvature·Axes·u
		for i := range step {
			pull := 0.0
			for j, s := range step {
				pull += float64(tr.work.curvature.At(i, j) * s)
			}
			vector.AddScaled(next, pull, f.Axes.Row(i))
		}
		if !orthonormalise(next, earlier) {
			return
		}
		copy(u, next)
	}
}

// orthonormalise takes out of u its part along the unit vector earlier, and
// scales the rest to length 1. It reports false if next to nothing is left.
func orthonormalise(u, earlier []float64) bool {
	size := 0.0
	for _, v := range u {
		size = max(size, math.Abs(v))
	}
	vector.Scale(u, 1/size)
	vector.AddScaled(u, -vector.Dot(earlier, u), earlier)
	length := math.Sqrt(vector.Dot(u, u))
	vector.Scale(u, 1/length)
	return length > 1e-9
}
