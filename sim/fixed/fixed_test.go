package fixed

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

func TestMixingByNu(t *testing.T) {
	for nu, want := range map[float64]float64{0: 0.026634, 0.25: 0.012726, 0.5: 0.006545, 1: 0.004085, math.Inf(1): 0.003940} {
		s := sinusoid(func(s *Settings) { s.Local.Nu = nu })
		l := trained(t, s, 100_000)
		near(t, "learned MSE", []float64{overallMSE(t, l, s.Truth)}, []float64{want}, 0.02*want)

		for k, best := range mustOptima(t, s) {
			l.classifiers[k].Model.Weights, l.classifiers[k].Model.Error = best.Weights, best.MSE
		}
		near(t, "MSE at the optima", []float64{overallMSE(t, l, s.Truth)}, []float64{want}, 5e-7)
	}
}

func TestClassifiersReachTheirOptima(t *testing.T) {
	for name, change := range map[string]func(*learner.Local){
		"covariance":  func(*learner.Local) {},
		"inverse":     func(l *learner.Local) { l.Form = learner.Inverse },
		"square root": func(l *learner.Local) { l.Form = learner.SquareRoot },
		"rls":         func(l *learner.Local) { l.Update = learner.RLS },
		"graded":      func(l *learner.Local) { l.Graded = true },
		"quadratic":   func(l *learner.Local) { l.Features, l.Centred = learner.Quadratic, true },
		"radial":      func(l *learner.Local) { l.Features = learner.Radial },
		"likelihood":  func(l *learner.Local) { l.Mix = learner.MixLikelihood },
	} {
		s := sinusoid(func(s *Settings) { s.Truth.Noise = 0.05; change(&s.Local) })
		optima := mustOptima(t, s)
		for k, c := range trained(t, s, 100_000).Classifiers() {
			near(t, name+" weights", c.Weights, optima[k].Weights, 0.02)
			near(t, name+" MSE", []float64{c.MSE}, []float64{optima[k].MSE}, 0.03*optima[k].MSE)
		}
	}
}

// Figure 3(b): two classifiers are exact, and shut out the third.
func TestExactClassifiersDominate(t *testing.T) {
	s := Defaults()
	s.Intervals, s.Truth = []Interval{{0, 0.5}, {0.5, 1}, {0, 1}}, Truth{Function: stepAt(0.5), High: 1}
	s.Local.Form = learner.Inverse
	near(t, "MSE", []float64{overallMSE(t, trained(t, s, 500), s.Truth)}, []float64{0}, 1e-20)
}

// §2.4.2: aggregated classifiers share the answer out, so neither is right alone.
func TestAggregatedClassifiersDependOnEachOther(t *testing.T) {
	for mix, own := range map[learner.Mix]float64{learner.MixError: 6, learner.MixAggregate: 3} {
		s := Defaults()
		s.Intervals, s.Truth = []Interval{{0, 1}, {0, 1}}, Truth{Function: func(float64) float64 { return 6 }, High: 1}
		s.Local.Update, s.Local.Estimate, s.Local.Features, s.Local.Mix = learner.LMS, learner.Squared, learner.Constant, mix
		l := trained(t, s, 200)
		first, _ := l.PredictField(1, []float64{0.5})
		near(t, string(mix), []float64{mustPredict(t, l, 0.5).Value, first}, []float64{6, own}, 1e-9)
	}
}

func TestMatching(t *testing.T) {
	s := Defaults()
	s.Intervals = []Interval{{0, 1}, {1, 2}, {4, 5}}
	l := mustNew(t, s)
	for _, c := range []struct {
		x       float64
		field   int
		covered bool
	}{{-9, 1, false}, {0, 1, true}, {1, 2, true}, {2, 2, false}, {3.1, 3, false}, {5, 3, true}, {5.1, 3, false}} {
		votes, _ := l.Explain([]float64{c.x})
		p := mustPredict(t, l, c.x)
		if len(votes) != 1 || votes[0].Field != c.field || p.Covered != c.covered || math.IsInf(p.Confidence, 1) == c.covered {
			t.Errorf("at %v: %v from %v", c.x, p, votes)
		}
	}
}

