package linear_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
)

func start(t *testing.T, inputs int, s linear.Settings) *linear.Learner {
	t.Helper()
	l, err := linear.New(inputs, s)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func learn(t *testing.T, l *linear.Learner, y float64, x ...float64) {
	t.Helper()
	if _, err := l.Learn(x, y); err != nil {
		t.Fatal(err)
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*max(1, math.Abs(want))) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

// The rows come two and a half times, as in a run that stops in mid-pass.
func TestItIsGonumsLeastSquares(t *testing.T) {
	const rows = 200
	for _, n := range []int{1, 3, 64} {
		random := rand.New(rand.NewPCG(uint64(n), 1))
		terms, outputs := mat.NewDense(rows, n+1, nil), mat.NewVecDense(rows, nil)
		for i := range rows {
			row := terms.RawRowView(i)
			row[0] = 1
			for k := range n {
				row[k+1] = 1000 + random.NormFloat64() // far from zero, where normal equations lose digits
			}
			outputs.SetVec(i, math.Sin(row[1])+row[n]+random.NormFloat64())
		}
		l := start(t, n, linear.Settings{DistinctSamples: rows})
		for i := range 5 * rows / 2 {
			learn(t, l, outputs.AtVec(i%rows), terms.RawRowView(i % rows)[1:]...)
		}

		var weights, misses, reach mat.VecDense
		at := terms.RowView(7)
		if err := errors.Join(weights.SolveVec(terms, outputs), reach.SolveVec(terms.T(), at)); err != nil {
			t.Fatal(err)
		}
		misses.MulVec(terms, &weights)
		misses.SubVec(&misses, outputs)
		p, _ := l.Predict(terms.RawRowView(7)[1:])
		near(t, "the prediction", p.Value, mat.Dot(at, &weights), 1e-10)
		near(t, "the confidence", p.Confidence, math.Sqrt(mat.Dot(&misses, &misses)/float64(rows-n-1)*(1+mat.Dot(&reach, &reach))), 1e-8)
		slopes, _ := l.Gradient(terms.RawRowView(7)[1:])
		for k, slope := range slopes {
			near(t, "a slope", slope, weights.AtVec(k+1), 1e-8)
		}
	}
}

func TestAConstantOrACopyGetsNoSlope(t *testing.T) {
	l := start(t, 3, linear.Defaults())
	for i := range 1000 {
		v := math.Sin(float64(i))
		learn(t, l, 2*v+1, 0.3, v, 3*v)
	}
	slopes, _ := l.Gradient([]float64{0, 0, 0})
	for k, want := range []float64{0, 2, 0} {
		near(t, "a slope", slopes[k], want, 1e-9)
	}
}

func TestAMemoryFollowsAChange(t *testing.T) {
	for memory, want := range map[int]float64{0: 0, 300: -1} {
		l := start(t, 1, linear.Settings{Memory: memory})
		for i := range 2000 {
			v := math.Sin(float64(i))
			learn(t, l, math.Copysign(1, 999.5-float64(i))*v, v)
		}
		slopes, _ := l.Gradient([]float64{0})
		near(t, "the slope", slopes[0], want, 0.01)
	}
}

func TestDamagedStatesAreRefused(t *testing.T) {
	l := start(t, 1, linear.Defaults())
	learn(t, l, 1, 2)
	good, _ := l.MarshalJSON()
	for from, to := range map[string]string{`"inputs":1`: `"inputs":2`, `"samples":1`: `"samples":0`, `"residual":0`: `"residual":-1`, `{`: `[`} {
		if _, err := linear.Load([]byte(strings.Replace(string(good), from, to, 1))); !errors.Is(err, learner.ErrDamaged) {
			t.Errorf("with %s the error is %v", to, err)
		}
	}
}
