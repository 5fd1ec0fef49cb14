package chart

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/picture/snapshot"
)

var unit = snapshot.Axis{High: 1}

func series(name string, y ...float32) snapshot.Series {
	return snapshot.Series{Name: name, X: make([]float32, len(y)), Y: y}
}

func TestAnAxisHoldsEveryPointAndBand(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		name := []string{snapshot.Volume, snapshot.Sweep, snapshot.Fields, snapshot.Weights}[random.IntN(4)]
		log := name == snapshot.Volume || name == snapshot.Sweep
		all := make([]snapshot.Series, 1+random.IntN(4))
		for k := range all {
			all[k] = series(name, make([]float32, 1+random.IntN(8))...)
			for i := range all[k].Y {
				all[k].Y[i] = float32(math.Pow(10, 5-30*random.Float64()))
				all[k].Spread = append(all[k].Spread, 3*random.Float32()*all[k].Y[i])
			}
		}
		r := Upright(all, log, unit)
		for _, s := range all {
			for i, y := range s.Y {
				if low, high := Band(s, i, log); !r.Shows(low) || low < r.Low || high > r.High || low > float64(y) || high < float64(y) {
					t.Fatalf("%+v does not hold %g with its band from %g to %g", r, y, low, high)
				}
			}
		}
	}
}

func TestABandIsOneDeviationUntilItNearsZero(t *testing.T) {
	for _, c := range []struct {
		name      string
		log       bool
		spread    float32
		low, high float64
	}{
		{snapshot.Error, true, 1, 3, 5}, {snapshot.Error, true, 2, 2, 6}, {snapshot.Error, true, 8, 0.5, 12},
		{snapshot.Fields, false, 8, 0, 12}, {snapshot.Weights, false, 8, -4, 12},
	} {
		s := snapshot.Series{Name: c.name, Y: []float32{4}, Spread: []float32{c.spread}}
		if low, high := Band(s, 0, c.log); low != c.low || high != c.high {
			t.Errorf("%+v: the band is from %g to %g", c, low, high)
		}
	}
}

func TestOnlyAnErrorThatCollapsesOrRunsAwayStrays(t *testing.T) {
	steady := series(snapshot.Error, 0.5, 0.1, 0.01, 0.002)
	for _, c := range []struct {
		other snapshot.Series
		want  []Stray
	}{
		{series(snapshot.Error, 0.5, 1e-3, 1e-6, 1e-8), nil},
		{series(snapshot.Error, 0.5, 1e-15, 2e-16, 2e-16), []Stray{{3, "↓ 2e−16"}}},
		{series(snapshot.Error, 0.5, 0, 0.3, 0.2), []Stray{{1, "↓ 0"}}},
		{series(snapshot.Error, 0.5, 2, 3, 1e8, 1e20), []Stray{{4, "↑ 1e20"}}},
		{series(snapshot.Error, 1e25, 1e30), []Stray{{1, "↑ 1e30"}}},
	} {
		r := Upright([]snapshot.Series{steady, c.other}, true, unit)
		if got := Strays(c.other, r); !slices.Equal(got, c.want) || Strays(steady, r) != nil || r.High/r.Low > 1e9 {
			t.Errorf("%v on %+v: the strays are %v, want %v", c.other.Y, r, got, c.want)
		}
	}
}

func TestLabelsNeverMeet(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	labels, placed := Labels{Room: Box{0, 0, 200, 100}}, []Box{}
	for range 200 {
		if b, found := labels.Beside(200*random.Float64(), 100*random.Float64(), 3, 25, 10); found {
			if slices.ContainsFunc(placed, b.Overlaps) || !labels.Room.holds(b) {
				t.Fatalf("%+v covers another label, or the edge", b)
			}
			placed = append(placed, b)
		}
	}
	if len(placed) < 20 {
		t.Errorf("only %d labels found room", len(placed))
	}
	if got := EndsFirst(4); !slices.Equal(got, []int{3, 0, 1, 2}) {
		t.Errorf("labels are placed in the order %v", got)
	}
}

func TestAReturnsAxisHoldsItsSolvedLineAndNoVeryPoorReturn(t *testing.T) {
	for _, c := range []struct {
		solved    float32
		returns   []float32
		low, high float64
	}{{-110, nil, -220, -110}, {-110, []float32{-200, -98}, -220, -98}, {-25, []float32{-2000}, -200, -25}, {475, []float32{500}, 0, 500}} {
		s := snapshot.Series{Name: snapshot.Return, X: c.returns, Y: c.returns, Optimum: []float32{c.solved}}
		if r := Upright([]snapshot.Series{s}, false, snapshot.Axis{}); r.Low != c.low || r.High != c.high {
			t.Errorf("returns of %v, solved at %g, get the axis %+v", c.returns, c.solved, r)
		}
	}
}
