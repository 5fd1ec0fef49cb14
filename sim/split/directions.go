package split

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// plan chooses how many directions and borders a trial has. Long polynomials
// get fewer borders, because every slab has sums of its own.
func (l *Learner) plan() {
	switch n := l.basis.inputs; n {
	case 1:
		l.fan, l.directions = 0, 1
	case 2:
		l.fan, l.directions = 10, 12
	default:
		l.fan, l.directions = 6, 6+min(n, 8)
	}
	switch {
	case l.basis.terms <= 3:
		l.borders = []float64{-0.9, -0.45, 0, 0.45, 0.9}
	case l.basis.terms <= 10:
		l.borders = []float64{-0.6, 0, 0.6}
	default:
		l.borders = []float64{0}
	}
}

// findBend estimates in which directions the target bends within c, and leaves
// the answer in l.work.bend. Where the fits to the two halves of a cut differ
// in slope by g, the target bends along g, whichever way the cut itself runs.
// The bend is Σggᵀ over the cuts through c's centre.
func (l *Learner) findBend(c *cell) {
	w, borders := &l.work, len(l.borders)
	clear(w.bend)
	for d := 0; d < l.directions && c.Trial.Open; d++ {
		halves := l.halves(&c.Trial, d*borders+borders/2)
		if min(count(halves[0]), count(halves[1])) < float64(l.basis.terms+2) {
			continue
		}
		difference, other := w.fits[0], w.fits[1]
		l.solver.fit(halves[0], difference, 0.1)
		l.solver.fit(halves[1], other, 0.1)
		if l.basis.fitted > 1 { // A constant's error comes from the slope itself.
			vector.AddScaled(difference, -1, other)
		}
		for _, half := range halves {
			moments(half, w.mean, w.covariance)
			l.slope(w.vector, difference, w.mean)
			c.Axes.solveTransposed(w.vector)
			for i, g := range w.vector {
				vector.AddScaled(w.bend.row(i), g, w.vector[:i+1])
			}
		}
	}
	if l.basis.inputs > 2 && l.basis.fitted > 1 {
		l.addSlopes(c)
	}
}

// addSlopes adds to l.work.bend the directions in which the target varies
// anywhere: Σggᵀ over the slopes g of the newest cells. Among many inputs, one
// cell has too few samples to tell the directions that matter from the rest,
// so these outweigh c's own estimate.
func (l *Learner) addSlopes(c *cell) {
	const newest, weight = 500, 30
	w := &l.work
	clear(w.spread)
	for _, leaf := range l.leaves[max(0, len(l.leaves)-newest):] {
		copy(w.vector, leaf.cell.Weights[1:])
		leaf.cell.Axes.solveTransposed(w.vector)
		for i, g := range w.vector {
			vector.AddScaled(w.spread.row(i), l.share(leaf.cell)*g, w.vector[:i+1])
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
func (l *Learner) slope(gradient, weights, z []float64) {
	phi := l.work.terms
	for i := range z {
		gradient[i] = 0
		for _, sign := range [2]float64{-1, 1} {
			copy(phi[1:], z)
			phi[1+i] += sign / 2
			l.basis.expand(phi)
			gradient[i] += sign * vector.Dot(weights, phi)
		}
	}
}

// openTrial starts a new trial in c. Its directions are a fan, evenly spaced as
// the cell sees them, in the plane where l.work.bend is greatest; and the
// inputs' own axes.
func (l *Learner) openTrial(c *cell) {
	t, w := &c.Trial, &l.work
	*t = trial{Open: true, Since: l.samples, Due: l.firstWeighing(), Normals: t.Normals, Offsets: t.Offsets, Slabs: t.Slabs}
	clear(t.Slabs)
	clear(t.Normals)
	shape := l.shape(c.frame, c.Sums, frameSlack)
	if l.fan > 0 {
		l.principalBend(w.plane[0], shape, nil)
		l.principalBend(w.plane[1], shape, w.plane[0])
	}
	for d := range l.fan {
		normal := l.normal(t, d)
		sin, cos := math.Sincos(math.Pi * float64(d) / float64(l.fan))
		vector.AddScaled(normal, cos, w.plane[0])
		vector.AddScaled(normal, sin, w.plane[1])
		shape.Axes.solveTransposed(normal)
	}
	l.chooseAxes(t, shape)
	// Every normal is now one over the cell's standard deviation along it.
	for d := range l.directions {
		for b, border := range l.borders {
			t.Offsets[d*len(l.borders)+b] = vector.Dot(l.normal(t, d), shape.Origin) + border
		}
	}
}

// chooseAxes gives the directions after the fan to the inputs along which the
// cell bends most. If there are too few to go round, half of them are instead
// handed out in rotation, so that no input is overlooked for good.
func (l *Learner) chooseAxes(t *trial, shape frame) {
	merit, axes := l.work.vector, l.directions-l.fan
	for i := range merit {
		merit[i] = l.work.bend.row(i)[i] * vector.Dot(shape.Axes.row(i), shape.Axes.row(i))
	}
	for a := range axes {
		input := (l.samples + a) % len(merit)
		for i := range merit {
			if a >= axes/2 && merit[i] > merit[input] {
				input = i
			}
		}
		merit[input] = -1
		l.normal(t, l.fan+a)[input] = 1 / math.Sqrt(vector.Dot(shape.Axes.row(input), shape.Axes.row(input)))
	}
}

// principalBend finds, by power iteration, the unit vector u in f's coordinates
// along which l.work.bend is greatest, at right angles to an earlier one if given.
func (l *Learner) principalBend(u []float64, f frame, earlier []float64) {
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
	step, next := l.work.mean, l.work.vector
	for range 16 {
		for i := range step {
			step[i] = vector.Dot(f.Axes.row(i), u)
		}
		clear(next) // becomes Axesᵀ·bend·Axes·u
		for i := range step {
			pull := 0.0
			for j, s := range step {
				pull += l.work.bend.at(i, j) * s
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
