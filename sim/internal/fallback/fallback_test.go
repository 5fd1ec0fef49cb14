package fallback_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/sim/learner"
	"fieldlab/sim/learner/learnertest"
	"fieldlab/sim/linear"
	"fieldlab/sim/lwpr"
	"fieldlab/sim/xcsf"
)

func localLearners(inputs int, on bool) map[string]learner.Learner {
	x, w := xcsf.Defaults(), lwpr.Defaults()
	x.Fallback, x.PopulationLimit, x.EndAt, w.Fallback = on, 400, math.MaxInt, on
	rules, _ := xcsf.New(inputs, x, 1)
	pls, _ := lwpr.New(inputs, w)
	w.Update = learner.RLS
	rls, _ := lwpr.New(inputs, w)
	return map[string]learner.Learner{"xcsf": rules, "lwpr": pls, "lwpr rls": rls}
}

func learn(t *testing.T, l learner.Learner, x, y float64) {
	t.Helper()
	if _, err := l.Learn([]float64{x}, y); err != nil {
		t.Fatal(err)
	}
}

func TestTwoPointsAreInterpolatedWithoutCertainty(t *testing.T) {
	for _, samples := range []int{2, 5, 40, 300} {
		all := localLearners(1, true)
		all["linear"], _ = linear.New(1, linear.Defaults())
		for name, l := range all {
			for i := range samples {
				learn(t, l, float64(i%2), float64(2*(i%2)-1))
			}
			for _, x := range []float64{0, 0.25, 0.5, 1} {
				if p, _ := l.Predict([]float64{x}); math.Abs(p.Value-(2*x-1)) > 0.1 || p.Confidence < 1e-6 {
					t.Errorf("%s after %d samples, at %v: %+v", name, samples, x, p)
				}
			}
		}
	}
}

// The target is a trend with a wave on it, whose slope at the edge points far off.
func TestBeyondTheSamplesThePlaneAnswers(t *testing.T) {
	without := map[string]float64{}
	for _, on := range []bool{false, true} {
		for name, l := range localLearners(1, on) {
			random, inside := rand.New(rand.NewPCG(1, 1)), 0.0
			target := func(x float64) float64 { return x/2 + 0.3*math.Sin(8*math.Pi*x) }
			for range 10_000 {
				x := random.Float64()
				learn(t, l, x, target(x))
			}
			for i := range 100 {
				p, _ := l.Predict([]float64{float64(i) / 99})
				inside += math.Abs(p.Value-target(float64(i)/99)) / 100
			}
			p, _ := l.Predict([]float64{1.6})
			slopes, _ := l.(learner.Differentiable).Gradient([]float64{1.6})
			if !on {
				without[name] = inside
			}
			if sane := math.Abs(p.Value-0.8) < 0.3 && math.Abs(slopes[0]-0.5) < 0.3; sane != on || inside > 1.1*without[name] {
				t.Errorf("%s, fallback %v: %+v with a slope of %v, and an error inside of %v", name, on, p, slopes, inside)
			}
		}
	}
}

func TestTheContractHoldsThroughAFallbackAndARest(t *testing.T) {
	var s learnertest.Subject
	for i, random := 0, rand.New(rand.NewPCG(1, 1)); i < 1200; i++ {
		x := []float64{0.3, 0.6 + 0.001*random.Float64()}
		if i < 150 {
			x = []float64{random.ExpFloat64(), random.Float64()}
		}
		s.X, s.Y = append(s.X, x), append(s.Y, math.Sin(3*x[0])*x[1])
	}
	for name := range localLearners(2, true) {
		s.New = func(inputs int) (learner.Regressor, error) { return localLearners(inputs, true)[name], nil }
		s.Load = func(state []byte) (learner.Regressor, error) { return lwpr.Load(state) }
		if name == "xcsf" {
			s.Load = func(state []byte) (learner.Regressor, error) { return xcsf.Load(state) }
		}
		if err := learnertest.Check(s); err != nil {
			t.Error(name, err)
		}
	}
}
