package local

import (
	"math/rand/v2"
	"testing"

	"fieldlab/sim/learner"
)

func TestSlopesMatchDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	random := func(count int, size float64) []float64 {
		v := make([]float64, count)
		for i := range v {
			v[i] = size * (2*rng.Float64() - 1)
		}
		return v
	}
	for _, features := range []learner.Features{learner.Constant, learner.Linear, learner.Quadratic, learner.Cubic, learner.Radial} {
		for _, n := range []int{1, 2, 5, 6, 10, 64} { // with and without cross terms
			for _, centred := range []bool{false, true} {
				f := fitter(learner.Local{Update: learner.LMS, Features: features, Centred: centred}, n)
				m, phi := Model{Weights: random(f.Size(), 1)}, make([]float64, f.Size())
				x, centre, frame := random(n, 1), random(n, 1), random(n*n, 1/float64(n))
				value := func(i int, step float64) float64 {
					x[i] += step
					f.Features(phi, x, centre, frame)
					x[i] -= step
					return m.Value(phi)
				}
				got := make([]float64, n)
				value(0, 0)
				f.AddSlope(got, 0.5, &m, phi, frame)
				for i := range n {
					const step = 1e-5
					if want := 0.5 * (value(i, step) - value(i, -step)) / (2 * step); !near(got[i], want, 1e-7) {
						t.Errorf("%s of %d inputs, centred %v: slope %d is %v, not %v", features, n, centred, i+1, got[i], want)
					}
				}
			}
		}
	}
}
