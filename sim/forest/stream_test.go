package forest_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/sim/forest"
	"fieldlab/sim/learner"
)

func noisy(seed uint64) func([]float64) float64 {
	r := rand.New(rand.NewPCG(seed, 1))
	return func(x []float64) float64 { return smooth(x) + 0.02*r.NormFloat64() }
}

func TestARestHarmsNothingElsewhere(t *testing.T) {
	for _, limits := range []struct{ keep, memory int }{{1500, 0}, {1500, 2000}} {
		start := plant(t, 2, func(s *forest.Settings) { s.Trees, s.CellLimit, s.Keep, s.Memory = 2, 60, limits.keep, limits.memory })
		teach(t, start, points(2, 1500, 1), noisy(1))
		before := mae(start, 2, smooth)
		for name, ranges := range map[string][2]float64{"still": {0, 0}, "jittered": {1e-3, 1e-3}, "one input held": {0, 1}, "one input jittered": {1e-3, 1}} {
			l, rest := start.Clone(), points(2, 15_000, 2)
			for _, x := range rest {
				x[0], x[1] = 0.3+ranges[0]*x[0], ranges[1]*x[1]
			}
			teach(t, l, rest, noisy(2))
			if after := mae(l, 2, smooth); after > 2*before {
				t.Errorf("%+v, %s: the error has gone from %g to %g", limits, name, before, after)
			}
		}
	}
}

func TestAMemoryFollowsAChangeAtRest(t *testing.T) {
	l, here := plant(t, 2, func(s *forest.Settings) { s.Memory = 1000 }), [][]float64{{0.3, 0.6}}
	teach(t, l, points(2, 1000, 1), noisy(1))
	teach(t, l, slices.Repeat(here, 5000), noisy(2))
	teach(t, l, slices.Repeat(here, 1500), func([]float64) float64 { return -0.5 })
	if got := at(l, here[0]...); math.Abs(got+0.5) > 0.05 {
		t.Errorf("got %g, want -0.5", got)
	}
}

func TestAFewSamplesInterpolateWithAConfidenceAboveZero(t *testing.T) {
	for _, slope := range []float64{0, 1} {
		l := plant(t, 1, nil)
		for i, x := range []float64{-0.8, 0.8, -0.4, 0.4} {
			_, _ = l.Learn([]float64{x}, slope*x)
			if p, _ := l.Predict([]float64{0.1}); !(p.Confidence > 1e-3) || i > 0 && math.Abs(p.Value-0.1*slope) > 0.1 {
				t.Errorf("slope %g, %d samples: got %+v", slope, i+1, p)
			}
		}
	}
}

// A copy starts the tree from nothing, so it works at another pace than the original.
func TestCopiesGoOnAlikeWhileATreeGrows(t *testing.T) {
	for _, inputs := range []int{2, 20} {
		l := plant(t, inputs, func(s *forest.Settings) { s.CellLimit, s.Keep = 80, 500 })
		stream := points(inputs, 1500, 1)
		for ; l.Samples < 800 || l.Next == nil || l.Next.Ready != l.Samples+20; stream = stream[1:] {
			teach(t, l, stream[:1], smooth)
		}
		loaded, err := forest.Load([]byte(save(t, l.MarshalJSON)))
		if err != nil {
			t.Fatal(err)
		}
		twin := l.Clone()
		for _, each := range []learner.Learner{l, loaded, twin} {
			teach(t, each, stream, smooth)
		}
		if want := save(t, l.MarshalJSON); save(t, loaded.MarshalJSON) != want || save(t, twin.MarshalJSON) != want {
			t.Errorf("%d inputs: the copies differ", inputs)
		}
	}
}

func TestADroppedForestLeavesNoGoroutine(t *testing.T) {
	growing := func() bool {
		stacks := make([]byte, 1<<20)
		return strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "cells.run[")
	}
	l := plant(t, 2, nil)
	for stream := points(2, 2000, 1); l.Samples < 1000 || l.Next == nil || l.Next.Begun != l.Samples; stream = stream[1:] {
		teach(t, l, stream[:1], smooth)
	}
	if !growing() {
		t.Fatal("no tree is growing")
	}
	runtime.KeepAlive(l)
	for tries := 0; growing(); tries++ {
		if runtime.GC(); tries == 1000 {
			t.Fatal("the tree's goroutine is still there")
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// A cell fits only some of so many inputs, and must find those that matter.
func TestAFewOfManyInputsMatter(t *testing.T) {
	f := func(x []float64) float64 { return math.Sin(3*x[37])*x[5] + 0.3*x[20] }
	for _, features := range []learner.Features{learner.Linear, learner.Quadratic} {
		l := plant(t, 40, func(s *forest.Settings) { s.Features, s.CellLimit = features, 100 })
		teach(t, l, points(40, 3000, 1), f)
		if e := mae(l, 40, f); e > 0.1 {
			t.Errorf("%s: the error is %g, where a plane's is 0.3", features, e)
		}
	}
}
