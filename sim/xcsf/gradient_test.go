package xcsf

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/sim/learner"
)

// The gradient is the slopes of the fields that Explain lists, in its shares.
func TestGradientMixesLocalSlopes(t *testing.T) {
	const step = 1e-6
	for name, change := range map[string]func(*Settings){
		"plain":     func(*Settings) {},
		"end phase": func(s *Settings) { s.EndAt = 500 },
		"constant":  func(s *Settings) { s.Local.Features = learner.Constant },
		"raw cubic": func(s *Settings) { s.Local.Features, s.Local.Centred = learner.Cubic, false },
		"radial":    func(s *Settings) { s.Local.Features, s.Local.Graded = learner.Radial, true },
		"error":     func(s *Settings) { s.Local.Mix, s.Local.Update = learner.MixError, learner.NLMS },
		"likelihood": func(s *Settings) {
			s.Local.Mix, s.Local.Update, s.Local.Form = learner.MixLikelihood, learner.Kalman, learner.SquareRoot
		},
	} {
		for _, n := range []int{1, 2, 3, 64} {
			s := Defaults()
			s.PopulationLimit, s.MinCoverRadius, s.CoverRadius = 12, 0.3*math.Sqrt(float64(n)), math.Sqrt(float64(n))
			change(&s)
			l, rng := mustNew(t, n, s, 1), rand.New(rand.NewPCG(2, 0))
			train(t, l, ridge, 600/(1+n/64*9), 1)
			for k := range 5 {
				x := randomPoint(make([]float64, n), rng)
				x[0] += 50 * float64(k/4) // the last is uncovered
				got, err := l.Gradient(x)
				votes, _ := l.Explain(x)
				for _, i := range []int{0, n - 1} {
					above, below, want := slices.Clone(x), slices.Clone(x), 0.0
					above[i] += step
					below[i] -= step
					for _, vote := range votes {
						high, _ := l.PredictField(vote.Field, above)
						low, _ := l.PredictField(vote.Field, below)
						want += vote.Share * (high - low) / (2 * step)
					}
					if err != nil || !(math.Abs(got[i]-want) <= 1e-5*(1+math.Abs(want))) {
						t.Fatalf("%s, %d inputs: slope %d is %v, %v, not %v", name, n, i+1, got[i], err, want)
					}
				}
			}
		}
	}
}

func TestGradientHasNoSpikes(t *testing.T) {
	const steps, steepest = 20000, 3 // of the target, along the first input
	s := Defaults()
	s.PopulationLimit, s.EndAt = 500, 9000
	l := mustNew(t, 2, s, 1)
	for _, samples := range []int{8000, 2000} { // before the end phase, and in it
		train(t, l, func(x []float64) float64 { return math.Sin(steepest*x[0]) * x[1] }, samples, uint64(samples))
		var slope, jump, last float64
		for i := range steps {
			x := []float64{float64(i) / steps, 0.8}
			gradient, _ := l.Gradient(x)
			p, _ := l.Predict(x)
			if slope = max(slope, math.Abs(gradient[0])); i > 0 {
				jump = max(jump, math.Abs(p.Value-last)*steps)
			}
			last = p.Value
		}
		if slope > steepest || slope < steepest/2 || jump < 5*steepest {
			t.Errorf("the steepest slope is %v, where differences reach %v", slope, jump)
		}
	}
}

func BenchmarkGradient(b *testing.B) {
	s := Defaults()
	s.MinCoverRadius = 0.1
	l, rng, x := mustNew(b, 3, s, 1), rand.New(rand.NewPCG(1, 0)), make([]float64, 3)
	train(b, l, ridge, 20000, 1)
	b.Run("Predict", func(b *testing.B) {
		for b.Loop() {
			_, _ = l.Predict(randomPoint(x, rng))
		}
	})
	b.Run("Gradient", func(b *testing.B) {
		for b.Loop() {
			_, _ = l.Gradient(randomPoint(x, rng))
		}
	})
}
