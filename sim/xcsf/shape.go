package xcsf

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// Radii drift freely along a direction in which the target is flat. These
// bounds, far from any useful size, keep an ellipsoid's matrix invertible.
const (
	minRadius, maxRadius = 1e-6, 1e3
	maxAspect            = 1e6 // the longest radius over the shortest
)

// genome lays out the genes of a shape: the centre, the radii, then the angles.
type genome struct {
	inputs, radii, angles int
	box                   bool // the genes are bounds instead: see box.go
}

func newGenome(n int, shape Shape) genome {
	switch shape {
	case Sphere:
		return genome{inputs: n, radii: 1}
	case AxisParallel, Box:
		return genome{inputs: n, radii: n, box: shape == Box}
	}
	return genome{inputs: n, radii: n, angles: n * (n - 1) / 2}
}

func (g genome) size() int { return g.inputs + g.radii + g.angles }

func (g genome) split(genes []float64) (centre, radii, angles []float64) {
	return genes[:g.inputs], genes[g.inputs:][:g.radii], genes[g.inputs+g.radii:]
}

// radius is the radius along axis i.
func (g genome) radius(genes []float64, i int) float64 {
	if g.box {
		return max((genes[g.inputs+i]-genes[i])/2, minRadius)
	}
	return genes[g.inputs+min(i, g.radii-1)]
}

// repair brings a new shape's radii within their bounds.
func (g genome) repair(genes []float64) {
	if g.box {
		g.orderBounds(genes)
		return
	}
	_, radii, _ := g.split(genes)
	longest := maxRadius
	for i, r := range radii {
		if r < minRadius {
			radii[i] = minRadius
		}
		if radii[i]*maxAspect < longest {
			longest = radii[i] * maxAspect
		}
	}
	for i, r := range radii {
		if r > longest {
			radii[i] = longest
		}
	}
}

// volume is the volume of the shape, not clipped to the input range.
func (g genome) volume(genes []float64) float64 {
	// The unit ball has V(0) = 1, V(1) = 2 and V(n) = V(n−2)·2π/n.
	v := float64(1 + g.inputs%2)
	for n := g.inputs; n >= 2; n -= 2 {
		v *= 2 * math.Pi / float64(n)
	}
	if g.box {
		v = math.Ldexp(1, g.inputs)
	}
	for i := range g.inputs {
		v *= g.radius(genes, i)
	}
	return v
}

// ellipsoid is a shape in the form that matching needs: its centre c, then its
// frame F, row by row. Row i is the direction of axis i over its radius, so F
// maps the ellipsoid to the unit ball, and the paper's D is FᵀF.
type ellipsoid []float64

// express builds the ellipsoid that the genes describe. It turns the axes in
// the plane of each pair of inputs, one pair after another.
func (g genome) express(e ellipsoid, genes []float64) {
	n := g.inputs
	centre, _, angles := g.split(genes)
	clear(e)
	copy(e, centre)
	frame := e[n:]
	for i := range n {
		frame[i*n+i] = 1 / g.radius(genes, i)
		if g.box {
			e[i] = (genes[i] + genes[n+i]) / 2
		}
	}
	i, j := 0, 1
	for _, angle := range angles {
		sin, cos := portable.Sincos(angle)
		for row := 0; row < len(frame); row += n {
			a, b := frame[row+i], frame[row+j]
			frame[row+i], frame[row+j] = float64(cos*a)-float64(sin*b), float64(sin*a)+float64(cos*b)
		}
		if j++; j == n {
			i, j = i+1, i+2
		}
	}
}

// alongAxis moves a point by a number of radii along axis i of an ellipsoid.
func (g genome) alongAxis(point []float64, radii float64, i int, e ellipsoid, genes []float64) {
	r := g.radius(genes, i)
	for j, v := range e[g.inputs*(1+i):][:g.inputs] {
		point[j] += float64(radii * r * r * v)
	}
}

// distance is d² = |F(x − c)|², which is below 1 inside the ellipsoid. It may
// stop at any value above limit.
func (e ellipsoid) distance(x []float64, limit float64) float64 {
	n := len(x)
	centre, rows, sum := e[:n], e[n:], 0.0
	// Three rows at a time. Among few rows, stopping early saves less than the branch costs.
	for ; len(rows) >= 3*n && (n <= 6 || sum <= limit); rows = rows[3*n:] {
		first, second, third := rows[:n], rows[n:][:n], rows[2*n:][:n]
		var a, b, c float64
		for j, xj := range x {
			offset := xj - centre[j]
			a, b, c = a+float64(first[j]*offset), b+float64(second[j]*offset), c+float64(third[j]*offset)
		}
		sum = sum + float64(a*a) + float64(b*b) + float64(c*c)
	}
	for ; len(rows) >= n && sum <= limit; rows = rows[n:] {
		u := 0.0
		for j, v := range rows[:n] {
			u += float64(v * (x[j] - centre[j]))
		}
		sum += float64(u * u)
	}
	return sum
}

// aligned is an ellipsoid whose F is diagonal: for each input, the centre and 1 over the radius.
type aligned []float64

func (a aligned) set(e ellipsoid) {
	n := len(a) / 2
	for i := range n {
		a[2*i], a[2*i+1] = e[i], e[n+i*(n+1)]
	}
}

// distance gives the same bits as ellipsoid.distance.
func (a aligned) distance(x []float64) (sum float64) {
	for i, xi := range x {
		pair := (*[2]float64)(a[2*i:])
		u := pair[1] * (xi - pair[0])
		sum += float64(u * u)
	}
	return sum
}

// extent writes how far an ellipsoid reaches from its centre along each input.
func (g genome) extent(within []float64, e ellipsoid, genes []float64) {
	clear(within)
	for i := range within {
		r := g.radius(genes, i)
		if g.angles == 0 {
			within[i] = r * r
			continue
		}
		for j, v := range e[g.inputs*(1+i):][:len(within)] {
			within[j] += float64((r * r * v) * (r * r * v))
		}
	}
	for j, square := range within {
		within[j] = math.Sqrt(square)
	}
}

// ellipse is an ellipsoid over two inputs.
type ellipse [6]float64

// distance gives the same bits as ellipsoid.distance, without its loops.
func (e *ellipse) distance(x, y float64) float64 { return e.stretch(x-e[0], y-e[1]) }

// stretch is d² at an offset from the centre.
func (e *ellipse) stretch(u, v float64) float64 {
	a, b := float64(e[2]*u)+float64(e[3]*v), float64(e[4]*u)+float64(e[5]*v)
	return float64(a*a) + float64(b*b)
}

// metric writes D = FᵀF.
func (e ellipsoid) metric(d []float64, n int) {
	frame := e[n:]
	for i := range n {
		for j := range i + 1 {
			sum := 0.0
			for row := 0; row < len(frame); row += n {
				sum += float64(frame[row+i] * frame[row+j])
			}
			d[i*n+j], d[j*n+i] = sum, sum
		}
	}
}
