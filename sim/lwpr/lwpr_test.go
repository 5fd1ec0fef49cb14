package lwpr

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// One seed of the row of Table 2 that depends most on metric learning.
func TestSineInSineAsInThePaper(t *testing.T) {
	points := draw(1, 100_000, 2, named("sinsine"))
	l := mustNew(t, 2, Defaults())
	mae := train(t, l, points)
	within(t, "error", mae, 0.0352, 0.15)
	within(t, "fields", float64(l.Summary().Fields), 534.9, 0.05)
	within(t, "volume", l.Summary().Volume, 0.004717, 0.05)
	within(t, "error with RLS", train(t, mustNew(t, 2, with(func(s *Settings) { s.Update = learner.RLS })), points), mae, 0.25)
}

func within(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got-want) <= share*math.Abs(want)) {
		t.Errorf("%s: got %v, want %v within a share of %v", what, got, want, share)
	}
}

func TestKernelDerivatives(t *testing.T) {
	const h = 1e-3
	for _, k := range []Kernel{Gaussian, Bisquare} {
		for _, q := range []float64{0.1, 1, 3.5} {
			first, second := k.derivatives(q, k.weight(q))
			within(t, string(k)+" slope", first, (k.weight(q+h)-k.weight(q-h))/(2*h), 1e-5)
			within(t, string(k)+" bend", second, (k.weight(q+h)-2*k.weight(q)+k.weight(q-h))/(h*h), 1e-5)
		}
	}
}

func TestMetricLearningPays(t *testing.T) {
	points := draw(1, 30_000, 2, named("sine"))
	for name, change := range map[string]func(*Settings){
		"bisquare": func(s *Settings) { s.Kernel, s.InitD = Bisquare, []float64{20} },
		"rls":      func(s *Settings) { s.Update, s.InitD = learner.RLS, []float64{50} },
		"rls meta": func(s *Settings) { s.Update, s.InitD, s.Meta, s.InitAlpha = learner.RLS, []float64{50}, true, 50 },
	} {
		s := with(change)
		learned := train(t, mustNew(t, 2, s), points)
		s.UpdateD = false
		if frozen := train(t, mustNew(t, 2, s), points); !(learned < frozen/2) {
			t.Errorf("%s: the error is %v, and %v with a frozen metric", name, learned, frozen)
		}
	}
}

func TestWeightsAreTheFieldsPlane(t *testing.T) {
	for _, v := range variants() {
		l, points := mustNew(t, v.inputs, v.settings), draw(1, 1000, v.inputs, wave)
		train(t, l, points)
		for i, f := range fieldsOf(l) {
			x := points[i].x
			got, ok := l.PredictField(f.ID, x)
			if want := f.Weights[0] + vector.Dot(x, f.Weights[1:]); !ok || !(math.Abs(got-want) < 1e-9) {
				t.Errorf("%s: field %d answers %v, and its weights %v", v.name, f.ID, got, want)
			}
		}
	}
}

func TestInputsFarFromTheUsualBox(t *testing.T) {
	for _, update := range []learner.Update{learner.PLS, learner.RLS} {
		points := draw(1, 4000, 2, func(x []float64) float64 { return x[0] - 2*x[1] })
		for _, p := range points {
			p.x[0], p.x[1] = 1e6+100*p.x[0], -5e4+100*p.x[1]
		}
		l := mustNew(t, 2, with(func(s *Settings) { s.InitD, s.UpdateD, s.Update = []float64{1e-3}, false, update }))
		if mae := train(t, l, points); !(mae < 0.02) {
			t.Errorf("%s: the error on a plane is %v", update, mae)
		}
	}
}

func TestRLSOutlastsAConstantInput(t *testing.T) {
	points := draw(1, 20_000, 2, func(x []float64) float64 { return x[0] })
	for _, p := range points {
		p.x[1] = 0.5
	}
	s := with(func(s *Settings) { s.Update, s.InitLambda, s.FinalLambda, s.UpdateD = learner.RLS, 0.8, 0.8, false })
	if mae := train(t, mustNew(t, 2, s), points); !(mae < 1e-6) {
		t.Errorf("the error on a line is %v", mae)
	}
}

