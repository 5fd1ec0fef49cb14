package fixed

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"fieldlab/sim/learner"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// failer is what testing and rapid have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func near(t failer, what string, got, want []float64, tolerance float64) {
	t.Helper()
	for i := range want {
		if len(got) != len(want) || !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Fatalf("%s: got %v, want %v within %v", what, got, want, tolerance)
		}
	}
}

// sinusoid is Figure 3(a), after a change.
func sinusoid(change func(*Settings)) Settings {
	s := Defaults()
	s.Truth = Truth{Function: math.Sin, High: math.Pi}
	if change != nil {
		change(&s)
	}
	return s
}

func stepAt(p float64) func(float64) float64 {
	return func(x float64) float64 {
		if x < p {
			return 1
		}
		return 0
	}
}

func mustNew(t failer, s Settings) *Learner {
	t.Helper()
	l, err := New(s)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return l
}

func mustLearn(t failer, l learner.Learner, x, y float64) float64 {
	prediction, err := l.Learn([]float64{x}, y)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return prediction
}

func mustPredict(t failer, l learner.Learner, x float64) learner.Prediction {
	p, err := l.Predict([]float64{x})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return p
}

func mustSave(t failer, l learner.Learner) []byte {
	t.Helper()
	data, err := l.MarshalJSON()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return data
}

// trained has learned from uniform samples of its truth.
func trained(t failer, s Settings, samples int) *Learner {
	t.Helper()
	l, random := mustNew(t, s), rand.New(rand.NewPCG(1, 0))
	for range samples {
		x := s.Truth.Low + (s.Truth.High-s.Truth.Low)*random.Float64()
		mustLearn(t, l, x, s.Truth.Function(x)+s.Truth.Noise*random.NormFloat64())
	}
	return l
}

func overallMSE(t failer, l *Learner, truth Truth) float64 {
	const points = 10_000
	sum := 0.0
	for i := range points {
		x := truth.Low + (truth.High-truth.Low)*(float64(i)+0.5)/points
		miss := mustPredict(t, l, x).Value - truth.Function(x)
		sum += miss * miss
	}
	return sum / points
}
