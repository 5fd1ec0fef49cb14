package xcsf

import (
	"errors"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

func smallState(t testing.TB, s Settings) []byte {
	s.PopulationLimit, s.EndAt = 4, 50
	l := mustNew(t, 2, s, 1)
	train(t, l, ridge, 40, 1)
	return state(t, l)
}

// exercise uses a learner, and wants only finite numbers from it.
func exercise(t *testing.T, l *Learner) {
	t.Helper()
	rng, x := rand.New(rand.NewPCG(1, 1)), make([]float64, l.inputs)
	for range 20 {
		p, err := l.Predict(randomPoint(x, rng))
		if err != nil || !vector.Finite(p.Value) || p.Covered != vector.Finite(p.Confidence) || math.IsNaN(p.Confidence) {
			t.Fatalf("predicted %+v, %v", p, err)
		}
		if _, err := l.Learn(x, ridge(x)); err != nil && !errors.Is(err, learner.ErrDiverged) {
			t.Fatal(err)
		}
	}
	for f := range l.Fields() {
		for _, v := range slices.Concat(f.Centre, f.Metric, f.Weights, []float64{f.Error, f.Fitness, l.Summary().Volume}) {
			if !vector.Finite(v) {
				t.Fatalf("field %+v", f)
			}
		}
	}
}

func TestLoadNamesTheDamage(t *testing.T) {
	good := string(smallState(t, Defaults()))
	for _, c := range []struct{ key, value, cause string }{
		{"inputs", "3", "genes"},
		{"inputs", "1000000000", "number of inputs"},
		{"populationLimit", "3", "copies"},
		{"nu", `"many"`, "nu is many"},
		{"random", `"AAAA"`, "PCG"},
		{"lastID", "0", "its ID"},
		{"id", "1", "twice"},
		{"freeSlots", "[99]", "free slot 99"},
		{"freeSlots", "[0,0]", "free slot 0"},
		{"genes", "[0,0,0,1,1]", "radius"},
		{"weights", "[1]", "1 weights"},
		{"matrix", "[1,1,1,1,1,1e300]", "out of range"},
		{"copies", "0", "copies"},
		{"setSize", "0", "match-set size"},
	} {
		bad := regexp.MustCompile(`"`+c.key+`":(\[[^]]*]|[^,}]*)`).ReplaceAllString(good, `"`+c.key+`":`+c.value)
		if _, err := Load([]byte(bad)); !errors.Is(err, learner.ErrDamaged) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s = %s: %v", c.key, c.value, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{"paper", "holes", "kalman", "inverse", "graded", "nlms"} {
		f.Add(smallState(f, variants()[name]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := Load(data)
		if err == nil {
			exercise(t, l)
		} else if !errors.Is(err, learner.ErrDamaged) {
			t.Fatal(err)
		}
	})
}
