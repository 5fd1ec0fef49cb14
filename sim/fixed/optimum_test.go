package fixed

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"fieldlab/sim/learner"
)

func mustOptima(t failer, s Settings) []Optimum {
	t.Helper()
	optima, err := Optima(s)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return optima
}

func TestOptimaOfTheSinusoid(t *testing.T) {
	for k, want := range []struct {
		weights, eigenvalues []float64
		mse, maxStep         float64
	}{
		{[]float64{0.114771, 0.664439}, []float64{0.120835, 1.701632}, 0.003940, 1.175},
		{[]float64{2.202167, -0.664439}, []float64{0.030567, 6.726702}, 0.003940, 0.297},
		{[]float64{0.636620, 0}, []float64{0.201155, 4.088713}, 0.094715, 0.489},
	} {
		got := mustOptima(t, sinusoid(nil))[k]
		near(t, "weights", got.Weights, want.weights, 5e-7)
		near(t, "eigenvalues", got.Eigenvalues, want.eigenvalues, 5e-7)
		near(t, "MSE", []float64{got.MSE}, []float64{want.mse}, 5e-7)
		near(t, "largest step", []float64{got.MaxStepSize}, []float64{want.maxStep}, 5e-4)
	}
}

// A step from 1 down to 0 at p, on [0, 1), has the line 4p − 3p² − 6p(1−p)x.
func TestOptimumOfAStepAnywhere(t *testing.T) {
	check := func(t failer, p float64) {
		s := Defaults()
		s.Intervals, s.Truth = []Interval{{0, 1}}, Truth{Function: stepAt(p), High: 1, Noise: 0.5}
		got, variance := mustOptima(t, s)[0], p*(1-p)
		near(t, "weights", got.Weights, []float64{4*p - 3*p*p, -6 * variance}, 1e-10)
		near(t, "MSE", []float64{got.MSE}, []float64{variance - 3*variance*variance + 0.25}, 1e-10)
	}
	for _, p := range []float64{0, 1e-7, 0.5, 0.5 + 1e-7, 0.5 - 1e-7, 1} {
		check(t, p)
	}
	rapid.Check(t, func(t *rapid.T) { check(t, rapid.Float64Range(0, 1).Draw(t, "p")) })
}

func TestOptimumFollowsSamplingAndMatching(t *testing.T) {
	for name, c := range map[string]struct {
		change    func(*Settings)
		mean, mse float64
	}{
		"uniform":         {func(*Settings) {}, 1.0 / 2, 1.0 / 12},
		"rising density":  {func(s *Settings) { s.Truth.Density = func(x float64) float64 { return 7 * x } }, 2.0 / 3, 1.0 / 18},
		"density's jump":  {func(s *Settings) { s.Truth.Density = stepAt(0.3) }, 0.15, 0.09 / 12},
		"graded":          {func(s *Settings) { s.Local.Graded = true }, 1.0 / 2, 1.0 / 20},
		"past the domain": {func(s *Settings) { s.Intervals[0].High = 5 }, 1.0 / 2, 1.0 / 12},
	} {
		s := Defaults()
		s.Local.Features, s.Intervals = learner.Constant, []Interval{{0, 1}}
		s.Truth = Truth{Function: func(x float64) float64 { return x }, High: 1}
		c.change(&s)
		got := mustOptima(t, s)[0]
		near(t, name, []float64{got.Weights[0], got.MSE}, []float64{c.mean, c.mse}, 1e-10)
	}
}

func TestOptimumWithIllConditionedFeatures(t *testing.T) {
	s := Defaults()
	s.Local.Features, s.Intervals = learner.Cubic, []Interval{{1000, 1001}}
	s.Truth = Truth{Function: math.Sin, High: 2000}
	raw := mustOptima(t, s)[0].MSE
	s.Local.Centred = true
	near(t, "raw over centred MSE", []float64{raw / mustOptima(t, s)[0].MSE}, []float64{1}, 0.01)
}

func TestOptimaOfAwkwardTruths(t *testing.T) {
	s := sinusoid(func(s *Settings) { s.Intervals[0] = Interval{7, 8} })
	if got := mustOptima(t, s)[0]; got.Weights != nil {
		t.Errorf("an interval that is never sampled has the optimum %v", got)
	}
	s.Local.Features, s.Intervals, s.Truth.Function = learner.Constant, []Interval{{0, 1}}, math.Log
	got := mustOptima(t, s)[0]
	near(t, "the mean and variance of log", []float64{got.Weights[0], got.MSE}, []float64{-1, 1}, 1e-8)

	for name, truth := range map[string]Truth{
		"none":             {},
		"no domain":        {Function: math.Sin},
		"undefined":        {Function: func(x float64) float64 { return math.Sqrt(x - 0.5) }, High: 1},
		"negative density": {Function: math.Sin, High: 1, Density: func(float64) float64 { return -1 }},
		"negative noise":   {Function: math.Sin, High: 1, Noise: -1},
	} {
		s.Truth = truth
		if _, err := Optima(s); !errors.Is(err, learner.ErrSettings) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func steepestDescent(stepSize float64) Settings {
	return sinusoid(func(s *Settings) {
		s.Intervals = s.Intervals[1:2]
		s.Local.Update, s.Local.Estimate, s.Local.StepSize = learner.Gradient, learner.Squared, stepSize
	})
}

func TestSteepestDescentKeepsToItsBounds(t *testing.T) {
	best := mustOptima(t, steepestDescent(0.1))[0]
	near(t, "time constants", []float64{best.MinTimeConstant, best.MaxTimeConstant},
		[]float64{-1 / math.Log(1-0.6726702), -1 / math.Log(1-0.0030567)}, 0.01)

	// Once the fast direction has settled, the slow one sets the pace.
	l := mustNew(t, steepestDescent(0.1))
	gapAfter := func(steps int) float64 {
		for range steps {
			mustLearn(t, l, 2, 1)
		}
		w := l.Classifiers()[0].Weights
		return math.Hypot(w[0]-best.Weights[0], w[1]-best.Weights[1])
	}
	early, late := gapAfter(100), gapAfter(500)
	near(t, "measured time constant", []float64{500 / math.Log(early/late)}, []float64{best.MaxTimeConstant}, 1e-6)

	for _, share := range []float64{0.99, 1.01} {
		s := steepestDescent(share * best.MaxStepSize)
		l, err := mustNew(t, s), error(nil)
		for i := 0; i < 5000 && err == nil; i++ {
			_, err = l.Learn([]float64{2}, 1)
		}
		unstable := share > 1
		if errors.Is(err, learner.ErrDiverged) != unstable || math.IsInf(mustOptima(t, s)[0].MaxTimeConstant, 1) != unstable {
			t.Errorf("at %v of the bound: %v", share, err)
		}
		if !unstable {
			near(t, "weights", l.Classifiers()[0].Weights, best.Weights, 1e-9)
		}
	}
}
