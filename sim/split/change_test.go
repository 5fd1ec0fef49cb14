package split_test

import (
	"math"
	"strings"
	"testing"

	"fieldlab/sim/learner"
	"fieldlab/sim/split"
)

func remembering(t testing.TB, memory int) *split.Learner {
	t.Helper()
	s := split.Defaults()
	s.Memory = memory
	l, err := split.New(2, s)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAMemoryFollowsASwitch(t *testing.T) {
	const samples = 10_000
	sine, ridge := named(t, "sine"), named(t, "ridge")
	after := func(memory, earlier int) float64 {
		l := remembering(t, memory)
		train(t, l, sine.stream(1), earlier)
		train(t, l, ridge.stream(2), samples)
		return ridge.testMAE(t, l)
	}
	if fresh, with, without := after(0, 0), after(samples, samples), after(0, samples); with > 2*fresh || without < 4*fresh {
		t.Errorf("the error is %g with a memory and %g without, against %g from a fresh start", with, without, fresh)
	}
}

func TestACopyGoesOnInTheMiddleOfARace(t *testing.T) {
	l, next := remembering(t, 3000), named(t, "ridge").stream(2)
	train(t, l, named(t, "sine").stream(1), 6000)
	for i := 0; !strings.Contains(save(t, l), `"rival"`); i++ {
		if train(t, l, next, 20); i == 50 {
			t.Fatal("no second tree has started")
		}
	}
	loaded, err := split.Load([]byte(save(t, l)))
	if err != nil {
		t.Fatal(err)
	}
	twin := l.Clone()
	for range 3000 {
		x, y := next()
		for _, each := range []learner.Learner{l, loaded, twin} {
			_, _ = each.Learn(x, y)
		}
	}
	if want := save(t, l); save(t, loaded) != want || save(t, twin) != want || strings.Contains(want, `"rival"`) {
		t.Error("the copies differ, or the race has not ended")
	}
}

func TestGradientsHaveNoSpikes(t *testing.T) {
	k := task{inputs: 2, eval: func(x []float64) float64 { return math.Sin(2*x[0]) * math.Cos(x[1]) }}
	for features, allowed := range map[learner.Features]float64{learner.Linear: 0.8, learner.Quadratic: 0.2, learner.Cubic: 0.05} {
		l := newSplit(t, 2, 450, features)
		train(t, l, k.stream(1), 15_000)
		for i := range 20_000 { // a line that crosses many borders, in small steps
			x := []float64{float64(i)/11_000 - 0.9, float64(i)/17_000 - 0.5}
			g, _ := l.Gradient(x)
			if off := math.Hypot(g[0]-2*math.Cos(2*x[0])*math.Cos(x[1]), g[1]+math.Sin(2*x[0])*math.Sin(x[1])); off > allowed {
				t.Fatalf("%s: at %v the gradient is off by %g, where the steepest is 2", features, x, off)
			}
		}
	}
}

// Thirty places are each measured twenty times, with a little noise.
func TestNoWildAnswersBetweenReplicates(t *testing.T) {
	k := task{inputs: 2, noise: 0.02, eval: func(x []float64) float64 { return math.Sin(3*x[0]) * math.Cos(2*x[1]) }}
	for seed := range uint64(5) {
		l, _ := split.New(2, split.Settings{CellLimit: 450, Features: learner.Linear, DistinctSamples: 600})
		for range 20 {
			noise := task{inputs: 1, noise: k.noise, eval: func([]float64) float64 { return 0 }}.stream(9)
			for range 20 {
				places := k.stream(seed)
				train(t, l, func() ([]float64, float64) {
					x, _ := places()
					_, e := noise()
					return x, k.eval(x) + e
				}, 30)
			}
		}
		for next, i := k.stream(99), 0; i < 2000; i++ {
			x, _ := next()
			if p, _ := l.Predict(x); math.Abs(p.Value) > 2.5 {
				t.Fatalf("seed %d: at %v it answers %+v, and the outputs lie within ±1.1", seed, x, p)
			}
		}
	}
}

func TestARestHarmsNothingElsewhere(t *testing.T) {
	k := task{inputs: 2, noise: 0.02, eval: func(x []float64) float64 { return math.Sin(3*x[0]) * math.Cos(2*x[1]) }}
	for _, memory := range []int{0, 2000} {
		start := remembering(t, memory)
		train(t, start, k.stream(1), 10_000)
		before := k.testMAE(t, start)
		for name, ranges := range map[string][2]float64{"still": {0, 0}, "jittered": {1e-3, 1e-3}, "one input held": {0, 1}, "one input jittered": {1e-3, 1}} {
			l, next := start.Clone(), k.stream(2)
			train(t, l, func() ([]float64, float64) {
				x, y := next()
				noise := y - k.eval(x)
				x[0], x[1] = 0.3+ranges[0]*x[0], ranges[1]*x[1]
				return x, k.eval(x) + noise
			}, 50_000)
			after := k.testMAE(t, l)
			train(t, l, next, 300)
			if resumed := k.testMAE(t, l); max(after, resumed) > 1.5*before {
				t.Errorf("memory %d, %s: the error has gone from %g to %g, and to %g on moving again", memory, name, before, after, resumed)
			}
		}
	}
}

func TestAFewSamplesInterpolateWithAConfidenceAboveZero(t *testing.T) {
	for _, slope := range []float64{0, 1} {
		l := newSplit(t, 1, 450, learner.Linear)
		for i, x := range []float64{-0.8, 0.8, -0.4, 0.4} {
			_, _ = l.Learn([]float64{x}, slope*x)
			if p, _ := l.Predict([]float64{0.1}); !(p.Confidence > 1e-3) || i > 0 && math.Abs(p.Value-0.1*slope) > 0.2 {
				t.Errorf("slope %g, %d samples: got %+v", slope, i+1, p)
			}
		}
	}
}
