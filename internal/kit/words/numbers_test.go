package words

import (
	"math"
	"testing"
)

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{Exact(0.00001), "0.00001"}, {Exact(-2.5e-7), "-2.5e-7"}, {Exact(1e15), "1e15"},
		{Rounded(1234.5, 2), "1200"},
		{Tabular(1234.6, 2), "1235"}, {Tabular(0.012345, 2), "0.012"}, {Tabular(1.234e20, 2), "1.2e20"},
		{Typeset(-1.5e-7, 3), "−1.5e−7"}, {Typeset(math.Inf(1), 3), "∞"},
		{Brief(-0.00001, 3), "−1e−5"}, {Brief(12_500, 3), "12.5k"}, {Brief(12_345, 5), "12345"}, {Brief(2e6, 3), "2M"},
		{Brief(math.Copysign(0, -1), 3), "0"},
	} {
		if c[0] != c[1] {
			t.Errorf("%s, want %s", c[0], c[1])
		}
	}
}
