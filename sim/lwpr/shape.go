package lwpr

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// shape says how a field's upper triangular factor L is stored: row after row,
// each from its diagonal entry on. If diagonal is set, a row is that entry alone.
type shape struct {
	inputs   int
	diagonal bool
}

// width is the number of entries stored of row i.
func (s shape) width(i int) int {
	if s.diagonal {
		return 1
	}
	return s.inputs - i
}

// pack turns a full n×n factor into the stored form.
func (s shape) pack(full []float64) []float64 {
	var factor []float64
	for i := range s.inputs {
		factor = append(factor, full[i*s.inputs+i:][:s.width(i)]...)
	}
	return factor
}

// distance is q = |L(x−c)|². It may stop early with any value that has reached
// limit, and needs n numbers of scratch space.
func (s shape) distance(factor, x, centre, offset []float64, limit float64) (q float64) {
	if s.diagonal {
		x, centre = x[:len(factor)], centre[:len(factor)]
		for i, entry := range factor {
			along := entry * (x[i] - centre[i])
			q += along * along
		}
		return q
	}
	subtract(offset, x, centre)
	for ; len(offset) > 1 && q < limit; offset = offset[2:] { // two rows at a time
		rest := offset[1:]
		upper, lower := factor[1:][:len(rest)], factor[len(offset):][:len(rest)]
		first, second := factor[0]*offset[0], 0.0
		for k, delta := range rest {
			first += upper[k] * delta
			second += lower[k] * delta
		}
		q = q + first*first + second*second
		factor = factor[len(offset)+len(rest):]
	}
	if len(offset) == 1 {
		along := factor[0] * offset[0]
		q += along * along
	}
	return q
}

// addMetricTimes adds scale·Dδ to sum, as Lᵀ(Lδ).
func (s shape) addMetricTimes(sum []float64, scale float64, factor, offset []float64) {
	for i := range s.inputs {
		row := factor[:s.width(i)]
		factor = factor[len(row):]
		vector.AddScaled(sum[i:], scale*vector.Dot(row, offset[i:]), row)
	}
}

// metric writes D = LᵀL in full.
func (s shape) metric(d, factor []float64) {
	n := s.inputs
	clear(d)
	for i := range n {
		row := factor[:s.width(i)]
		factor = factor[len(row):]
		for k, entry := range row {
			vector.AddScaled(d[(i+k)*n+i:], entry, row)
		}
	}
}

// logVolume is the logarithm of 1/√det D, the volume of a field in unit balls.
func (s shape) logVolume(factor []float64) float64 {
	sum := 0.0
	for i := range s.inputs {
		sum -= math.Log(math.Abs(factor[0]))
		factor = factor[s.width(i):]
	}
	return sum
}
