package problem

import (
	"fmt"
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
	if places, leaked := d.Replicates(); places != 30 || leaked < 0.99 {
		t.Errorf("%d places, and %v leaked", places, leaked)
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

func TestExtremes(t *testing.T) {
	const none = "[] 0 false"
	usual := func(more ...float64) []float64 {
		for i := range 100 {
			more = append(more, 20+float64(i%50))
		}
		return more
	}
	for _, c := range []struct {
		column []float64
		want   string
	}{
		{usual(), none}, {usual(150), none}, {usual(0, 0, 0), none}, {[]float64{-1, -1, 0, 1, 2, 3, 4, 5}, none}, {[]float64{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, none},
		{usual(-999), "[-999] 1 true"}, {usual(-9.99, -9.99), "[-9.99] 2 true"}, {usual(9999, 9999, 9999), "[9999] 3 true"},
		{usual(-1, -1), "[-1] 2 true"}, {usual(-200, -200, -200, -200), "[-200] 4 true"},
		{usual(-0.99), "[-0.99] 1 true"}, {usual(300, 85), none},
		{[]float64{0, 1, 0, -999, 1}, "[-999] 1 true"}, {usual(4500), "[4500] 1 false"}, {usual(-700, 800.5), "[-700 800.5] 2 false"},
	} {
		if e := extremeOf(c.column, 1); fmt.Sprint(e.Values, e.Rows, e.Code) != c.want {
			t.Errorf("%v…: got %+v, want %s", c.column[:4], e, c.want)
		}
	}
}
