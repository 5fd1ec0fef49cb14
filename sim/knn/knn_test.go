package knn

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/sim/learner"
)

// train gives a new learner some samples, each made from its number.
func train(t *testing.T, s Settings, count int, sample func(i int) ([]float64, float64)) (l *Learner) {
	t.Helper()
	for i := range count {
		x, y := sample(i)
		var err error
		if l == nil {
			l, err = New(len(x), s, 1)
		}
		if err == nil {
			_, err = l.Learn(x, y)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return l
}

// bruteForce sorts all the stored samples by their distance from x.
func bruteForce(l *Learner, x []float64) (ids []int, mean float64) {
	type stored struct {
		id         int
		squared, y float64
	}
	var all []stored
	for f := range l.Fields() {
		s := stored{id: f.ID, y: f.Weights[0]}
		for i, v := range x {
			s.squared += (v - f.Centre[i]) * (v - f.Centre[i])
		}
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b stored) int { return cmp.Or(cmp.Compare(a.squared, b.squared), a.id-b.id) })
	for _, s := range all[:min(len(all), l.settings.Neighbours)] {
		ids, mean = append(ids, s.id), mean+s.y
	}
	return ids, mean / float64(len(ids))
}

func TestItEqualsABruteForceSearch(t *testing.T) {
	const count = 3000
	random := rand.New(rand.NewPCG(1, 1))
	for name, input := range map[string]func(i int) float64{
		"uniform":   func(int) float64 { return random.Float64() },
		"with ties": func(int) float64 { return float64(random.IntN(4)) },
		"in order":  func(i int) float64 { return float64(i)/count + random.Float64()/100 },
		"all alike": func(int) float64 { return 1 },
	} {
		for _, n := range []int{1, 2, 7, 64} {
			point := func(i int) (x []float64) {
				for range n {
					x = append(x, input(i))
				}
				return x
			}
			for _, s := range []Settings{{Neighbours: 5, SampleLimit: 1000}, {Neighbours: 1, SampleLimit: 200, Memory: 200}, {Neighbours: 40, SampleLimit: 30}} {
				l := train(t, s, count/(1+n/20), func(i int) ([]float64, float64) { return point(i), random.Float64() })
				for range 20 {
					x := point(random.IntN(count))
					ids, mean := bruteForce(l, x)
					votes, _ := l.Explain(x)
					if p, _ := l.Predict(x); p.Value != mean || !slices.EqualFunc(votes, ids, func(v learner.Vote, id int) bool { return v.Field == id }) {
						t.Fatalf("%s, %d inputs, %+v: it gives %v from %v, not %v from %v", name, n, s, p.Value, votes, mean, ids)
					}
				}
			}
		}
	}
}

func TestWhichSamplesAreKept(t *testing.T) {
	const count = 20000
	for _, c := range []struct {
		Settings
		fields          int
		meanAge, within float64
	}{
		{Settings{Neighbours: 1, SampleLimit: 1000}, 1000, count / 2, 600}, // three standard errors
		{Settings{Neighbours: 1, SampleLimit: 1000, Memory: 101}, 101, 50, 0},
		{Settings{Neighbours: 1, SampleLimit: 1000, Memory: 4000}, 1000, 2000, 200},
	} {
		l, sum := train(t, c.Settings, count, func(i int) ([]float64, float64) { return []float64{float64(i)}, 0 }), 0.0
		for f := range l.Fields() {
			sum += float64(count - f.ID)
		}
		if n := l.Summary().Fields; n != c.fields || math.Abs(sum/float64(n)-c.meanAge) > c.within {
			t.Errorf("%+v keeps %d samples, of a mean age of %v", c, n, sum/float64(n))
		}
		if nodes := len(l.tree.nodes); nodes > c.fields {
			t.Errorf("%+v has grown %d nodes", c, nodes)
		}
	}
}

func TestATablesRowsAreStoredOnce(t *testing.T) {
	s := Defaults()
	s.DistinctSamples = 100
	// Each row stands twice in the table, and must do so in the store.
	l := train(t, s, 750, func(i int) ([]float64, float64) { return []float64{float64(i % 5)}, float64(i % 50) })
	if got := l.Summary().Fields; got != 100 {
		t.Errorf("it stores %d samples", got)
	}
}

func TestTheGradientIsTheTargets(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	l := train(t, Defaults(), 5000, func(int) ([]float64, float64) {
		x := []float64{random.Float64(), random.Float64()}
		return x, x[0]*x[0] - 3*x[1]
	})
	if slopes, _ := l.Gradient([]float64{0.5, 0.5}); !floats.EqualApprox(slopes, []float64{1, -3}, 0.02) {
		t.Errorf("the slopes are %v", slopes)
	}
}

func TestDamagedStatesAreRefused(t *testing.T) {
	good, _ := train(t, Defaults(), 2, func(i int) ([]float64, float64) { return []float64{float64(i)}, 0 }).MarshalJSON()
	for from, to := range map[string]string{
		`"inputs":1`: `"inputs":2`, `"samples":2`: `"samples":1`, `[1,2]`: `[1,1]`, `"taken":2`: `"taken":1`, `"reach":`: `"reach":-`, `[0,0,`: `[1e99,0,`,
	} {
		if _, err := Load([]byte(strings.Replace(string(good), from, to, 1))); !errors.Is(err, learner.ErrDamaged) {
			t.Errorf("with %s the error is %v", to, err)
		}
	}
}
