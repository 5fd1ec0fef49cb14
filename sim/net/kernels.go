package net

import "fieldlab/internal/kit/vector"

// Nearly all of a network's time goes into these two loops. Each takes four rows
// at once, which keeps the processor's adders busy and saves most of the loads.

// dots sets out[i] to the dot product of x with row i of a matrix.
func dots(out, matrix, x []float64) {
	n := len(x)
	for ; len(out) >= 4; out, matrix = out[4:], matrix[4*n:] {
		out[0], out[1], out[2], out[3] = dot4(x, matrix, matrix[n:], matrix[2*n:], matrix[3*n:])
	}
	for i := range out {
		out[i] = vector.Dot(x, matrix[i*n:])
	}
}

//go:noinline
func dot4(x, a, b, c, d []float64) (sa, sb, sc, sd float64) {
	a, b, c, d = a[:len(x)], b[:len(x)], c[:len(x)], d[:len(x)]
	for i, v := range x {
		sa, sb, sc, sd = sa+float64(v*a[i]), sb+float64(v*b[i]), sc+float64(v*c[i]), sd+float64(v*d[i])
	}
	return sa, sb, sc, sd
}

// combine sets out to a weighted sum of the first count rows of a matrix. The rows
// start width apart, and their weights lie stride apart.
func combine(out, matrix []float64, width int, weights []float64, stride, count int) {
	clear(out)
	i := 0
	for ; i+4 <= count; i += 4 {
		m, w := matrix[i*width:], weights[i*stride:]
		add4(out, m, m[width:], m[2*width:], m[3*width:], w[0], w[stride], w[2*stride], w[3*stride])
	}
	for ; i < count; i++ {
		vector.AddScaled(out, weights[i*stride], matrix[i*width:][:len(out)])
	}
}

//go:noinline
func add4(out, a, b, c, d []float64, wa, wb, wc, wd float64) {
	a, b, c, d = a[:len(out)], b[:len(out)], c[:len(out)], d[:len(out)]
	for i := range out {
		out[i] += (float64(wa*a[i]) + float64(wb*b[i])) + (float64(wc*c[i]) + float64(wd*d[i]))
	}
}
