package learner_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
	"fieldlab/sim/lwpr"
	"fieldlab/sim/net"
	"fieldlab/sim/xcsf"
)

type freezer interface {
	learner.Learner
	learner.Freezer
}

func checkFrozen[L freezer](t *testing.T, l L, load func([]byte) (L, error), secret string) {
	for i := range 1002 {
		x := []float64{math.Abs(math.Sin(float64(i)))}
		if _, err := l.Learn(x, x[0]*x[0]); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := l.Learn([]float64{0.123456789}, 0.015); err != nil {
		t.Fatal(err)
	}
	whole, _ := l.MarshalJSON()
	state, _ := l.MarshalFrozen()
	if !strings.Contains(string(whole), secret) || strings.Contains(string(state), secret) {
		t.Errorf("%T: %s should be in the whole state, and not in the frozen one", l, secret)
	}
	loaded, err := load(state)
	if err != nil {
		t.Fatal(err)
	}
	for _, x := range []float64{0.1, 0.7, 5} {
		got, _ := loaded.Clone().Predict([]float64{x})
		if want, _ := l.Predict([]float64{x}); got != want {
			t.Errorf("%T at %v: %v, and before freezing %v", l, x, got, want)
		}
	}
	if _, err := loaded.Clone().Learn([]float64{0}, 0); !errors.Is(err, learner.ErrFrozen) {
		t.Errorf("%T learns on: %v", l, err)
	}
}

func TestAFrozenLearnerKeepsNoSample(t *testing.T) {
	n, x, w := net.Defaults(), xcsf.Defaults(), lwpr.Defaults()
	n.Replay, x.Fallback, w.Fallback = 2000, true, true
	network, _ := net.New(1, n, 1)
	checkFrozen(t, network, net.Load, "0.123456789")
	checkFrozen(t, network, net.Load, "0.841470984807896") // sin 1, in the replay buffer
	rules, _ := xcsf.New(1, x, 1)
	checkFrozen(t, rules, xcsf.Load, "0.123456789")
	fields, _ := lwpr.New(1, w)
	checkFrozen(t, fields, lwpr.Load, "0.123456789")
	plane, _ := linear.New(1, linear.Settings{DistinctSamples: 1003})
	checkFrozen(t, plane, linear.Load, "knownRows")
}
