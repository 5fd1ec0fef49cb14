package ticks

import (
	"fmt"
	"testing"
)

func TestTicksAreRoundAndInRange(t *testing.T) {
	even := func(low, high, most float64) []float64 { values, _ := Even(low, high, most); return values }
	for i, c := range []struct{ got, want []float64 }{
		{even(-1, 1, 3), []float64{-1, 0, 1}},
		{even(0, 100_000, 5.5), []float64{0, 20_000, 40_000, 60_000, 80_000, 100_000}},
		{even(0, 2, 2), []float64{0, 1, 2}},
		{even(11, 19, 1), []float64{12, 14, 16, 18}},
		{even(3, 3, 5), nil},
		{Powers(2, 300, 1, 1, 3), []float64{3, 10, 30, 100, 300}},
		{Powers(0.5, 1e5, 2, 1), []float64{1, 100, 10_000}},
		{[]float64{RoundUp(2), RoundUp(2.1), RoundUp(51), RoundDown(49)}, []float64{2, 5, 100, 20}},
	} {
		if fmt.Sprint(c.got) != fmt.Sprint(c.want) {
			t.Errorf("case %d: %v, want %v", i, c.got, c.want)
		}
	}
}
