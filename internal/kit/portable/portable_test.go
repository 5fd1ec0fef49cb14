package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	values := []float64{0, 0.5, -0.5, 1, -1, 2, 3, 1e-300, 1e-9, 700, -740, 800, -800, 1e10, math.Pi, math.Inf(1), math.Inf(-1), math.NaN()}
	for range 500 {
		values = append(values, r.NormFloat64()*math.Pow(10, 4*r.Float64()-3))
	}
	check := func(name string, x, y, got, want, slack float64) {
		if got != want && !(math.IsNaN(got) && math.IsNaN(want)) && !(math.Abs(got-want) <= slack+1e-14*math.Abs(want)) {
			t.Errorf("%s(%g, %g) is %g, not %g", name, x, y, got, want)
		}
	}
	for _, x := range values {
		check("Sin", x, 0, Sin(x), math.Sin(x), 0)
		check("Cos", x, 0, Cos(x), math.Cos(x), 0)
		check("Exp", x, 0, Exp(x), math.Exp(x), 1e-320)
		check("Exp2", x, 0, Exp2(x), math.Exp2(x), 0)
		check("Log", x, 0, Log(x), math.Log(x), 0)
		check("Tanh", x, 0, Tanh(x), math.Tanh(x), 0)
		for _, y := range values[:60] {
			check("Pow", x, y, Pow(x, y), math.Pow(x, y), 1e-300)
			check("Atan2", x, y, Atan2(x, y), math.Atan2(x, y), 0)
			check("Hypot", x, y, Hypot(x, y), math.Hypot(x, y), 0)
		}
	}
}
