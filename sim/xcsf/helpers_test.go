package xcsf

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The functions of Stalph et al., on the unit square.

func ridge(x []float64) float64 {
	u, v := 2*x[0]-1, 2*x[len(x)-1]-1
	return math.Exp(max(-10*u*u, -50*v*v, math.Log(1.25)-5*(u*u+v*v)))
}

func sine(x []float64) float64 { return math.Sin(4 * math.Pi * (x[0] + x[1])) }

func sineInSine(x []float64) float64 { return math.Sin(4 * math.Pi * (x[0] + math.Sin(math.Pi*x[1]))) }

var paperRuns = []struct {
	name  string
	f     func([]float64) float64
	limit int
}{{"ridge", ridge, 2500}, {"sine", sine, 2500}, {"sinsine", sineInSine, 3950}}

func mustNew(t testing.TB, inputs int, s Settings, seed uint64) *Learner {
	t.Helper()
	l, err := New(inputs, s, seed)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func randomPoint(x []float64, rng *rand.Rand) []float64 {
	for i := range x {
		x[i] = rng.Float64()
	}
	return x
}

// train returns the mean absolute error over the last twentieth of the samples.
func train(t testing.TB, l *Learner, f func([]float64) float64, samples int, seed uint64) float64 {
	t.Helper()
	rng, x, sum := rand.New(rand.NewPCG(seed, 1)), make([]float64, l.inputs), 0.0
	for i := range samples {
		y := f(randomPoint(x, rng))
		p, err := l.Learn(x, y)
		if err != nil {
			t.Fatal(err)
		}
		if i >= samples-samples/20 {
			sum += math.Abs(y - p)
		}
	}
	return sum / float64(samples/20)
}

// shortRadius is the mean over the classifiers of the shorter radius.
func shortRadius(l *Learner) (mean float64) {
	for _, slot := range l.usedSlots() {
		cl := &l.classifiers[slot]
		mean += min(cl.Genes[2], cl.Genes[3]) / float64(l.count())
	}
	return mean
}
