package problem

import (
	"math"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
)

// twist hides a function of two inputs in a space of more (§5 of Stalph et
// al.). The first two rows of basis are the directions that matter; along the
// others the samples vary by ±spread, and the target does not vary at all.
type twist struct {
	basis  [][]float64
	spread float64
}

// Twisted makes a problem of n inputs from a function on [−1,1]².
func Twisted(n int, spread float64, target Target) *Problem {
	t := &twist{basis: cosineBasis(n), spread: spread}
	p := Function(numbered("x", n, 1), t.hide(target))
	p.twist = t
	return p
}

// Hide makes a function of two inputs one of the problem's inputs, as its own
// target was made. It reports false if the problem is not twisted.
func (p *Problem) Hide(target Target) (Target, bool) {
	if p.twist == nil {
		return nil, false
	}
	return p.twist.hide(target), true
}

func (t *twist) hide(target Target) Target {
	return func(x []float64) float64 {
		return target([]float64{vector.Dot(t.basis[0], x), vector.Dot(t.basis[1], x)})
	}
}

// cosineBasis is the orthonormal basis of the type-IV cosine transform, in
// which every direction draws on every input.
func cosineBasis(n int) [][]float64 {
	basis := make([][]float64, n)
	for k := range basis {
		basis[k] = make([]float64, n)
		for i := range n {
			basis[k][i] = math.Sqrt(2/float64(n)) * portable.Cos(math.Pi/float64(n)*(float64(i)+0.5)*(float64(k)+0.5))
		}
	}
	return basis
}

func (t *twist) place(x, unit []float64) {
	clear(x)
	for k, direction := range t.basis {
		along := 2*unit[k] - 1
		if k >= 2 {
			along *= t.spread
		}
		for i, d := range direction {
			x[i] += float64(along * d)
		}
	}
}
