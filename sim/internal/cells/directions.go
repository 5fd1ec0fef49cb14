package cells

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// plan chooses how many directions and borders a trial has. Long polynomials
// get fewer borders, because every slab has sums of its own.
func (tr *Tree) plan() {
	switch n := tr.basis.inputs; n {
	case 1:
		tr.fan, tr.directions = 0, 1
	case 2:
		tr.fan, tr.directions = 10, 12
	default:
		tr.fan, tr.directions = 6, 6+min(n, 8)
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

// findBend estimates in which directions the target bends within c, and leaves
// the answer in tr.work.bend. Where the fits to the two halves of a cut differ
// in slope by g, the target bends along g, whichever way the cut itself runs.
// The bend is Σggᵀ over the cuts through c's centre.
func (tr *Tree) findBend(c *cell) {
	w, borders := &tr.work, len(tr.borders)
	clear(w.bend)
	for d := 0; d < tr.directions && c.Trial.Open; d++ {
		halves := tr.halves(&c.Trial, d*borders+borders/2)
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
			c.Axes.solveTransposed(w.vector)
			for i, g := range w.vector {
				vector.AddScaled(w.bend.row(i), g, w.vector[:i+1])
			}
		}
	}
	if tr.basis.inputs > 2 && tr.basis.fitted > 1 {
		tr.addSlopes(c)
	}
}

// addSlopes adds to tr.work.bend the directions in which the target varies
// anywhere: Σggᵀ over the slopes g of the newest cells. Among many inputs, one
// cell has too few samples to tell the directions that matter from the rest,
// so these outweigh c's own estimate.
func (tr *Tree) addSlopes(c *cell) {
	const newest, weight = 500, 30
	w := &tr.work
	clear(w.spread)
	for _, leaf := range tr.leaves[max(0, len(tr.leaves)-newest):] {
		copy(w.vector, leaf.cell.Weights[1:])
		leaf.cell.Axes.solveTransposed(w.vector)
		for i, g := range w.vector {
			vector.AddScaled(w.spread.row(i), tr.share(leaf.cell)*g, w.vector[:i+1])
		}
	}
	own, shared := 0.0, 0.0
	for i := range w.vector {
		size := vector.Dot(c.Axes.row(i), c.Axes.row(i))
		own += size * w.bend.row(i)[i]
		shared += size * w.spread.row(i)[i]
	}
	if shared > 0 {
		vector.AddScaled(w.bend, weight*own/shared, w.spread)
	}
}

// slope finds a polynomial's mean gradient over a unit step about z.
func (tr *Tree) slope(gradient, weights, z []float64) {
	phi := tr.work.terms
	for i := range z {
		gradient[i] = 0
		for _, sign := range [2]float64{-1, 1} {
			copy(phi[1:], z)
			phi[1+i] += sign / 2
			tr.basis.expand(phi)
			gradient[i] += sign * vector.Dot(weights, phi)
		}
	}
}

// openTrial starts a new trial in c. Its directions are a fan, evenly spaced as
// the cell sees them, in the plane where tr.work.bend is greatest; and the
// inputs' own axes.
func (tr *Tree) openTrial(c *cell) {
	t, w := &c.Trial, &tr.work
	*t = trial{Open: true, Since: tr.samples, Due: tr.firstWeighing(), Normals: t.Normals, Offsets: t.Offsets, Slabs: t.Slabs}
	clear(t.Slabs)
	clear(t.Normals)
	shape := tr.shape(c.frame, c.Sums, frameSlack)
	if tr.fan > 0 {
		tr.principalBend(w.plane[0], shape, nil)
		tr.principalBend(w.plane[1], shape, w.plane[0])
	}
	for d := range tr.fan {
		normal := tr.normal(t, d)
		sin, cos := math.Sincos(math.Pi * float64(d) / float64(tr.fan))
		vector.AddScaled(normal, cos, w.plane[0])
		vector.AddScaled(normal, sin, w.plane[1])
		shape.Axes.solveTransposed(normal)
	}
	tr.chooseAxes(t, shape)
	// Every normal is now one over the cell's standard deviation along it.
	for d := range tr.directions {
		for b, border := range tr.borders {
			t.Offsets[d*len(tr.borders)+b] = vector.Dot(tr.normal(t, d), shape.Origin) + border
		}
	}
}

// chooseAxes gives the directions after the fan to the inputs along which the
// cell bends most. If there are too few to go round, half of them are instead
// handed out in rotation, so that no input is overlooked for good.
func (tr *Tree) chooseAxes(t *trial, shape frame) {
	merit, axes := tr.work.vector, tr.directions-tr.fan
	for i := range merit {
		merit[i] = tr.work.bend.row(i)[i] * vector.Dot(shape.Axes.row(i), shape.Axes.row(i))
	}
	for a := range axes {
		input := (tr.samples + a) % len(merit)
		for i := range merit {
			if a >= axes/2 && merit[i] > merit[input] {
				input = i
			}
		}
		merit[input] = -1
		tr.normal(t, tr.fan+a)[input] = 1 / math.Sqrt(vector.Dot(shape.Axes.row(input), shape.Axes.row(input)))
	}
}

// principalBend finds, by power iteration, the unit vector u in f's coordinates
// along which tr.work.bend is greatest, at right angles to an earlier one if given.
func (tr *Tree) principalBend(u []float64, f frame, earlier []float64) {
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
			step[i] = vector.Dot(f.Axes.row(i), u)
		}
		clear(next) // becomes Axesᵀ·bend·Axes·u
		for i := range step {
			pull := 0.0
			for j, s := range step {
				pull += tr.work.bend.at(i, j) * s
			}
			vector.AddScaled(next, pull, f.Axes.row(i))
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
	scale(u, 1/size)
	vector.AddScaled(u, -vector.Dot(earlier, u), earlier)
	length := math.Sqrt(vector.Dot(u, u))
	scale(u, 1/length)
	return length > 1e-9
}
