package grid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type ellipse struct{ x, y, long, short, angle float64 }

func (e ellipse) metric() []float64 {
	sin, cos := math.Sincos(e.angle)
	p, q := 1/(e.long*e.long), 1/(e.short*e.short)
	return []float64{p*cos*cos + q*sin*sin, (p - q) * sin * cos, (p - q) * sin * cos, p*sin*sin + q*cos*cos}
}

// at is the point at a share of the way from the centre to the edge.
func (e ellipse) at(share, direction float64) []float64 {
	sin, cos := math.Sincos(e.angle)
	u, v := share*e.long*math.Cos(direction), share*e.short*math.Sin(direction)
	return []float64{e.x + u*cos - v*sin, e.y + u*sin + v*cos}
}

func TestEveryContainingEllipseIsOffered(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	radius := func() float64 { return math.Pow(10, 10*rng.Float64()-7) }
	g, held := New(2, -1, 1), map[int]ellipse{}
	for range 4000 { // slots are reused, and the index grows several times
		e := ellipse{4*rng.Float64() - 2, 4*rng.Float64() - 2, radius(), radius(), 7 * rng.Float64()}
		if rng.IntN(4) == 0 { // on the cells' borders, and along them
			e.x, e.y, e.angle = math.Round(e.x*4)/4, math.Round(e.y*4)/4, float64(rng.IntN(8))*math.Pi/4
		}
		slot := rng.IntN(len(held) + 20)
		g.Set(slot, []float64{e.x, e.y}, e.metric(), 4)
		held[slot] = e
	}
	g = g.Clone()
	for slot := range 4000 {
		e, ok := held[slot]
		for i := 0; ok && i < 100; i++ {
			x := e.at([]float64{2, 2 * rng.Float64(), 0.001 * rng.Float64()}[i%3], 7*rng.Float64())
			got := g.Candidates(nil, x)
			if !slices.Contains(got, int32(slot)) || !slices.IsSorted(got) {
				t.Fatalf("%+v in slot %d contains %v, but the candidates are %v", e, slot, x, got)
			}
		}
	}
}

func TestIntervals(t *testing.T) {
	g := New(1, 0, 1)
	g.Set(70, []float64{0.5}, []float64{100}, 1)
	g.Set(3, []float64{2}, []float64{1 / 2.25}, 1)
	for x, want := range map[float64][]int32{-5: nil, 0.3: nil, 0.4: {70}, 0.6: {3, 70}, 0.7: {3}, 3.5: {3}} {
		if got := g.Candidates(nil, []float64{x}); !slices.Equal(got, want) {
			t.Errorf("at %v: %v, want %v", x, got, want)
		}
	}
}

func TestANeedleIsOfferedOnlyNearItself(t *testing.T) {
	g := New(2, 0, 1)
	g.Set(0, []float64{0.5, 0.5}, ellipse{long: 30, short: 0.02, angle: -math.Pi / 4}.metric(), 1)
	for i := range 10000 {
		x := []float64{float64(i%100) / 99, float64(i/100) / 99}
		if len(g.Candidates(nil, x)) > 0 && math.Abs(x[0]+x[1]-1) > 0.15 {
			t.Fatalf("offered at %v", x)
		}
	}
	g.Remove(0)
	g.Remove(1000)
	if slices.Max(g.cells) != 0 {
		t.Error("Remove left bits behind")
	}
}

func TestADoubtfulMetricIsOfferedEverywhere(t *testing.T) {
	for _, metric := range [][]float64{{0, 0, 0, 0}, {1, 1, 1, 1}, {1, 2, 2, 1}, {-1, 0, 0, -1}, {math.NaN(), 0, 0, 1}, {math.Inf(1), 0, 0, 1}} {
		g := New(2, 0, 1)
		g.Set(5, []float64{0.5, 0.5}, metric, 1)
		for _, x := range [][]float64{{0, 0}, {0.3, 0.9}, {1e300, -1e300}, {1, 1}} {
			if got := g.Candidates(nil, x); !slices.Equal(got, []int32{5}) {
				t.Errorf("metric %v at %v: %v", metric, x, got)
			}
		}
	}
}
