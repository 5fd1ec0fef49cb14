package lwpr

import (
	"fieldlab/internal/kit/vector"
)

// penaltyPeriod is how many samples' penalties a field takes in one step, if they are small.
const penaltyPeriod = 64

// penaltyIsSmall reports whether the penalty, whose gradient costs n³, moves a new field's
// factor by under a thousandth in a step. One or two inputs follow the C library to the digit.
func penaltyIsSmall(s *Settings, sh shape, initialFactor []float64) bool {
	step := 4 * s.Penalty / float64(sh.inputs) * s.InitAlpha * vector.Dot(initialFactor, initialFactor)
	return sh.inputs > 2 && !sh.diagonal && !s.Meta && step < 1e-3
}

// stepRankOne is the step of a full metric without the penalty, whose gradient is
// scale·(Lδ)δᵀ. It reports false, and does nothing, if the step might have to be refused.
func (l *Learner) stepRankOne(a *activation, x []float64, scale float64) bool {
	n, f := len(x), a.field
	offset, centre, along := l.work.offset[:n], f.Centre[:n], l.work.along[a.place*n:][:n]
	squares := 0.0
	for j, v := range x {
		delta := v - centre[j]
		offset[j] = delta
		squares += float64(delta * delta)
	}
	// No step size exceeds the first, and |Lδ|² is the distance.
	if largest := l.settings.InitAlpha * scale / (largestStep * f.Factor[0]); !(largest*largest*a.distance*squares < 1) {
		return false
	}
	factor, sizes := f.Factor, f.StepSizes
	for i := 0; i+1 < n; i += 2 { // two rows at a time
		rest, width := offset[i+1:], n-i
		upper, lower := factor[1:][:len(rest)], factor[width:][:len(rest)]
		upperSizes, lowerSizes := sizes[1:][:len(rest)], sizes[width:][:len(rest)]
		u, v := scale*along[i], scale*along[i+1]
		factor[0] -= float64(sizes[0] * u * offset[i])
		for j, delta := range rest {
			upper[j] -= float64(upperSizes[j] * u * delta)
			lower[j] -= float64(lowerSizes[j] * v * delta)
		}
		factor, sizes = factor[2*width-1:], sizes[2*width-1:]
	}
	if n%2 == 1 {
		factor[0] -= float64(sizes[0] * scale * along[n-1] * offset[n-1])
	}
	return true
}

// penaltySlope finds LD, with D = LᵀL, which the gradient of the penalty needs.
// With a full metric that is most of a sample's work. So the matrices are cut
// into strips two numbers wide and multiplied two rows by two columns at a time,
// which reads half as much and still adds every sum in the plain order.
type penaltySlope struct {
	size int // the number of inputs, rounded up to even

	// Strip s of each starts at s·size, and is 0 where the matrix has no entry.
	columns []pair // of L
	rows    []pair // of L
	metric  []pair // D's columns
	product []float64
}

func newPenaltySlope(s shape) penaltySlope {
	if s.diagonal {
		return penaltySlope{}
	}
	size := s.inputs + s.inputs%2
	strips := func() []pair { return make([]pair, size*size/2) }
	return penaltySlope{size, strips(), strips(), strips(), make([]float64, size*size)}
}

// find works LD out for a factor of n rows.
func (p *penaltySlope) find(factor []float64, n int) {
	size, columns, rows, metric, product := p.size, p.columns, p.rows, p.metric, p.product
	for i := range n {
		across := rows[i/2*size+i:][:n-i]
		for k, entry := range factor[:len(across)] {
			j := i + k
			across[k][i&1], columns[j>>1*size+i][j&1] = entry, entry
		}
		factor = factor[len(across):]
	}
	for i := 0; i < size; i += 2 {
		left := columns[i/2*size:][:i+2]
		for j := i; j < size; j += 2 {
			a, b, c, d := tile(left, columns[j>>1*size:])
			above, below := (*[2]pair)(metric[j>>1*size+i:]), (*[2]pair)(metric[i>>1*size+j:])
			above[0][0], above[0][1], above[1][0], above[1][1] = a, b, c, d
			below[0][0], below[0][1], below[1][0], below[1][1] = a, c, b, d
		}
	}
	for i := 0; i < size; i += 2 {
		left, first, second := rows[i/2*size+i:][:size-i], product[i*size:][:size], product[(i+1)*size:][:size]
		for j := i; j+1 < size; j += 2 {
			first[j], first[j+1], second[j], second[j+1] = tile(left, metric[j>>1*size+i:])
		}
	}
}

// row is row i of LD, from its diagonal on.
func (p *penaltySlope) row(i int) []float64 { return p.product[i*p.size+i:] }

// diagonal is Dⱼⱼ.
func (p *penaltySlope) diagonal(j int) float64 { return p.metric[j/2*p.size+j][j&1] }

// tile is Σuvᵀ over the length of left, row by row.
func tile(left, right []pair) (a, b, c, d float64) {
	right = right[:len(left)]
	for k := range left {
		u, v := &left[k], &right[k]
		a += float64(u[0] * v[0])
		b += float64(u[0] * v[1])
		c += float64(u[1] * v[0])
		d += float64(u[1] * v[1])
	}
	return
}
