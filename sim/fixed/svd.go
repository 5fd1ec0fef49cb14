package fixed

import (
	"math"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
)

// orthogonalise rotates pairs of a matrix's columns until all are at right
// angles, which is Hestenes' way to the singular value decomposition A = UΣV′.
// The columns end as those of UΣ, and it returns those of V.
//
// gonum's SVD would add a tenth to the download of the page's worker. A test
// holds the two to the same answers.
func orthogonalise(columns [][]float64) (v [][]float64) {
	const mostSweeps, rounding = 60, 1e-15
	for j := range columns {
		v = append(v, make([]float64, len(columns)))
		v[j][j] = 1
	}
	for sweep, turned := 0, true; turned && sweep < mostSweeps; sweep++ {
		turned = false
		for i, a := range columns {
			for j, b := range columns[:i] {
				aa, bb, ab := vector.Dot(a, a), vector.Dot(b, b), vector.Dot(a, b)
				if math.Abs(ab) > rounding*math.Sqrt(aa)*math.Sqrt(bb) {
					sin, cos := portable.Sincos(portable.Atan(2*ab/(aa-bb)) / 2)
					rotate(a, b, sin, cos)
					rotate(v[i], v[j], sin, cos)
					turned = true
				}
			}
		}
	}
	return v
}

func rotate(a, b []float64, sin, cos float64) {
	for k := range a {
		a[k], b[k] = float64(cos*a[k])+float64(sin*b[k]), float64(cos*b[k])-float64(sin*a[k])
	}
}
