package net

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"fieldlab/sim/learner"
)

func wave(_ int, x []float64) float64 { return math.Sin(3*x[0]) * x[1] }

func point(random *rand.Rand) []float64 {
	return []float64{2*random.Float64() - 1, 2*random.Float64() - 1, 2*random.Float64() - 1}
}

// train teaches a new network of three inputs a target, which may change with the sample's number.
func train(t *testing.T, s Settings, count int, target func(i int, x []float64) float64) *Learner {
	t.Helper()
	l, err := New(3, s, 1)
	for i, random := 0, rand.New(rand.NewPCG(1, 1)); i < count && err == nil; i++ {
		x := point(random)
		_, err = l.Learn(x, target(i, x))
	}
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func testError(l *Learner, target func(int, []float64) float64) (mean float64) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		x := point(random)
		mean += math.Abs(l.answer(x)-target(math.MaxInt, x)) / 500
	}
	return mean
}

func TestGradientsAreThoseOfFiniteDifferences(t *testing.T) {
	central := &fd.Settings{Formula: fd.Central, Step: 1e-6}
	for _, activation := range []Activation{Swish, ReLU, Sigmoid} {
		for layers := 1; layers <= 4; layers++ {
			s := Defaults()
			// Sizes that are no multiple of four take both paths of the kernels.
			s.Activation, s.Layers, s.Units, s.Batch = activation, layers, 11, 5
			l := train(t, s, 200, func(i int, x []float64) float64 { return 30 * wave(i, x) })
			loss := func(weights []float64) (sum float64) {
				random := rand.New(rand.NewPCG(3, 3))
				for i := range s.Batch {
					residual := l.network.forward(weights, i, point(random)) - random.Float64()
					l.network.backward(weights, i, residual)
					sum += residual * residual / 2
				}
				return sum
			}
			want := fd.Gradient(nil, loss, l.Weights, central)
			loss(l.Weights)
			l.network.sumGradient(l.gradient, s.Batch)
			if !floats.EqualApprox(l.gradient, want, 1e-7) || floats.Norm(want, 2) < 0.01 {
				t.Errorf("%d layers of %s: by the weights it is\n%v, not\n%v", layers, activation, l.gradient, want)
			}
			x := []float64{0.3, -0.6, 0.1}
			got, _ := l.Gradient(x)
			if want := fd.Gradient(nil, l.answer, x, central); !floats.EqualApprox(got, want, 1e-6) || floats.Norm(want, 2) < 0.01 {
				t.Errorf("%d layers of %s: by the inputs it is %v, not %v", layers, activation, got, want)
			}
		}
	}
}

// Under a steady gradient, of any size, each of Adam's steps is as long as the rate.
func TestAdamsStepsAreItsRate(t *testing.T) {
	a, weights := adam{Mean: make([]float64, 2), Square: make([]float64, 2)}, make([]float64, 2)
	for range 50 {
		a.step(weights, []float64{1000, -0.01}, 0.1, 0)
	}
	if !floats.EqualApprox(weights, []float64{-5, 5}, 1e-6) {
		t.Errorf("the weights are %v", weights)
	}
}

func TestTheOutputsUnitsDoNotMatter(t *testing.T) {
	plain := testError(train(t, Defaults(), 4000, wave), wave)
	for _, unit := range []float64{1e-12, 1e12} {
		scaled := func(i int, x []float64) float64 { return unit * (1000 + wave(i, x)) }
		if got := testError(train(t, Defaults(), 4000, scaled), scaled) / unit; plain > 0.04 || math.Abs(got/plain-1) > 0.01 {
			t.Errorf("in units of %g the error is %v, and otherwise %v", unit, got, plain)
		}
	}
}

func TestReplayMakesMoreOfFewSamples(t *testing.T) {
	s := Defaults()
	plain := testError(train(t, s, 1500, wave), wave)
	s.Replay = 1000
	if replayed := testError(train(t, s, 1500, wave), wave); replayed > plain/1.5 {
		t.Errorf("the error is %v with replay, and %v without", replayed, plain)
	}
}

func TestAMemoryFollowsAChange(t *testing.T) {
	flips := func(i int, x []float64) float64 { return math.Copysign(1, 20000-float64(i)) * wave(i, x) }
	s := Defaults()
	slow := testError(train(t, s, 21500, flips), flips)
	s.Memory = 1000
	if quick := testError(train(t, s, 21500, flips), flips); quick > slow/3 {
		t.Errorf("the error is %v with a memory, and %v without", quick, slow)
	}
}

func TestDamagedStatesAreRefused(t *testing.T) {
	for i, damage := range []func(*state){
		func(s *state) { s.Inputs++ },
		func(s *state) { s.Samples++ },
		func(s *state) { s.Settings.Units = 1e9 },
		func(s *state) { s.Averaged = slices.Delete(s.Averaged, 0, 1) },
		func(s *state) { s.Weights[0] = 1e300 },
		func(s *state) { s.Adam.Square[0] = -1 },
		func(s *state) { s.Adam.Mean[0] = 1e200 },
		func(s *state) { s.Buffer.Taken = 5 },
		func(s *state) { s.Settings.Activation = "tanh" },
	} {
		l := train(t, Defaults(), 20, wave)
		damage(&l.state)
		text, _ := l.MarshalJSON()
		if _, err := Load(text); !errors.Is(err, learner.ErrDamaged) {
			t.Errorf("damage %d gives the error %v", i, err)
		}
	}
}
