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

// distance is q = |Lδ|² for an offset δ from the centre. It may stop early
// with any value that has reached limit.
func (s shape) distance(factor, offset []float64, limit float64) float64 {
	q := 0.0
	for i := 0; i < s.inputs && q < limit; i++ {
		row := factor[:s.width(i)]
		factor = factor[len(row):]
		along := vector.Dot(row, offset[i:])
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

// metric writes D = LᵀL in full. It needs n×n numbers of scratch space.
func (s shape) metric(d, factor, scratch []float64) {
	n := s.inputs
	if s.diagonal {
		clear(d)
		for i, entry := range factor {
			d[i*n+i] = entry * entry
		}
		return
	}
	columns := scratch // of L, each down to its diagonal entry
	for i := range n {
		for k, entry := range factor[:n-i] {
			columns[(i+k)*n+i] = entry
		}
		factor = factor[n-i:]
		row := d[i*n+i : i*n+n]
		dots(row, columns[i*n:][:i+1], columns[i*n:], n)
		for k, entry := range row {
			d[(i+k)*n+i] = entry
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
