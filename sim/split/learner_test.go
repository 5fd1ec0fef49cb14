package split_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/sim/learner"
	"fieldlab/sim/split"
)

var allFeatures = []learner.Features{learner.Constant, learner.Linear, learner.Quadratic, learner.Cubic}

func TestBadSettingsAreRefused(t *testing.T) {
	for name, change := range map[string]func(s *split.Settings, inputs *int){
		"no inputs":       func(_ *split.Settings, n *int) { *n = 0 },
		"too many inputs": func(_ *split.Settings, n *int) { *n = 101 },
		"no cells":        func(s *split.Settings, _ *int) { s.CellLimit = 0 },
		"too many cells":  func(s *split.Settings, _ *int) { s.CellLimit = 100_001 },
		"radial features": func(s *split.Settings, _ *int) { s.Features = learner.Radial },
		"negative rows":   func(s *split.Settings, _ *int) { s.DistinctSamples = -1 },
	} {
		s, inputs := split.Defaults(), 2
		change(&s, &inputs)
		if _, err := split.New(inputs, s); !errors.Is(err, learner.ErrSettings) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestBadSamplesChangeNothing(t *testing.T) {
	l := newSplit(t, 2, 10, learner.Linear)
	train(t, l, named(t, "ridge").stream(1), 500)
	before := save(t, l)
	for _, s := range [][]float64{{0, 0}, {0, math.NaN(), 0}, {0, 0, math.Inf(1)}, {0, 0, 1e51}} {
		if _, err := l.Learn(s[:len(s)-1], s[len(s)-1]); !errors.Is(err, learner.ErrSample) {
			t.Errorf("%v: got %v", s, err)
		}
	}
	if save(t, l) != before {
		t.Error("a refused sample changed the learner")
	}
}

func TestAPolynomialOfItsOwnDegreeNeedsOneCell(t *testing.T) {
	for degree, features := range allFeatures {
		k := task{inputs: 3, eval: func(x []float64) float64 { return math.Pow(0.3+x[0]-0.5*x[1]+0.2*x[2], float64(degree)) }}
		l := newSplit(t, 3, 450, features)
		train(t, l, k.stream(1), 10_000)
		if cells, mae := l.Summary().Fields, k.testMAE(t, l); cells != 1 || mae > 1e-8 {
			t.Errorf("%s: %d cells, error %g", features, cells, mae)
		}
	}
}

func TestOutputsNeedNoScaling(t *testing.T) {
	for _, factor := range []float64{0x1p-40, 0x1p40} { // powers of two round nothing
		plain, scaled := newSplit(t, 2, 30, learner.Linear), newSplit(t, 2, 30, learner.Linear)
		next := named(t, "ridge").noisy().stream(1)
		for i := range 10_000 {
			x, y := next()
			want, _ := plain.Learn(x, y)
			if got, _ := scaled.Learn(x, factor*y); got != factor*want {
				t.Fatalf("factor %g, sample %d: got %v, want %v", factor, i, got/factor, want)
			}
		}
	}
}

func TestInputsNeedNoScaling(t *testing.T) {
	onlineError := func(move func(x []float64) []float64) (sum float64) {
		l, next := newSplit(t, 2, 100, learner.Quadratic), named(t, "ridge").stream(1)
		for i := range 20_000 {
			x, y := next()
			if p, _ := l.Learn(move(x), y); i >= 15_000 {
				sum += math.Abs(p - y)
			}
		}
		return sum / 5000
	}
	plain := onlineError(func(x []float64) []float64 { return x })
	moved := onlineError(func(x []float64) []float64 { return []float64{1e9 + 1e4*x[0], 1e-8 * x[1]} })
	if moved > 1.5*plain {
		t.Errorf("the error is %g in raw units, and %g in the unit box", moved, plain)
	}
}

// The ridge is turned so that both of its directions mix all the inputs.
func TestOneToTwentyInputs(t *testing.T) {
	ridge := named(t, "ridge").eval
	for _, n := range []int{1, 3, 8, 20} {
		k := task{inputs: n, eval: func(x []float64) float64 {
			var u, v float64
			for i, value := range x {
				u, v = u+value, v+value*float64(1-i%2*2)
			}
			return ridge([]float64{u / math.Sqrt(float64(n)), v / math.Sqrt(float64(n))})
		}}
		for _, features := range allFeatures[1:3] {
			whole, cut := newSplit(t, n, 1, features), newSplit(t, n, 450, features)
			train(t, whole, k.stream(1), 3000)
			train(t, cut, k.stream(1), 30_000)
			if got, uncut := k.testMAE(t, cut), k.testMAE(t, whole); got > 0.7*uncut {
				t.Errorf("%d inputs, %s: error %g, against %g with one cell", n, features, got, uncut)
			}
		}
	}
}

func TestRandomWalk(t *testing.T) {
	k, l := named(t, "ridge").walking(), newSplit(t, 2, 435, learner.Linear)
	train(t, l, k.stream(1), 100_000)
	const papersBest = 0.0053 // with uniform samples
	if mae := k.testMAE(t, l); mae > papersBest {
		t.Errorf("error %g", mae)
	}
}

func TestRepeatedRowsAreNotFreshEvidence(t *testing.T) {
	const rows = 300
	cells := func(distinct int) int {
		s := split.Defaults()
		s.DistinctSamples = distinct
		l, err := split.New(2, s)
		if err != nil {
			t.Fatal(err)
		}
		for range 50 {
			train(t, l, named(t, "plane").noisy().stream(1), rows)
		}
		return l.Summary().Fields
	}
	if told, untold := cells(rows), cells(0); told > 2 || untold < 10 {
		t.Errorf("a noisy plane has %d cells when repeats are declared, and %d when not", told, untold)
	}
}

// Without exchanges only the few cells on the corner's rim could drift out.
func TestCellsAreExchangedAtTheLimit(t *testing.T) {
	const limit = 40
	k, l := named(t, "ridge"), newSplit(t, 2, limit, learner.Linear)
	next := k.stream(1)
	train(t, l, func() ([]float64, float64) { // Spend every cell on one corner.
		x, _ := next()
		x[0], x[1] = x[0]/4+0.75, x[1]/4+0.75
		return x, k.eval(x)
	}, 10_000)
	if cells := l.Summary().Fields; cells != limit {
		t.Fatalf("%d cells in the corner", cells)
	}
	train(t, l, next, 50_000)
	elsewhere := 0
	for f := range l.Fields() {
		if min(f.Centre[0], f.Centre[1]) < 0.5 {
			elsewhere++
		}
	}
	if cells := l.Summary().Fields; cells != limit || elsewhere <= limit/2 {
		t.Errorf("%d of %d cells have left the corner", elsewhere, cells)
	}
}

func TestNoAllocationOnceWarm(t *testing.T) {
	l, next := newSplit(t, 2, 50, learner.Linear), named(t, "ridge").stream(1)
	train(t, l, next, 30_000)
	if allocations := testing.AllocsPerRun(1, func() {
		for range 10_000 {
			x, y := next()
			_, _ = l.Predict(x)
			_, _ = l.Learn(x, y)
		}
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// Awkward streams mix repeats, lines, and numbers of every size.
func TestAwkwardSamplesStayFinite(t *testing.T) {
	sizes := []float64{0, 1e-300, 1e-20, 1e-6, 1, 1e6, 1e20, 1e300}
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := []int{1, 2, 3, 8}[r.IntN(4)]
		l, x, y := newSplit(t, n, 6, allFeatures[seed%4]), make([]float64, n), 0.0
		for range 8 {
			size, outputSize, changing := sizes[r.IntN(len(sizes))], min(1e49, sizes[r.IntN(len(sizes))]), r.IntN(n+1)
			for range r.IntN(600) {
				v := r.NormFloat64()
				for i := range changing {
					x[i] = size * (v + float64(seed%3)*r.Float64())
				}
				y = outputSize * math.Sin(3*v)
				p, err := l.Learn(x, y)
				if err != nil || !finite(p) {
					t.Fatalf("seed %d: got %v, %v", seed, p, err)
				}
			}
			for f := range l.Fields() {
				if !finite(f.Centre...) || !finite(f.Metric...) || !finite(f.Borders...) || !finite(f.Weights...) || !finite(f.Error, l.Summary().Volume) {
					t.Fatalf("seed %d: %+v", seed, f)
				}
			}
		}
		if _, err := split.Load([]byte(save(t, l))); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func finite(numbers ...float64) bool {
	for _, v := range numbers {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

func BenchmarkRun(b *testing.B) {
	for _, features := range allFeatures[1:3] {
		b.Run(string(features), func(b *testing.B) {
			for b.Loop() {
				train(b, newSplit(b, 2, 450, features), named(b, "ridge").stream(1), 100_000)
			}
		})
	}
}

func BenchmarkClone(b *testing.B) {
	l := newSplit(b, 2, 450, learner.Linear)
	train(b, l, named(b, "ridge").stream(1), 100_000)
	for b.Loop() {
		l.Clone()
	}
}

// A target's last bit differs between a native build and a browser.
func TestTheLastBitOfAnOutputDoesNotSteerARun(t *testing.T) {
	for _, features := range allFeatures[1:3] {
		plain, nudged := newSplit(t, 2, 150, features), newSplit(t, 2, 150, features)
		next := named(t, "ridge").stream(1)
		for i := range 30_000 {
			x, y := next()
			want, _ := plain.Learn(x, y)
			if got, _ := nudged.Learn(x, math.Nextafter(y, float64(i%2*4-2))); math.Abs(got-want) > 1e-7 {
				t.Fatalf("%s, sample %d: got %v, want %v", features, i, got, want)
			}
		}
	}
}
