package lwpr

import (
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"fieldlab/internal/kit/vector"
)

// sameRun trains two learners side by side, and demands the same numbers of both.
func sameRun(t *testing.T, a, b *Learner, points []point) {
	t.Helper()
	for i, p := range points {
		got, errA := a.Learn(p.x, p.y)
		want, errB := b.Learn(p.x, p.y)
		if got != want || errA != nil || errB != nil {
			t.Fatalf("sample %d: %v (%v) against %v (%v)", i+1, got, errA, want, errB)
		}
	}
	for _, p := range points[:200] {
		value, _ := a.PredictValue(p.x)
		if got, want := mustPredict(t, a, p.x), mustPredict(t, b, p.x); got != want || value != want.Value {
			t.Fatalf("at %v: %v, or alone %v, against %v", p.x, got, value, want)
		}
	}
	if !reflect.DeepEqual(fieldsOf(a), fieldsOf(b)) {
		t.Fatal("the fields differ")
	}
}

func TestIndexGivesTheSameRunAsAScan(t *testing.T) {
	for _, v := range variants() {
		if v.inputs > 2 {
			continue
		}
		t.Run(v.name, func(t *testing.T) {
			points := draw(1, 12_000, v.inputs, wave)
			for _, p := range points[len(points)/2:] {
				p.x[0] *= 1.5 // beyond the grid's box
			}
			indexed, scanning := mustNew(t, v.inputs, v.settings), mustNew(t, v.inputs, v.settings)
			indexed.planar, scanning.planar, scanning.index = false, false, nil
			sameRun(t, indexed, scanning, points)
		})
	}
}

var almostOne = 1 + 0x1p-30

func TestPlanarGivesTheSameRunAsTheGeneralCode(t *testing.T) {
	if almostOne*almostOne-(1+0x1p-29) != 0 {
		t.Skip("this build fuses multiplications with additions, each time in its own way")
	}
	for _, v := range variants() {
		fast, general := mustNew(t, v.inputs, v.settings), mustNew(t, v.inputs, v.settings)
		if !fast.planar {
			continue
		}
		t.Run(v.name, func(t *testing.T) {
			general.planar, general.index = false, nil
			sameRun(t, fast, general, draw(2, 12_000, 2, named("sinsine")))
		})
	}
}

func TestDecay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, x := range rapid.SliceOfN(rapid.Float64Range(0, decayLimit), 100, 100).Draw(t, "arguments") {
			if got, want := decay(x), math.Exp(-x); !(math.Abs(got/want-1) < 1e-13) {
				t.Fatalf("decay(%v) = %v, want %v", x, got, want)
			}
		}
	})
}

func TestNoAllocationOnceWarm(t *testing.T) {
	for _, v := range variants() {
		v.settings.FieldLimit, v.settings.WPrune, v.settings.AddThreshold = 10, 1, 0
		l, points := mustNew(t, v.inputs, v.settings), draw(1, 2000, v.inputs, wave)
		pass := func() {
			for _, p := range points {
				_, _ = l.Learn(p.x, p.y)
				_, _ = l.Predict(p.x)
			}
		}
		if n := testing.AllocsPerRun(2, pass); n != 0 || l.failure != "" {
			t.Errorf("%s: %v allocations in %d samples %s", v.name, n, len(points), l.failure)
		}
	}
}

func TestTilesAndBandsMatchThePlainProducts(t *testing.T) {
	for n := 1; n <= 9; n++ {
		s, rows := shape{inputs: n}, draw(1, n+2, n, wave)
		full, metric := make([]float64, n*n), make([]float64, n*n)
		for i := range n {
			copy(full[i*n+i:], rows[i].x[i:])
		}
		factor, tiled := s.pack(full), newPenaltySlope(s)
		s.metric(metric, factor)
		tiled.find(factor, n)
		offset, q := make([]float64, n), 0.0
		got := (&Learner{shape: s, work: workspace{residual: make([]float64, n)}}).distance(&field{Factor: factor, Centre: rows[n+1].x}, rows[n].x, math.Inf(1))
		subtract(offset, rows[n].x, rows[n+1].x)
		for i := range n {
			q += offset[i] * vector.Dot(offset, metric[i*n:])
			for j := i; j < n; j++ {
				if want := vector.Dot(full[i*n:][:n], metric[j*n:]); math.Abs(tiled.row(i)[j-i]-want)+math.Abs(tiled.diagonal(j)-metric[j*n+j]) > 1e-12 {
					t.Errorf("%d inputs: entry %d, %d of LD is %v, not %v", n, i+1, j+1, tiled.row(i)[j-i], want)
				}
			}
		}
		if math.Abs(got-q) > 1e-12 {
			t.Errorf("%d inputs: the distance is %v, not %v", n, got, q)
		}
	}
}

func TestALazyPenaltyGivesNearlyTheSameFields(t *testing.T) {
	for _, inputs := range []int{3, 6} {
		s := with(func(s *Settings) { s.InitD, s.InitAlpha, s.Penalty = []float64{2}, 20, 1e-6 })
		lazy, exact, none, points := mustNew(t, inputs, s), mustNew(t, inputs, s), mustNew(t, inputs, s), draw(1, 4000, inputs, wave)
		exact.lazyPenalty, none.lazyPenalty, none.settings.Penalty = false, false, 0
		gap := func(l *Learner) (sum float64) {
			train(t, l, points)
			for i, f := range l.fields[:5] {
				sum += floats.Distance(f.Factor, exact.fields[i].Factor, 2)
			}
			return sum
		}
		gap(exact)
		if got, whole := gap(lazy), gap(none); !lazy.lazyPenalty || got > whole/2 {
			t.Errorf("%d inputs: the factors are off by %v, and with no penalty by %v", inputs, got, whole)
		}
	}
}
