// Package vector is the arithmetic on short slices that learners do for every
// sample. Unlike gonum's kernels, these loops are inlined and always add in the
// same order, so native and WebAssembly runs agree to the last bit.
package vector

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Dot is a·b, over the length of a.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return sum
}

// AddScaled adds scale × v to sum, over the length of v.
func AddScaled(sum []float64, scale float64, v []float64) {
	sum = sum[:len(v)]
	for i, vi := range v {
		sum[i] += float64(scale * vi)
	}
}

// Length is the Euclidean length of v, which overflows only if it must.
func Length(v []float64) (length float64) {
	for _, vi := range v {
		length = portable.Hypot(length, vi)
	}
	return length
}
