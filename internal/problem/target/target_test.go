package target

import (
	"math"
	"testing"
)

func TestThePapersFunctionsAreAsPrinted(t *testing.T) {
	printed := map[string]func(x, y float64) float64{
		"ridge": func(x, y float64) float64 {
			return max(math.Exp(-10*x*x), math.Exp(-50*y*y), 1.25*math.Exp(-5*(x*x+y*y)))
		},
		"sine":    func(x, y float64) float64 { return math.Sin(4 * math.Pi * ((x+1)/2 + (y+1)/2)) },
		"sinsine": func(x, y float64) float64 { return math.Sin(2*math.Pi*x + 4*math.Pi*math.Cos(math.Pi*y/2)) },
	}
	for name, want := range printed {
		f, _ := Named(name)
		for x := -1.0; x <= 1; x += 0.13 {
			for y := -1.0; y <= 1; y += 0.07 {
				if got := f.Eval([]float64{x, y}); math.Abs(got-want(x, y)) > 1e-12 {
					t.Fatalf("%s(%g, %g) = %g, want %g", name, x, y, got, want(x, y))
				}
			}
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		name string
		x    []float64
		want float64
	}{
		{"arm", []float64{0, 0}, 1},
		{"arm", []float64{0, 1}, 0.1},
		{"step", []float64{0.49}, 1},
		{"step", []float64{0.5}, 0},
		{"sinusoid", []float64{math.Pi / 2}, 1},
		{"constant", []float64{0.3}, 5},
		{"pyramid", []float64{0.25, -0.5}, 0.5},
	} {
		if f, _ := Named(c.name); math.Abs(f.Eval(c.x)-c.want) > 1e-12 {
			t.Errorf("%s(%v) = %g, want %g", c.name, c.x, f.Eval(c.x), c.want)
		}
	}
	if _, ok := Named("nothing"); ok {
		t.Error("an unknown name was found")
	}
}
