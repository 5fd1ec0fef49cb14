package forest_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/forest"
	"fieldlab/sim/learner"
)

func Example() {
	f, _ := forest.New(2, forest.Defaults(2), 1)
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		x, y := random.Float64(), random.Float64()
		_, _ = f.Learn([]float64{x, y}, math.Sin(5*x)*y)
	}
	p, _ := f.Predict([]float64{0.3, 0.5})
	fmt.Printf("%.2f\n", p.Value)
	// Output: 0.50
}

func plant(t testing.TB, inputs int, change func(*forest.Settings)) *forest.Learner {
	t.Helper()
	s := forest.Defaults(inputs)
	s.Trees, s.CellLimit = 4, 200
	if change != nil {
		change(&s)
	}
	l, err := forest.New(inputs, s, 1)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func smooth(x []float64) float64 { return math.Sin(3*x[0]) * math.Cos(2*x[len(x)-1]) }

func points(inputs, count int, seed uint64) (all [][]float64) {
	r := rand.New(rand.NewPCG(seed, 0))
	for range count {
		x := make([]float64, inputs)
		for i := range x {
			x[i] = 2*r.Float64() - 1
		}
		all = append(all, x)
	}
	return all
}

func teach(t testing.TB, l learner.Regressor, xs [][]float64, f func([]float64) float64) {
	t.Helper()
	for _, x := range xs {
		if _, err := l.Learn(x, f(x)); err != nil {
			t.Fatal(err)
		}
	}
}

func at(l learner.Regressor, x ...float64) float64 {
	p, _ := l.Predict(x)
	return p.Value
}

func mae(l learner.Regressor, inputs int, f func([]float64) float64) (sum float64) {
	for _, x := range points(inputs, 1000, 99) {
		sum += math.Abs(at(l, x...)-f(x)) / 1000
	}
	return sum
}

func save(t testing.TB, marshal func() ([]byte, error)) string {
	t.Helper()
	data, err := marshal()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestBadSettingsAreRefused(t *testing.T) {
	for _, inputs := range []int{0, 101} {
		if _, err := forest.New(inputs, forest.Defaults(inputs), 1); !errors.Is(err, learner.ErrSettings) {
			t.Errorf("%d inputs: got %v", inputs, err)
		}
	}
	if _, err := forest.New(2, forest.Settings{}, 1); !errors.Is(err, learner.ErrSettings) {
		t.Errorf("no settings: got %v", err)
	}
}

func TestTheSurfaceHasNoStepsButTheTargets(t *testing.T) {
	l := plant(t, 2, func(s *forest.Settings) { s.Features = learner.Linear })
	teach(t, l, points(2, 3000, 1), smooth)
	const step = 2e-5
	for x := -0.9; x < 0.9; x += step {
		// The steepest slope is 3. A step of a tenth of the usual error would show as 40.
		if rise := math.Abs(at(l, x+step, x/2) - at(l, x, x/2)); rise > 20*step {
			t.Fatalf("at %g the surface has a slope of %g", x, rise/step)
		}
	}
	cliff := func(x []float64) float64 { return math.Copysign(1, x[0]-0.5*x[1]) }
	l = plant(t, 2, nil)
	teach(t, l, points(2, 3000, 1), cliff)
	if low, high := at(l, -0.02, 0), at(l, 0.02, 0); low > -0.99 || high < 0.99 {
		t.Errorf("a cliff from -1 to 1 runs from %g to %g", low, high)
	}
}

func TestGradient(t *testing.T) {
	for _, inputs := range []int{2, 5} {
		l := plant(t, inputs, func(s *forest.Settings) { s.Features = learner.Quadratic })
		teach(t, l, points(inputs, 3000, 1), smooth)
		off := 0.0
		for _, x := range points(inputs, 500, 2) {
			g, _ := l.Gradient(x)
			last := inputs - 1
			off += math.Hypot(g[0]-3*math.Cos(3*x[0])*math.Cos(2*x[last]), g[last]+2*math.Sin(3*x[0])*math.Sin(2*x[last])) / 500
		}
		if off > 0.15 {
			t.Errorf("%d inputs: the gradient is off by %g, where the steepest is 3", inputs, off)
		}
	}
}

// No cell of a few cuts shows anything of this wave.
func TestAFastObliqueWaveIsFound(t *testing.T) {
	wave := func(x []float64) float64 {
		return math.Sin(4 * (x[0] - x[1] + x[2] + 0.8*x[3] - x[4] + x[5] + x[6] + x[7]))
	}
	l := plant(t, 8, func(s *forest.Settings) { s.CellLimit = 400 })
	teach(t, l, points(8, 40_000, 1), wave)
	if e := mae(l, 8, wave); e > 0.1 {
		t.Errorf("the error is %g, where answering 0 gives 0.64", e)
	}
}

func TestFarAnswersStayNearTheOutputs(t *testing.T) {
	l := plant(t, 2, func(s *forest.Settings) { s.Features = learner.Cubic })
	teach(t, l, points(2, 500, 1), smooth)
	for _, x := range points(2, 200, 2) {
		for _, far := range []float64{3, 1e6, 1e300} {
			if v := at(l, far*x[0], far*x[1]); !(math.Abs(v) <= 1.5) {
				t.Fatalf("at %g times %v it answers %g", far, x, v)
			}
		}
	}
}

func TestUnitsDoNotMatter(t *testing.T) {
	plain, moved := plant(t, 2, nil), plant(t, 2, nil)
	var own, other float64
	for i, x := range points(2, 3000, 1) {
		a, _ := plain.Learn(x, smooth(x))
		b, _ := moved.Learn([]float64{1e9 + 1e4*x[0], 1e-8 * x[1]}, 1e20*(5+smooth(x)))
		if i >= 2000 {
			own, other = own+math.Abs(a-smooth(x)), other+math.Abs(b/1e20-5-smooth(x))
		}
	}
	if other > 1.5*own {
		t.Errorf("the error is %g in odd units, and %g in plain ones", other/1000, own/1000)
	}
}

func TestAMemoryFollowsASwitch(t *testing.T) {
	after := func(memory, earlier int) float64 {
		l := plant(t, 2, func(s *forest.Settings) { s.Memory = memory })
		teach(t, l, points(2, earlier, 1), func(x []float64) float64 { return x[0] * x[1] })
		teach(t, l, points(2, 2000, 2), smooth)
		return mae(l, 2, smooth)
	}
	if fresh, with, without := after(0, 0), after(2000, 3000), after(0, 3000); with > 2*fresh || without < 10*fresh {
		t.Errorf("the error is %g with a memory and %g without, against %g from a fresh start", with, without, fresh)
	}
}

func TestTheStateStopsGrowing(t *testing.T) {
	l := plant(t, 2, func(s *forest.Settings) { s.Keep = 500 })
	teach(t, l, points(2, 2000, 1), smooth)
	before := len(save(t, l.MarshalJSON))
	teach(t, l, points(2, 20_000, 2), smooth)
	if after, e := len(save(t, l.MarshalJSON)), mae(l, 2, smooth); after > before+before/100 || e > 0.01 {
		t.Errorf("the state has grown from %d to %d bytes, and its error is %g", before, after, e)
	}
}

// The table has rows twice, and is larger than the store or the memory.
func TestCopiesGoOnAlikeThroughATable(t *testing.T) {
	table := slices.Concat(points(3, 150, 1), points(3, 50, 1))
	for _, s := range []struct{ keep, memory int }{{1000, 0}, {180, 0}, {1000, 300}, {120, 5000}} {
		l := plant(t, 3, func(to *forest.Settings) { to.DistinctSamples, to.Keep, to.Memory = len(table), s.keep, s.memory })
		teach(t, l, slices.Concat(table, table, table[:70]), smooth)
		loaded, err := forest.Load([]byte(save(t, l.MarshalJSON)))
		if err != nil {
			t.Fatal(err)
		}
		twin := l.Clone()
		for _, each := range []learner.Learner{l, loaded, twin} {
			teach(t, each, slices.Concat(table, table, points(3, 20, 5), table), smooth)
		}
		if want := save(t, l.MarshalJSON); save(t, loaded.MarshalJSON) != want || save(t, twin.MarshalJSON) != want {
			t.Errorf("%+v: the copies differ", s)
		}
	}
}

func TestARepeatedTableIsLearnedOnceAndANewRowAtOnce(t *testing.T) {
	table := points(2, 200, 1)
	l := plant(t, 2, func(s *forest.Settings) { s.DistinctSamples = len(table) })
	teach(t, l, slices.Concat(table, table), smooth)
	before := at(l, 0.1, 0.2)
	if teach(t, l, slices.Concat(table, table), smooth); at(l, 0.1, 0.2) != before {
		t.Error("a repeat has taught it something")
	}
	if teach(t, l, [][]float64{{0.1, 0.2}}, func([]float64) float64 { return 1 }); at(l, 0.1, 0.2) < before+0.01 {
		t.Errorf("a new row of 1 has moved the answer from %g to %g", before, at(l, 0.1, 0.2))
	}
}

func TestAFrozenForestAnswersAlikeAndCannotLearn(t *testing.T) {
	l := plant(t, 5, nil)
	teach(t, l, points(5, 600, 1), smooth)
	frozen, err := forest.Load([]byte(save(t, l.MarshalFrozen)))
	if err != nil {
		t.Fatal(err)
	}
	for _, x := range points(5, 200, 2) {
		want, _ := l.Predict(x)
		if got, _ := frozen.Clone().Predict(x); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
	if _, err := frozen.Learn(make([]float64, 5), 0); !errors.Is(err, learner.ErrFrozen) {
		t.Errorf("learning gives %v", err)
	}
}

// Awkward streams mix repeats, lines, and numbers of every size.
func TestAwkwardSamplesStayFinite(t *testing.T) {
	sizes := []float64{0, 1e-300, 1e-20, 1e-6, 1, 1e6, 1e20, 1e300}
	features := []learner.Features{learner.Constant, learner.Linear, learner.Quadratic, learner.Cubic}
	count := uint64(60)
	if *tables {
		count = 2000
	}
	for seed := range count {
		r := rand.New(rand.NewPCG(seed, 0))
		n := []int{1, 2, 3, 8}[r.IntN(4)]
		l, x := plant(t, n, func(s *forest.Settings) { s.Trees, s.CellLimit, s.Features = 2, 24, features[seed%4] }), make([]float64, n)
		for range 6 {
			size, outputSize, changing := sizes[r.IntN(len(sizes))], min(1e49, sizes[r.IntN(len(sizes))]), r.IntN(n+1)
			for range r.IntN(80) {
				v := r.NormFloat64()
				for i := range changing {
					x[i] = size * (v + float64(seed%3)*r.Float64())
				}
				p, _ := l.Predict(x)
				g, _ := l.Gradient(x)
				if _, err := l.Learn(x, outputSize*math.Sin(3*v)); err != nil || !finite(append(g, p.Value)...) || !(p.Confidence >= 0) {
					t.Fatalf("seed %d: got %+v, %v, %v", seed, p, g, err)
				}
			}
			for f := range l.Fields() {
				if !finite(slices.Concat(f.Centre, f.Metric, f.Borders, f.Weights, []float64{f.Error, l.Summary().Volume})...) {
					t.Fatalf("seed %d: %+v", seed, f)
				}
			}
			if _, err := forest.Load([]byte(save(t, l.MarshalJSON))); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}

func finite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(v float64) bool { return !vector.Finite(v) })
}

func small(t testing.TB) *forest.Learner {
	l := plant(t, 1, func(s *forest.Settings) { s.Trees, s.CellLimit = 2, 6 })
	teach(t, l, points(1, 40, 1), smooth)
	return l
}

func TestDamageIsNamed(t *testing.T) {
	good := save(t, small(t).MarshalJSON)
	for _, c := range []struct{ old, new, cause string }{
		{`"inputs":1`, `"inputs":2`, "do not make 3 cells"},
		{`"trees":2`, `"trees":3`, "do not fit its settings"},
		{`"cellLimit":6`, `"cellLimit":4`, "too many cells"},
		{`"samples":40`, `"samples":-1`, "count"},
		{`"sides":\[-?\d+`, `"sides":[0`, "leads nowhere"},
		{`"firstID":\d+`, `"firstID":1`, "another's cells"},
		{`"boldness":[^,]*`, `"boldness":2`, "calibration"},
		{`"cuts":"`, `"cuts":"AAAA`, "cut short"},
		{`"cuts":"[^"]*`, `"cuts":"AAAAAAAA+H8=`, "not finite"},
		{`"memory":0`, `"memory":100`, "dates"},
	} {
		_, err := forest.Load([]byte(regexp.MustCompile(c.old).ReplaceAllString(good, c.new)))
		if !errors.Is(err, learner.ErrDamaged) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s as %s: got %v, want %q", c.old, c.new, err, c.cause)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(save(f, small(f).MarshalJSON)))
	f.Add([]byte(save(f, small(f).MarshalFrozen)))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := forest.Load(data)
		if err != nil {
			if !errors.Is(err, learner.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		for _, x := range points(1, 30, 1) { // Another number of inputs is refused.
			if p, _ := l.Learn(x, smooth(x)); !finite(p, at(l, x...), l.Summary().Volume) {
				t.Fatalf("at %v it answers %v", x, p)
			}
		}
	})
}
