package lwpr

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"fieldlab/internal/problem/target"
	"fieldlab/sim/learner"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	_ = flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

// failer is what testing and rapid have in common.
type failer interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

func mustNew(t failer, inputs int, s Settings) *Learner {
	t.Helper()
	l, err := New(inputs, s)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func mustPredict(t failer, l learner.Learner, x []float64) learner.Prediction {
	t.Helper()
	p, err := l.Predict(x)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustSave(t failer, l learner.Learner) []byte {
	t.Helper()
	data, err := l.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fieldsOf(l learner.Learner) (fields []learner.Field) {
	for f := range l.Fields() {
		fields = append(fields, f.Clone())
	}
	return fields
}

// with returns the defaults after a change.
func with(change func(*Settings)) Settings {
	s := Defaults()
	change(&s)
	return s
}

type point struct {
	x []float64
	y float64
}

// draw samples a function uniformly from −1 to 1.
func draw(seed uint64, count, inputs int, f func([]float64) float64) []point {
	random := rand.New(rand.NewPCG(seed, 0))
	points, numbers := make([]point, count), make([]float64, count*inputs)
	for i := range numbers {
		numbers[i] = 2*random.Float64() - 1
	}
	for i := range points {
		x := numbers[i*inputs:][:inputs]
		points[i] = point{x, f(x)}
	}
	return points
}

// train returns the mean absolute error over the last twentieth of the points.
func train(t failer, l learner.Learner, points []point) float64 {
	t.Helper()
	sum, window := 0.0, len(points)/20
	for i, p := range points {
		prediction, err := l.Learn(p.x, p.y)
		if err != nil {
			t.Fatalf("sample %d: %v", i+1, err)
		}
		if i >= len(points)-window {
			sum += math.Abs(prediction - p.y)
		}
	}
	return sum / float64(window)
}

func named(name string) func([]float64) float64 {
	f, _ := target.Named(name)
	return f.Eval
}

// wave is a smooth function of any number of inputs.
func wave(x []float64) float64 { return math.Sin(3*x[0]) + x[len(x)-1]*x[len(x)/2] }

// variant is a way of using the learner, with fields wide enough to mature in a short run.
type variant struct {
	name     string
	inputs   int
	settings Settings
}

func variants() []variant {
	wide := func(name string, inputs int, initD float64, change func(*Settings)) variant {
		s := with(change)
		s.InitD = []float64{initD}
		return variant{name, inputs, s}
	}
	return []variant{
		wide("plain", 2, 40, func(*Settings) {}),
		wide("frozen", 2, 40, func(s *Settings) { s.UpdateD = false }),
		wide("diagonal", 2, 40, func(s *Settings) { s.DiagOnly = true }),
		wide("meta", 2, 40, func(s *Settings) { s.Meta, s.InitAlpha, s.Penalty = true, 50, 1e-6 }),
		wide("bisquare", 2, 10, func(s *Settings) { s.Kernel = Bisquare }),
		wide("pruning", 2, 20, func(s *Settings) { s.WGen, s.WPrune, s.InitAlpha = 0.4, 0.6, 5000 }),
		wide("violent", 2, 20, func(s *Settings) { s.InitAlpha, s.Penalty = 1e5, 1e-5 }),
		wide("low thresholds", 2, 100, func(s *Settings) { s.Cutoff, s.WGen = 0, 1e-4 }),
		wide("limited", 2, 100, func(s *Settings) { s.FieldLimit = 7 }),
		wide("rls", 2, 40, func(s *Settings) { s.Update = learner.RLS }),
		wide("memory", 2, 40, func(s *Settings) { s.Memory = 1000 }),
		wide("memory, rls and meta", 2, 40, func(s *Settings) { s.Memory, s.Update, s.Meta, s.InitAlpha = 1000, learner.RLS, true, 50 }),
		wide("one input", 1, 200, func(*Settings) {}),
		wide("five inputs", 5, 2, func(s *Settings) { s.AddThreshold, s.InitAlpha = 1, 10 }),
		wide("five inputs, rls and meta", 5, 2, func(s *Settings) { s.Update, s.Meta, s.InitAlpha = learner.RLS, true, 10 }),
	}
}