func TestRefusals(t *testing.T) {
	for cause, change := range map[string]func(*Settings){
		"number of intervals": func(s *Settings) { s.Intervals = nil },
		"interval 2":          func(s *Settings) { s.Intervals[1] = Interval{1, 1} },
		"interval 3":          func(s *Settings) { s.Intervals[2].High = math.NaN() },
		"error rate":          func(s *Settings) { s.ErrorRate = 0 },
		"fitness":             func(s *Settings) { s.Local.Mix = learner.MixFitness },
		"true function":       func(s *Settings) { *s = steepestDescent(0.1); s.Truth = Truth{} },
	} {
		if _, err := New(sinusoid(change)); !errors.Is(err, learner.ErrSettings) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	l := trained(t, sinusoid(nil), 10)
	before := mustSave(t, l)
	for _, bad := range [][]float64{{1}, {1, 1, 1}, {math.NaN(), 1}, {1, math.Inf(1)}} {
		if _, err := l.Learn(bad[:len(bad)-1], bad[len(bad)-1]); !errors.Is(err, learner.ErrSample) {
			t.Errorf("%v: got %v", bad, err)
		}
	}
	if !bytes.Equal(before, mustSave(t, l)) {
		t.Error("a refused sample changed the learner")
	}
}

func anySettings(t *rapid.T) Settings {
	return sinusoid(func(s *Settings) {
		l := &s.Local
		l.Update = pick(t, learner.Kalman, learner.RLS, learner.LMS, learner.NLMS, learner.Gradient)
		l.Form = pick(t, learner.Covariance, learner.Inverse, learner.SquareRoot)
		l.Features = pick(t, learner.Linear, learner.Constant, learner.Cubic, learner.Radial)
		l.Estimate, l.Mix = pick(t, learner.Squared, learner.Absolute), learner.MixError
		if l.Update == learner.Kalman || l.Update == learner.RLS {
			l.Estimate, l.Mix = pick(t, l.Estimate, learner.Exact), pick(t, l.Mix, learner.MixLikelihood)
		}
		if l.Update == learner.RLS {
			l.Forgetting = pick(t, 1, 0.01)
		}
		if l.Update != learner.Gradient {
			l.Mix = pick(t, l.Mix, learner.MixAggregate)
		}
		l.Centred, l.Graded = pick(t, false, true), pick(t, false, true)
		l.StepSize, l.Prior, l.Nu = pick(t, 0.01, 1e-9, 100), pick(t, 1000, 1e-9, 1e9), pick(t, 1, 0, 2.5, math.Inf(1))
		s.Intervals = append(s.Intervals, pick(t, Interval{1, 2}, Interval{-farthest, farthest}, Interval{0, narrowest}))
	})
}

func pick[T any](t *rapid.T, options ...T) T { return rapid.SampledFrom(options).Draw(t, "option") }

// checkAnswers holds for any learner, diverged or loaded from anywhere.
func checkAnswers(t failer, l *Learner) {
	for _, x := range []float64{0, 1, math.Pi, -7, math.MaxFloat64} {
		p := mustPredict(t, l, x)
		votes, _ := l.Explain([]float64{x})
		sum, size := 0.0, 0.0
		for _, v := range votes {
			sum, size = sum+v.Share*v.Value, size+math.Abs(v.Value)
		}
		if !(math.Abs(sum-p.Value) <= 1e-12*size) || vector.Finite(p.Confidence) != p.Covered {
			t.Fatalf("at %v: %v from %v", x, p, votes)
		}
	}
	for f := range l.Fields() {
		if slices.ContainsFunc(slices.Concat(f.Centre, f.Metric, f.Weights, []float64{f.Error}), func(v float64) bool { return !vector.Finite(v) }) {
			t.Fatalf("field %v", f)
		}
	}
}

func TestSavedClonedAndNarratedRunsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := mustNew(t, anySettings(t))
		for _, x := range rapid.SliceOfN(rapid.Float64Range(-1, 4), 30, 30).Draw(t, "inputs") {
			loaded, err := Load(mustSave(t, l))
			if err != nil {
				t.Fatal(err)
			}
			clone, y := l.Clone(), math.Sin(x)
			checkAnswers(t, l)
			before := mustPredict(t, l, x).Value
			alreadyDiverged := l.diverged
			got, err := l.Learn([]float64{x}, y)
			if err != nil && !errors.Is(err, learner.ErrDiverged) || alreadyDiverged && err == nil || err == nil && got != before {
				t.Fatalf("Learn gave %v and %v after the prediction %v", got, err, before)
			}
			_, _ = loaded.Learn([]float64{x}, y)
			_, stages, _ := clone.Narrate([]float64{x}, y, learner.Units{Scale: 1})
			if want := mustSave(t, l); !bytes.Equal(want, mustSave(t, loaded)) || !bytes.Equal(want, mustSave(t, clone)) {
				t.Fatal("the runs have parted")
			}
			if err == nil && (len(stages) != 3 || slices.ContainsFunc(stages, func(s learner.Stage) bool { return strings.Contains(s.Caption, "%!") })) {
				t.Fatalf("stages %v", stages)
			}
		}
	})
}

func TestNoAllocationPerSample(t *testing.T) {
	l, x := trained(t, sinusoid(nil), 10), []float64{1}
	if n := testing.AllocsPerRun(100, func() { _, _ = l.Learn(x, 1); _, _ = l.Predict(x) }); n != 0 {
		t.Errorf("%v allocations a sample", n)
	}
}

func TestLoadNamesTheDamage(t *testing.T) {
	good := string(mustSave(t, mustNew(t, steepestDescent(0.1))))
	for cause, edit := range map[string][2]string{
		"JSON":       {`}]}`, ``},
		"nu":         {`"nu":1`, `"nu":"NaN"`},
		"intervals":  {`"intervals":[`, `"intervals":[{"low":0,"high":1},`},
		"weights":    {`"weights":[`, `"weights":[1,`},
		"moments":    {`"moments"`, `"other"`},
		"length":     {`"cross":[`, `"cross":[1,`},
		"experience": {`"experience":0`, `"experience":-1`},
	} {
		_, err := Load([]byte(strings.Replace(good, edit[0], edit[1], 1)))
		if !errors.Is(err, learner.ErrDamaged) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(mustSave(f, trained(f, sinusoid(nil), 20)))
	f.Add(mustSave(f, trained(f, steepestDescent(0.1), 20)))
	f.Add(mustSave(f, trained(f, sinusoid(func(s *Settings) { s.Local.Form, s.Local.Mix = learner.Inverse, learner.MixLikelihood }), 20)))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := Load(data)
		if err != nil {
			if !errors.Is(err, learner.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		for _, x := range []float64{0, 1, 2} {
			checkAnswers(t, l)
			if _, _, err := l.Narrate([]float64{x}, 1, learner.Units{Scale: 1}); err != nil && !errors.Is(err, learner.ErrDiverged) {
				t.Fatal(err)
			}
		}
	})
}
