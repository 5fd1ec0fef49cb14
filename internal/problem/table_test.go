package problem

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/problem/datafile"
)

// tableOf makes a problem of rows whose last values are outputs.
func tableOf(t *testing.T, rows, outputs int, row func(i int) []float64) *Problem {
	s := &datafile.Selection{Rows: rows, Outputs: slices.Repeat([]string{"y"}, outputs)}
	for i := range rows {
		values := row(i)
		n := len(values) - outputs
		s.Inputs, s.X, s.Y = slices.Repeat([]string{"x"}, n), append(s.X, values[:n]...), append(s.Y, values[n:]...)
	}
	p, err := FromData(s, 0.2, true)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWaysOfHoldingOut(t *testing.T) {
	d := tableOf(t, 600, 1, func(i int) []float64 { return []float64{float64(i % 30), float64(i)} }).Data
	if d.Hold(Auto); d.Holding != Places || len(d.Notes) != 1 {
		t.Errorf("replicates are held out by %s, noting %q", d.Holding, d.Notes)
	}
	for seed := range uint64(5) {
		d.Hold(Last)
		if train, test := d.Split(seed); slices.Max(train) != 479 || slices.Min(test) != 480 || len(test) != 120 || slices.IsSorted(test) {
			t.Errorf("the last rows are %v", test)
		}
		d.Hold(Places)
		train, test := d.Split(seed)
		leaks := slices.ContainsFunc(test, func(a int) bool { return slices.ContainsFunc(train, func(b int) bool { return a%30 == b%30 }) })
		if leaks || len(test) != 120 || len(train) != 480 {
			t.Errorf("whole places give the test rows %v", test)
		}
	}
}

func TestRowsAreHeldOutAtRandomUnlessManyPlacesRepeat(t *testing.T) {
	for _, places := range []int{4, 600} {
		d := tableOf(t, 600, 1, func(i int) []float64 { return []float64{float64(i % places), float64(i)} }).Data
		if d.Hold(Auto); d.Holding != Random || d.Notes != nil {
			t.Errorf("%d places are held out by %s, noting %q", places, d.Holding, d.Notes)
		}
	}
}

func TestTestRowsKeepTheSharesOfTheClasses(t *testing.T) {
	classes := slices.Concat(slices.Repeat([]float64{0}, 150), slices.Repeat([]float64{1}, 39), slices.Repeat([]float64{2}, 10), []float64{3})
	for holding, replicates := range map[Holding]int{Random: 1, Places: 2} {
		d := tableOf(t, len(classes), 1, func(i int) []float64 { return []float64{float64(i / replicates), classes[i]} }).Data
		d.Class = &datafile.Category{Levels: []string{"a", "b", "c", "d"}}
		d.Hold(holding)
		for seed := range uint64(50) {
			var counts [4]int
			_, test := d.Split(seed)
			for _, row := range test {
				counts[int(d.Y[row])]++
			}
			for class, want := range []int{30, 8, 2} {
				if miss := counts[class] - want; max(miss, -miss) >= replicates || counts[3] > 0 {
					t.Fatalf("by %s, seed %d holds out %v of the classes", holding, seed, counts)
				}
			}
		}
	}
}

func TestImportanceFindsBendsAndProductsAndNotNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shares := tableOf(t, 1000, 2, func(int) []float64 {
		x := make([]float64, 6)
		for i := range x {
			x[i] = 2*random.Float64() - 1
		}
		return append(x, 1000*(x[4]*x[4]+0.1*random.NormFloat64()), x[1]*x[2])
	}).Importance()
	for i, want := range []float64{0, 0.25, 0.25, 0, 0.5, 0} {
		if math.Abs(shares[i]-want) > 0.03+want/2 {
			t.Errorf("the shares are %.2f; that of input %d should be near %v", shares, i, want)
		}
	}
}
