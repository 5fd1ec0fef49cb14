// Package vector is the arithmetic on short slices that learners do for every
// sample. Unlike gonum's kernels, these loops are inlined and always add in the
// same order, so native and WebAssembly runs agree to the last bit.
package vector

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return v-v == 0 } //nolint:staticcheck,gocritic // v−v is NaN for exactly those values

// Dot is a·b, over the length of a.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

// AddScaled adds scale × v to sum, over the length of v.
func AddScaled(sum []float64, scale float64, v []float64) {
	sum = sum[:len(v)]
	for i, vi := range v {
		sum[i] += scale * vi
	}
}
