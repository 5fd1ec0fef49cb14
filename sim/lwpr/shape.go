package lwpr

import (
	"math"

	"fieldlab/internal/kit/portable"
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

// distance is q = |L(x−c)|², or any value from limit up. Under a full metric it
// leaves L(x−c) in along. It works on four rows side by side, each in the plain order.
func (s shape) distance(along, factor, x, centre []float64, limit float64) (q float64) {
	centre, along = centre[:len(x)], along[:len(x)]
	if s.diagonal {
		for j, entry := range factor[:len(x)] {
			u := entry * (x[j] - centre[j])
			q += float64(u * u)
		}
		return q
	}
	for width := len(x); width >= 4; width -= 4 {
		// Each row is cut so that its index is that of the input.
		x, centre = x[:width], centre[:width]
		first, second, third, fourth := factor[:width], factor[width-1:][:width], factor[2*width-3:][:width], factor[3*width-6:][:width]
		d0, d1, d2 := x[0]-centre[0], x[1]-centre[1], x[2]-centre[2]
		a, b, c, d := float64(first[0]*d0)+float64(first[1]*d1)+float64(first[2]*d2), float64(second[1]*d1)+float64(second[2]*d2), third[2]*d2, 0.0
		for j := 3; j < width; j++ {
			delta := x[j] - centre[j]
			a, b, c, d = a+float64(first[j]*delta), b+float64(second[j]*delta), c+float64(third[j]*delta), d+float64(fourth[j]*delta)
		}
		if q = q + float64(a*a) + float64(b*b) + float64(c*c) + float64(d*d); q >= limit {
			return q
		}
		along[0], along[1], along[2], along[3] = a, b, c, d
		along, factor, x, centre = along[4:], factor[4*width-6:], x[4:], centre[4:]
	}
	for i := range x {
		u := 0.0
		for j := i; j < len(x); j++ {
			u += float64(factor[j-i] * (x[j] - centre[j]))
		}
		q, along[i], factor = q+float64(u*u), u, factor[len(x)-i:]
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
	sum, product, group := 0.0, 1.0, min(1+s.inputs/3, 8) // among many inputs, several share a logarithm
	for i := range s.inputs {
		if product *= factor[0]; (s.inputs-1-i)%group == 0 {
			sum, product = sum-portable.Log(math.Abs(product)), 1
		}
		factor = factor[s.width(i):]
	}
	return sum
}
