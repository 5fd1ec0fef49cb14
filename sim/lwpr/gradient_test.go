package lwpr

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"fieldlab/sim/learner"
)

// voters lists the fields that answer at x.
func voters(l *Learner, x []float64) (ids []int) {
	votes, _ := l.Explain(x)
	for _, vote := range votes {
		ids = append(ids, vote.Field)
	}
	return ids
}

func TestGradientMatchesCentralDifferences(t *testing.T) {
	const step, tolerance = 1e-6, 1e-5
	shapes := []variant{
		{"1 input", 1, with(func(s *Settings) { s.InitD = []float64{50} })},
		{"2 inputs", 2, with(func(s *Settings) { s.InitD = []float64{20} })},
		{"diagonal", 3, with(func(s *Settings) { s.InitD, s.InitAlpha, s.DiagOnly = []float64{4}, 10, true })},
		{"5 inputs", 5, with(func(s *Settings) { s.InitD, s.InitAlpha, s.AddThreshold = []float64{1}, 10, 1 })},
		{"64 inputs", 64, with(func(s *Settings) { s.InitD, s.InitAlpha, s.DiagOnly, s.FieldLimit = []float64{0.07}, 0.1, true, 3 })},
	}
	for _, v := range shapes {
		for _, kernel := range []Kernel{Gaussian, Bisquare} {
			for _, update := range []learner.Update{learner.PLS, learner.RLS} {
				t.Run(fmt.Sprint(v.name, " ", kernel, " ", update), func(t *testing.T) {
					v.settings.Kernel, v.settings.Update = kernel, update
					l := mustNew(t, v.inputs, v.settings)
					train(t, l, draw(1, 2000, v.inputs, wave))
					saved, covered, uncovered := mustSave(t, l), 0, 0
					for k, p := range draw(2, 40, v.inputs, wave) {
						if k%4 == 0 {
							p.x[0] += 30
						}
						got, err := l.Gradient(p.x)
						if err != nil {
							t.Fatal(err)
						}
						for i := range p.x {
							above, below := slices.Clone(p.x), slices.Clone(p.x)
							above[i] += step
							below[i] -= step
							if !slices.Equal(voters(l, above), voters(l, below)) {
								continue // a step at the cutoff has no derivative
							}
							high, low := mustPredict(t, l, above), mustPredict(t, l, below)
							if want := (high.Value - low.Value) / (2 * step); !(math.Abs(got[i]-want) <= tolerance) {
								t.Fatalf("slope %d at %v is %v, not %v", i+1, p.x, got[i], want)
							}
							if high.Covered {
								covered++
							} else {
								uncovered++
							}
						}
					}
					if covered < 25*v.inputs || uncovered == 0 {
						t.Errorf("only %d slopes were checked on covered ground, and %d beyond", covered, uncovered)
					}
					if !bytes.Equal(saved, mustSave(t, l)) {
						t.Error("the gradient changed the learner")
					}
				})
			}
		}
	}
}

func TestGradientBeforeAnythingIsKnown(t *testing.T) {
	l := mustNew(t, 2, Defaults())
	for range 3 { // with no field, and then with one that is too young to have slopes
		if got, err := l.Gradient([]float64{0, 0}); err != nil || !slices.Equal(got, []float64{0, 0}) {
			t.Errorf("got %v, %v", got, err)
		}
		_, _ = l.Learn([]float64{0.01 * float64(len(l.fields)), 0}, float64(len(l.fields)))
	}
	if _, err := l.Gradient([]float64{0, math.NaN()}); !errors.Is(err, learner.ErrSample) {
		t.Errorf("a bad point gives %v", err)
	}
}

func BenchmarkGradient(b *testing.B) {
	l := mustNew(b, 3, with(func(s *Settings) { s.InitD, s.InitAlpha, s.Update = []float64{30}, 10, learner.RLS }))
	points := draw(1, 20000, 3, wave)
	train(b, l, points)
	b.Run("Predict", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = l.Predict(points[i%len(points)].x)
		}
	})
	b.Run("Gradient", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = l.Gradient(points[i%len(points)].x)
		}
	})
}
