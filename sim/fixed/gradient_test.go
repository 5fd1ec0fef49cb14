package fixed

import (
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/sim/learner"
)

func taught(t *testing.T, l *Learner, f func(float64) float64, samples int) *Learner {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 0))
	for range samples {
		x := math.Pi * rng.Float64()
		if _, err := l.Learn([]float64{x}, f(x)); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

func TestGradientIsTheSlopeBetweenBorders(t *testing.T) {
	const step = 1e-6
	for _, features := range []learner.Features{learner.Constant, learner.Linear, learner.Quadratic, learner.Cubic, learner.Radial} {
		for _, mix := range []learner.Mix{learner.MixError, learner.MixAggregate} {
			l := taught(t, mustNew(t, sinusoid(func(s *Settings) {
				s.Local.Features, s.Local.Mix, s.Local.Update, s.Local.Estimate = features, mix, learner.NLMS, learner.Squared
			})), math.Sin, 500)
			for _, x := range []float64{-0.5, 0.3, 1.5, 2.9, 4} { // the first and last are uncovered
				got, _ := l.Gradient([]float64{x})
				high, _ := l.Predict([]float64{x + step})
				low, _ := l.Predict([]float64{x - step})
				near(t, string(features)+" "+string(mix), got, []float64{(high.Value - low.Value) / (2 * step)}, 1e-6)
			}
		}
	}
}

func TestGradientHasNoSpikeAtABorder(t *testing.T) {
	l := taught(t, mustNew(t, sinusoid(func(s *Settings) { s.Intervals = s.Intervals[:2] })), stepAt(math.Pi/2), 500)
	for _, x := range []float64{math.Nextafter(math.Pi/2, 0), math.Pi / 2} {
		got, _ := l.Gradient([]float64{x})
		near(t, "the slope at a step", got, []float64{0}, 1e-3)
	}
}

func TestMemoryFollowsAChange(t *testing.T) {
	for memory, want := range map[int]float64{0: 0, 500: -1} {
		l := taught(t, mustNew(t, sinusoid(func(s *Settings) { s.Memory = memory })), func(x float64) float64 { return x }, 1000)
		loaded, err := l.MarshalJSON()
		if err == nil {
			l, err = Load(loaded)
		}
		if err != nil {
			t.Fatal(err)
		}
		got, _ := taught(t, l, func(x float64) float64 { return -x }, 1000).Gradient([]float64{1})
		near(t, "the slope after a change", got, []float64{want}, 0.002)
	}
}
