package tiles

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
	"fieldlab/sim/learner/learnertest"
)

func trained(inputs int, s Settings, samples int, f func([]float64) float64) (l *Learner, draw func() []float64) {
	l, _ = New(inputs, s, 1)
	random := rand.New(rand.NewPCG(1, 1))
	draw = func() (x []float64) {
		for range inputs {
			x = append(x, 2*random.Float64()-1)
		}
		return x
	}
	for range samples {
		x := draw()
		_, _ = l.Learn(x, f(x))
	}
	return l, draw
}

func TestContract(t *testing.T) {
	for _, limit := range []int{50_000, 30} {
		s := Defaults()
		s.TileLimit = limit
		if err := learnertest.Check(learnertest.Subject{
			New:  func(inputs int) (learner.Regressor, error) { return New(inputs, s, 1) },
			Load: func(state []byte) (learner.Regressor, error) { return Load(state) },
		}); err != nil {
			t.Error(err)
		}
	}
}

func TestASampleCorrectsAShareOfItsError(t *testing.T) {
	l, _ := trained(1, Defaults(), 2000, func([]float64) float64 { return 5 })
	_, _ = l.Learn([]float64{0.01}, 15)
	// A quarter of a tile away three quarters of the tiles are shared, and a tile away none.
	for x, want := range map[float64]float64{0.01: 7, 0.01 + 0.125/4: 6.5, 0.01 + 0.125: 5} {
		if p, _ := l.Predict([]float64{x}); math.Abs(p.Value-want) > 1e-12 {
			t.Errorf("at %v it answers %v, not %v", x, p.Value, want)
		}
	}
}

func TestItLearnsAPlaneAndItsSlopes(t *testing.T) {
	plane := func(x []float64) float64 { return 100 + x[0] - 2*x[len(x)-1] }
	for inputs, s := range map[int]Settings{2: Defaults(), 9: {Tilings: 36, Side: 3, StepSize: 0.2, TileLimit: 50_000}} {
		l, draw := trained(inputs, s, 50_000, plane)
		var miss, slope float64
		for range 200 {
			x := draw()
			p, _ := l.Predict(x)
			slopes, _ := l.Gradient(x)
			miss, slope = miss+math.Abs(p.Value-plane(x))/200, slope+slopes[inputs-1]/200
		}
		if miss > 0.1 || math.Abs(slope+2) > 0.2 {
			t.Errorf("with %d inputs it misses by %v, and has a slope of %v", inputs, miss, slope)
		}
	}
}

func TestTilesVoteJustWithinTheirBorders(t *testing.T) {
	l, draw := trained(5, Settings{Tilings: 5, Side: 2, StepSize: 0.2, TileLimit: 1000}, 300, func(x []float64) float64 { return x[0] })
	for range 50 {
		x := draw()
		x[1] *= 3
		votes, _ := l.Explain(x)
		for f := range l.Fields() {
			inside := true
			for border := range slices.Chunk(f.Borders, 6) {
				inside = inside && vector.Dot(x, border) <= border[5]
			}
			if inside != slices.ContainsFunc(votes, func(v learner.Vote) bool { return v.Field == f.ID }) {
				t.Fatalf("at %v the votes are %v, and one tile is %+v", x, votes, f)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	l, _ := trained(2, Defaults(), 3, func(x []float64) float64 { return x[0] })
	state, _ := l.MarshalJSON()
	f.Add(state)
	f.Add([]byte(`{"settings":{"tilings":1,"side":1,"stepSize":1,"tileLimit":1},"inputs":2,"samples":1,"tiles":[{"key":4,"experience":1}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := Load(data)
		if err != nil {
			if !errors.Is(err, learner.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		_, _, _ = l.Narrate(make([]float64, l.inputs), 1, learner.Units{Scale: 1})
		if got := len(slices.Collect(l.Fields())); got != l.Summary().Fields {
			t.Errorf("it lists %d tiles", got)
		}
	})
}