func TestUncoveredPointsAnswerFromTheNearestField(t *testing.T) {
	l := mustNew(t, 2, Defaults())
	if got := mustPredict(t, l, []float64{0, 0}); got != (learner.Prediction{Confidence: math.Inf(1)}) {
		t.Errorf("with no fields: %v", got)
	}
	train(t, l, []point{{[]float64{-1, 0}, 3}, {[]float64{1, 0}, 7}})
	for x, want := range map[float64]float64{-50: 3, -1: 3, -0.1: 3, 0.1: 7, 1: 7} {
		if got := mustPredict(t, l, []float64{x, 0}); got != (learner.Prediction{Value: want, Confidence: math.Inf(1)}) {
			t.Errorf("at %v: got %v, want %v uncovered", x, got, want)
		}
	}
}

func TestLimit(t *testing.T) {
	for _, limit := range []int{1, 30} {
		l := mustNew(t, 2, with(func(s *Settings) { s.FieldLimit = limit }))
		if train(t, l, draw(1, 1000, 2, wave)); l.Summary().Fields != limit {
			t.Errorf("%d fields under a limit of %d", l.Summary().Fields, limit)
		}
	}
}

func TestVolume(t *testing.T) {
	for inputs, want := range map[int]float64{1: 2.0 / 10, 2: math.Pi / 100, 3: 4 * math.Pi / 3 / 1000} {
		l := mustNew(t, inputs, with(func(s *Settings) { s.InitD = []float64{100} }))
		train(t, l, draw(1, 50, inputs, wave))
		within(t, "volume", l.Summary().Volume, want, 1e-12)
		l.fields[0].Factor[0], l.fields[1].Factor[0] = 0, 1e-6
		within(t, "volume without two runaways", l.Summary().Volume, want, 1e-12)
	}
}

func TestFormsOfInitD(t *testing.T) {
	for _, c := range [][2][]float64{{{4}, {4, 0, 0, 4}}, {{4, 9}, {4, 0, 0, 9}}, {{4, -2, -2, 10}, {4, -2, -2, 10}}} {
		l := mustNew(t, 2, with(func(s *Settings) { s.InitD = c[0] }))
		if train(t, l, draw(1, 1, 2, wave)); !slices.Equal(fieldsOf(l)[0].Metric, c[1]) {
			t.Errorf("init_d %v gives the metric %v", c[0], fieldsOf(l)[0].Metric)
		}
	}
}

