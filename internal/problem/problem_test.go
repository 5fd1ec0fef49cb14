package problem

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/problem/datafile"
)

func plane() *Problem {
	return Function([]Axis{{"x", 10, 14}, {"y", -1, 1}}, func(x []float64) float64 { return x[0] + 2*x[1] })
}

func draw(t *testing.T, p *Problem, seed uint64, count int) (points Points) {
	t.Helper()
	points = NoPoints(len(p.Outputs))
	stream, walk := p.Stream(seed), p.StartWalk()
	for i := range count {
		x, y, err := stream.Sample(i, walk)
		if err != nil {
			t.Fatal(err)
		}
		points.Add(slices.Clone(x), y)
	}
	return points
}

func shares(p *Problem, points Points, input int) (column []float64) {
	for _, x := range points.X {
		column = append(column, p.Inputs[input].Share(x[input]))
	}
	return column
}

func TestSamplesFollowTheirDensity(t *testing.T) {
	const count = 20000
	for _, sampling := range []Sampling{Uniform, Gaussian, Skewed} {
		p := plane()
		p.Sampling = sampling
		points := draw(t, p, 1, count)
		u, v := shares(p, points, 0), shares(p, points, 1)
		for _, r := range []float64{stat.Correlation(u, v, nil), stat.Correlation(u[1:], u[:count-1], nil)} {
			if math.Abs(r) > 4/math.Sqrt(count) {
				t.Errorf("%s samples have a correlation of %.3f", sampling, r)
			}
		}
		slices.Sort(u)
		for i := 0; i < count; i += 100 {
			want := quad.Fixed(sampling.Density, 0, u[i], 20, nil, 0) / quad.Fixed(sampling.Density, 0, 1, 20, nil, 0)
			if math.Abs(float64(i)/count-want) > 1.95/math.Sqrt(count) { // Kolmogorov's bound at 0.1%
				t.Fatalf("%s: %d samples lie below %.3f, and should be %.0f", sampling, i, u[i], want*count)
			}
		}
	}
}

func TestWalkTakesSmallStepsWithinTheWalls(t *testing.T) {
	p := plane()
	p.Sampling = Walk
	u := shares(p, draw(t, p, 1, 50000), 0)
	step := stat.StdDev(floats.SubTo(make([]float64, len(u)-1), u[1:], u[:len(u)-1]), nil)
	if low, high := slices.Min(u), slices.Max(u); low < 0 || low > 0.01 || high > 1 || high < 0.99 || math.Abs(step/walkStep-1) > 0.05 {
		t.Errorf("the walk runs from %g to %g, in steps of %g", low, high, step)
	}
}

func TestNoiseLeavesInputsAndTestPointsAlone(t *testing.T) {
	noisy := plane()
	noisy.Noise = 0.5
	with, without := draw(t, noisy, 1, 20000), draw(t, plane(), 1, 20000)
	mean, sd := stat.MeanStdDev(floats.SubTo(make([]float64, len(with.Y[0])), with.Y[0], without.Y[0]), nil)
	if math.Abs(mean) > 0.015 || math.Abs(sd-0.5) > 0.01 || !slices.Equal(with.X[99], without.X[99]) {
		t.Errorf("the noise is %g ± %g", mean, sd)
	}
	if !slices.Equal(noisy.TestPoints(1).Y[0], plane().TestPoints(2).Y[0]) {
		t.Error("the test points depend on the noise or the seed")
	}
}

func TestASampleDependsOnlyOnItsSeedAndNumber(t *testing.T) {
	for _, p := range []*Problem{plane(), counting(t, 50, 0.2, true)} {
		inOrder, stream := draw(t, p, 3, 200), p.Stream(3)
		for _, i := range []int{199, 0, 77, 76} {
			if _, y, _ := stream.Sample(i, p.StartWalk()); y[0] != inOrder.Y[0][i] {
				t.Errorf("sample %d differs when taken out of turn", i)
			}
		}
		if slices.Equal(draw(t, p, 4, 200).Y[0], inOrder.Y[0]) {
			t.Error("two seeds give the same samples")
		}
	}
}

func TestUndefinedPlacesAreSteppedRound(t *testing.T) {
	root := func(high float64) *Problem {
		return Function([]Axis{{"x", -1, high}}, func(x []float64) float64 { return math.Sqrt(x[0]) })
	}
	if floats.HasNaN(draw(t, root(3), 1, 500).Y[0]) || len(root(3).TestPoints(0).Y[0]) != 7500 || root(3).CheckOutputs() != nil {
		t.Error("an undefined value got through, or a defined one did not")
	}
	if _, _, err := root(-0.5).Stream(1).Sample(0, []float64{0}); err == nil || root(-0.5).CheckOutputs() == nil {
		t.Error("a function that is defined nowhere is accepted")
	}
}

