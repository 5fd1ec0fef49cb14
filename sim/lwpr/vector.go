package lwpr

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// subtract sets difference to a − b.
func subtract(difference, a, b []float64) {
	a, b = a[:len(difference)], b[:len(difference)]
	for i := range difference {
		difference[i] = a[i] - b[i]
	}
}

// largestEntry is the largest magnitude in v. Magnitudes are in the order of their
// bits, and the larger of two integers is found without a branch.
func largestEntry(v []float64) float64 {
	var largest uint64
	for _, entry := range v {
		largest = max(largest, math.Float64bits(entry)<<1)
	}
	return math.Float64frombits(largest >> 1)
}

// dots sets each out[k] to the dot product of v with matrix[k·stride:]. It takes
// four rows at a time, since short loops cost more than the arithmetic in them.
func dots(out, v, matrix []float64, stride int) {
	k := 0
	for ; k+4 <= len(out); k += 4 {
		a, b := matrix[k*stride:][:len(v)], matrix[(k+1)*stride:][:len(v)]
		c, d := matrix[(k+2)*stride:][:len(v)], matrix[(k+3)*stride:][:len(v)]
		var sumA, sumB, sumC, sumD float64
		for i, vi := range v {
			sumA, sumB, sumC, sumD = sumA+vi*a[i], sumB+vi*b[i], sumC+vi*c[i], sumD+vi*d[i]
		}
		out[k], out[k+1], out[k+2], out[k+3] = sumA, sumB, sumC, sumD
	}
	for ; k < len(out); k++ {
		out[k] = vector.Dot(v, matrix[k*stride:])
	}
}

// block hands out copies of vectors from one allocation.
type block []float64

func (b *block) copy(v []float64) []float64 {
	if len(v) == 0 {
		return nil
	}
	start := len(*b)
	*b = append(*b, v...)
	return (*b)[start:len(*b):len(*b)]
}