func TestRefusals(t *testing.T) {
	for cause, change := range map[string]func(*Settings){
		"has 3 numbers":     func(s *Settings) { s.InitD = []float64{1, 2, 3} },
		"has 0 numbers":     func(s *Settings) { s.InitD = nil },
		"on its diagonal":   func(s *Settings) { s.InitD = []float64{1, -1} },
		"symmetric":         func(s *Settings) { s.InitD = []float64{2, 1, 0, 2} },
		"positive definite": func(s *Settings) { s.InitD = []float64{1, 2, 2, 1} },
		"diag_only":         func(s *Settings) { s.InitD, s.DiagOnly = []float64{2, 1, 1, 2}, true },
		"w_gen":             func(s *Settings) { s.WGen = math.NaN() },
		"final_lambda":      func(s *Settings) { s.FinalLambda = 0 },
		"kernel":            func(s *Settings) { s.Kernel = "" },
		"kalman":            func(s *Settings) { s.Update = learner.Kalman },
		"limit":             func(s *Settings) { s.FieldLimit = -1 },
	} {
		if _, err := New(2, with(change)); !errors.Is(err, learner.ErrSettings) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	l := mustNew(t, 2, Defaults())
	train(t, l, draw(1, 100, 2, wave))
	before := mustSave(t, l)
	for _, p := range []point{{[]float64{0}, 0}, {[]float64{0, math.NaN()}, 0}, {[]float64{0, 0}, math.Inf(1)}} {
		if _, err := l.Learn(p.x, p.y); !errors.Is(err, learner.ErrSample) {
			t.Errorf("%v: got %v", p, err)
		}
	}
	if !bytes.Equal(before, mustSave(t, l)) {
		t.Error("a refused sample changed the learner")
	}
}

// checkAnswers holds for any learner, diverged or loaded from anywhere.
func checkAnswers(t failer, l *Learner) {
	summary := l.Summary()
	numbers := []float64{summary.Volume, summary.Projections}
	for _, v := range []float64{0, 0.3, -40, math.MaxFloat64} {
		x := slices.Repeat([]float64{v}, l.shape.inputs)
		p := mustPredict(t, l, x)
		votes, _ := l.Explain(x)
		sum, size := 0.0, 0.0
		for _, v := range votes {
			sum, size = sum+v.Share*v.Value, size+math.Abs(v.Value)
		}
		if !(math.Abs(sum-p.Value) <= 1e-9*(1+size)) || vector.Finite(p.Confidence) != p.Covered {
			t.Fatalf("at %v: %v from %v", x, p, votes)
		}
		numbers = append(numbers, p.Value)
	}
	for f := range l.Fields() {
		numbers = append(append(numbers, f.Error), slices.Concat(f.Centre, f.Metric, f.Weights)...)
	}
	if i := slices.IndexFunc(numbers, func(v float64) bool { return !vector.Finite(v) }); i >= 0 {
		t.Fatalf("number %d is %v", i, numbers[i])
	}
}

func pick[T any](t *rapid.T, options ...T) T { return rapid.SampledFrom(options).Draw(t, "option") }

func TestExtremesEndFiniteOrDiverged(t *testing.T) {
	diverged := 0
	rapid.Check(t, func(t *rapid.T) {
		s := Settings{
			InitD: []float64{pick(t, 3, 1e-12, 1e12)}, InitAlpha: pick(t, 1000, 0, 1e9), DiagOnly: pick(t, false, true),
			UpdateD: pick(t, true, true, false), Meta: pick(t, false, true), MetaRate: pick(t, 250, 0, 1e9),
			Penalty: pick(t, 1e-9, 0, 1e6), WGen: pick(t, 0.2, 0, 1), WPrune: pick(t, 1.0, 0),
			InitLambda: pick(t, 0.99, 1e-300, 1), FinalLambda: pick(t, 0.999, 1e-300, 1), TauLambda: pick(t, 0.9999, 0, 1),
			InitS2: pick(t, 1e-10, 1e-30, 1e6), AddThreshold: pick(t, 0.5, 0, 1), Kernel: pick(t, Gaussian, Bisquare),
			Cutoff: pick(t, 0.001, 0, 1), Update: pick(t, learner.PLS, learner.RLS), FieldLimit: pick(t, 10, 1),
		}
		inputs, xScale, yScale := pick(t, 2, 1, 4), pick(t, 1, 1, 0, 1e-200, 1e300), pick(t, 1, 1, 0, 1e-200, 1e30, 1e300)
		l := mustNew(t, inputs, s)
		for _, p := range draw(1, 300, inputs, wave) {
			for i := range p.x {
				p.x[i] *= xScale
			}
			failed := l.failure != ""
			prediction, err := l.Learn(p.x, p.y*yScale)
			if !vector.Finite(prediction) || (err != nil || failed) && !errors.Is(err, learner.ErrDiverged) {
				t.Fatalf("got %v, %v", prediction, err)
			}
		}
		if l.failure != "" {
			diverged++
		}
		checkAnswers(t, l)
		if loaded, err := Load(mustSave(t, l)); err != nil || loaded.failure != l.failure {
			t.Fatalf("loading: %v", err)
		}
	})
	if diverged == 0 {
		t.Error("no run diverged, so that path went untested")
	}
}