func TestTestPointsAreCellMidpoints(t *testing.T) {
	for inputs, cells := range map[int]float64{1: 10000, 2: 100} {
		p := Function(plane().Inputs[:inputs], func([]float64) float64 { return 0 })
		seen := map[[2]float64]bool{}
		for _, x := range p.TestPoints(1).X {
			var cell [2]float64
			for k := range x {
				place := p.Inputs[k].Share(x[k])*cells - 0.5
				if cell[k] = math.Round(place); math.Abs(place-cell[k]) > 1e-6 || cell[k] < 0 || cell[k] >= cells {
					t.Fatalf("%v is no midpoint", x)
				}
			}
			seen[cell] = true
		}
		if len(seen) != 10000 {
			t.Errorf("%d inputs have %d test points", inputs, len(seen))
		}
	}
}

// counting is a table whose output is the number of its row.
func counting(t *testing.T, rows int, holdout float64, shuffle bool) *Problem {
	t.Helper()
	s := &datafile.Selection{Inputs: []string{"x"}, Outputs: []string{"row"}, Rows: rows}
	for i := range rows {
		s.X, s.Y = append(s.X, float64(i*i)), append(s.Y, float64(i))
	}
	p, err := FromData(s, holdout, shuffle)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEachEpochHasEveryRowThatIsNotHeldOut(t *testing.T) {
	for _, shuffle := range []bool{true, false} {
		p := counting(t, 50, 0.2, shuffle)
		held, samples := p.TestPoints(1).Y[0], draw(t, p, 1, 120).Y[0]
		for epoch := range slices.Chunk(samples, 40) {
			if all := slices.Sorted(slices.Values(slices.Concat(epoch, held))); !slices.Equal(all, p.Data.Y) || slices.IsSorted(epoch) == shuffle {
				t.Fatalf("shuffle %v: an epoch is %v, with %v held out", shuffle, epoch, held)
			}
		}
		if slices.Equal(samples[:40], samples[40:80]) == shuffle || slices.Equal(p.TestPoints(2).Y[0], held) {
			t.Errorf("shuffle %v: the epochs' order is wrong, or the seed does not choose the rows", shuffle)
		}
	}
}

func TestOneRowIsAlwaysLeftToLearnFrom(t *testing.T) {
	if a, b, c := counting(t, 1, 0.9, true), counting(t, 3, 0.9, true), counting(t, 9, 0, true); a.Data.HeldOut != 0 || b.Data.HeldOut != 2 || c.TestDiffers() {
		t.Errorf("%d, %d and %d rows are held out", a.Data.HeldOut, b.Data.HeldOut, c.Data.HeldOut)
	}
}

func TestTwistHidesTwoInputs(t *testing.T) {
	p := Twisted(10, 0.05, func(x []float64) float64 { return x[0] + 10*x[1] })
	s, points, farthest := p.Slice(0, 1), draw(t, p, 1, 200), 0.0
	for i, x := range points.X {
		u, v := s.Project(x)
		onSlice := s.Place(make([]float64, 10), u, v)
		farthest = max(farthest, floats.Distance(x, onSlice, 2))
		if y, _ := p.Truth(onSlice, 0); math.Abs(y-points.Y[0][i]) > 1e-12 || math.Abs(2*u-1+10*(2*v-1)-y) > 1e-12 {
			t.Fatalf("the target is %g at a sample, and %g beside it at (%g, %g)", points.Y[0][i], y, u, v)
		}
	}
	if farthest < 0.05 || farthest > 0.05*math.Sqrt(8) {
		t.Errorf("the samples lie up to %g off the slice", farthest)
	}
}

func TestReachHoldsItsShare(t *testing.T) {
	if got, want := plane().Reach(0.02), math.Sqrt(0.02/math.Pi); math.Abs(got/want-1) > 0.1 {
		t.Errorf("the reach is %g, and a disc of that area has a radius of %g", got, want)
	}
}

func TestAScanCrossesTheFirstInputOnce(t *testing.T) {
	p := plane().Scheduled(Schedule{Samples: 2000})
	p.Sampling = Scan
	points := draw(t, p, 1, 2000)
	u, v := shares(p, points, 0), shares(p, points, 1)
	for i, share := range u {
		if math.Abs(share-float64(i)/2000) > scanWidth+1e-3 {
			t.Fatalf("sample %d lies at %g of the range", i, share)
		}
	}
	if slices.Min(u) < 0 || slices.Min(u) > 0.02 || slices.Max(u) > 1 || slices.Max(u) < 0.98 || slices.Max(v[:200])-slices.Min(v[:200]) < 0.9 {
		t.Error("the scan does not cover the domain")
	}
}

func TestSamplesFollowAChange(t *testing.T) {
	constant := func(y float64) Target { return func([]float64) float64 { return y } }
	for over, want := range map[int][]float64{0: {0, 0, 8, 8, 8, 8, 8}, 4: {0, 0, 2, 4, 6, 8, 8}} {
		p := Function(plane().Inputs, constant(0)).Becoming(constant(8)).Scheduled(Schedule{Change: 2, Over: over})
		if got := draw(t, p, 1, 7).Y[0]; !slices.Equal(got, want) {
			t.Errorf("over %d samples, the outputs are %v", over, got)
		}
	}
}
