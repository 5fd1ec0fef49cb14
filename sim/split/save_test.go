package split_test

import (
	"errors"
	"math"
	"regexp"
	"strings"
	"testing"

	"fieldlab/sim/learner"
	"fieldlab/sim/split"
)

func save(t testing.TB, l learner.Learner) string {
	t.Helper()
	data, err := l.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wave(inputs int) task {
	return task{inputs: inputs, noise: 0.01, eval: func(x []float64) float64 { return math.Exp(2*x[0]) * math.Sin(3*x[len(x)-1]) }}
}

func TestCopiesGoOnAsIfNeverStopped(t *testing.T) {
	for i, features := range allFeatures {
		for _, stop := range []int{0, 5, 700, 3000} {
			inputs := []int{2, 9, 2, 1}[i]
			l, next := newSplit(t, inputs, 12, features), wave(inputs).stream(1)
			train(t, l, next, stop)
			loaded, err := split.Load([]byte(save(t, l)))
			if err != nil {
				t.Fatal(err)
			}
			copies := []learner.Learner{loaded, l.Clone()}
			for range 4000 {
				x, y := next()
				want, _ := l.Learn(x, y)
				for _, c := range copies {
					if got, _ := c.Learn(x, y); got != want {
						t.Fatalf("%s, stopped at %d: got %v, want %v", features, stop, got, want)
					}
				}
			}
			if want := save(t, l); save(t, copies[0]) != want || save(t, copies[1]) != want {
				t.Errorf("%s, stopped at %d: the final states differ", features, stop)
			}
		}
	}
}

func smallModel(t testing.TB) string {
	l := newSplit(t, 1, 3, learner.Linear)
	train(t, l, wave(1).stream(1), 500)
	return save(t, l)
}

func TestDamageIsNamed(t *testing.T) {
	good := smallModel(t)
	for _, c := range []struct{ old, new, cause string }{
		{`}$`, ``, "JSON"},
		{`"inputs":1`, `"inputs":1000000000`, "inputs"},
		{`"cellLimit":3`, `"cellLimit":2`, "above the limit"},
		{`"linear"`, `"cubic"`, "numbers instead of"},
		{`"samples":500`, `"samples":-1`, "count of samples"},
		{`"id":\d+`, `"id":1`, "used twice"},
		{`"tree":\[`, `"tree":[{},`, "either a cut or a cell"},
		{`"tree":\[`, `"tree":[{"cut":{"normal":[1],"origin":[0],"axes":[1]}},`, "nothing on one side"},
		{`\]}$`, `,{}]}`, "no place"},
		{`"normal":\[`, `"normal":[1,`, "bad normal"},
		{`"axes":\[[^]]*`, `"axes":[0`, "flat"},
		{`"weights":\[[^,]*`, `"weights":[1e300`, "too large"},
		{`"best":\d+`, `"best":99`, "not one of its candidates"},
		{`"variance":`, `"variance":-`, "negative"},
	} {
		_, err := split.Load([]byte(regexp.MustCompile(c.old).ReplaceAllString(good, c.new)))
		if !errors.Is(err, learner.ErrDamaged) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s as %s: got %v, want %q", c.old, c.new, err, c.cause)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(smallModel(f)))
	f.Add([]byte(save(f, newSplit(f, 2, 5, learner.Quadratic))))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := split.Load(data)
		if err != nil {
			if !errors.Is(err, learner.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		// Load does not tell the number of inputs, but Predict refuses a wrong one.
		inputs := 1
		for ; ; inputs++ {
			if _, err := l.Predict(make([]float64, inputs)); err == nil {
				break
			}
		}
		next := wave(inputs).stream(1)
		for range 260 {
			if p, err := l.Learn(next()); err != nil || !finite(p) {
				t.Fatalf("got %v, %v", p, err)
			}
		}
		listed := 0
		for range l.Fields() {
			listed++
		}
		if s := l.Summary(); s.Fields != listed || !finite(s.Volume) {
			t.Fatalf("%d fields are listed, and the summary is %+v", listed, s)
		}
	})
}
