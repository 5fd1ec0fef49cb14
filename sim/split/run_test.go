package split_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/internal/problem/target"
	"fieldlab/sim/learner"
	"fieldlab/sim/split"
)

// task is a target on [−1,1]ⁿ and the way in which it is sampled.
type task struct {
	inputs int
	eval   func(x []float64) float64
	noise  float64
	walk   bool
}

func named(t testing.TB, name string) task {
	t.Helper()
	f, ok := target.Named(name)
	if !ok {
		t.Fatalf("there is no target %q", name)
	}
	return task{inputs: f.Inputs, eval: f.Eval}
}

func (k task) noisy() task   { k.noise = 0.1; return k }
func (k task) walking() task { k.walk = true; return k }

// stream returns a source of samples. It reuses x.
func (k task) stream(seed uint64) func() (x []float64, y float64) {
	r, x := rand.New(rand.NewPCG(seed, 0)), make([]float64, k.inputs)
	return func() ([]float64, float64) {
		for i := range x {
			if !k.walk {
				x[i] = 2*r.Float64() - 1
			} else if x[i] += 0.05 * r.NormFloat64(); math.Abs(x[i]) > 1 {
				x[i] = math.Copysign(2, x[i]) - x[i]
			}
		}
		return x, k.eval(x) + k.noise*r.NormFloat64()
	}
}

func train(t testing.TB, l learner.Learner, next func() ([]float64, float64), samples int) {
	t.Helper()
	for range samples {
		if _, err := l.Learn(next()); err != nil {
			t.Fatal(err)
		}
	}
}

// testMAE is the error against the noise-free target at 10,000 points: the
// midpoints of a grid for two inputs, and otherwise random ones.
func (k task) testMAE(t testing.TB, l learner.Learner) float64 {
	t.Helper()
	sum, next := 0.0, task{inputs: k.inputs, eval: k.eval}.stream(0)
	for i := range 10000 {
		x, _ := next()
		if k.inputs == 2 {
			x[0], x[1] = float64(i%100)/50-0.99, float64(i/100)/50-0.99
		}
		p, err := l.Predict(x)
		if err != nil {
			t.Fatal(err)
		}
		sum += math.Abs(p.Value - k.eval(x))
	}
	return sum / 10000
}

func newSplit(t testing.TB, inputs, cells int, features learner.Features) *split.Learner {
	t.Helper()
	l, err := split.New(inputs, split.Settings{CellLimit: cells, Features: features})
	if err != nil {
		t.Fatal(err)
	}
	return l
}
