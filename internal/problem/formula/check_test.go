package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func cube(f *Formula, low, high float64) (lows, highs []float64) {
	return slices.Repeat([]float64{low}, f.Inputs()), slices.Repeat([]float64{high}, f.Inputs())
}

const (
	sound  = ""
	gap    = "stays bounded"
	pole   = "without bound"
	region = "part of its domain"
)

var sumOfAll = strings.Join(numbered.names(MaxInputs), "+")

var domains = []struct {
	text      string
	low, high float64
	verdict   string
}{
	{"sqrt(x^2+y^2)", -1, 1, sound}, {"sqrt(1-x^2)", -1, 1, sound}, {"sqrt(1-x*x)", -1, 1, sound},
	{"1/(x^2+0.01)", -1, 1, sound}, {"1/(x^2+1e-20)", -1, 1, sound}, {"1/(x^2-2x+1.0001)", 0, 3, sound},
	{"sqrt(x^2+y^2-xy)", -1, 1, sound}, {"tan(x)", -1.5, 1.5, sound}, {"log(x)", 1e-30, 1, sound},
	{"x^x", 0, 1, sound}, {"x^0.1", 0, 1, sound}, {"asin(sin(5x))", -1, 1, sound}, {"sqrt(sin(x))", 0, math.Pi, sound},
	{"if(x>0, sqrt(x), 0)", -1, 1, sound}, {"if(|x|>0.1, 1/x, 0)", -1, 1, sound}, {"if(x==0, 1, sin(x)/x)", -1, 1, sound},
	{"atan(1/x)", -1, 1, sound}, {"exp(-1/x^2)", -1, 1, sound}, {"1/(1+exp(-1000x))", -1, 1, sound},
	{"min(10, 1/x^2)", -1, 1, sound}, {"1/(65+" + sumOfAll + ")", -1, 1, sound},

	{"sin(x)/x", -1, 1, gap}, {"sin(x)/x", -1000, 3000, gap}, {"sin(x-0.3137)/(x-0.3137)", -1, 1, gap},
	{"x log(x)", 0, 1, gap}, {"sin(1/x)", -1, 1, gap}, {"x sin(1/x)", -1, 1, gap}, {"x/|x|", -1, 2, gap},
	{"(1-cos(x))/x^2", -1, 1, gap}, {"(exp(x)-1-x)/x^2", -1, 1, gap}, {"1/x-1/sin(x)", -1, 1, gap},
	{"sin(10sqrt(x^2+y^2))/sqrt(x^2+y^2)", -1, 1, gap}, {"xy/(x^2+y^2)", -1, 1, gap}, {"sin(x-y)/(x-y)", -1, 1, gap},

	{"1/x", -1, 1, pole}, {"1/x", 0, 1, pole}, {"x^-2", -1, 2, pole}, {"1/(x-0.3137)", -1, 1, pole}, {"tan(x)", 0, 2, pole},
	{"log(x)", 0, 1, pole}, {"log(|x-0.3137|)", -1, 1, pole}, {"1/sqrt(|x|)", -1, 2, pole},
	{"1/(x^2-2)", 0, 2, pole}, {"1/(x^2-2x+1)", 0, 3.1, pole}, {"1/(1+cos(x))", 0, 4, pole}, {"1/sin(x)", 1, math.Pi, pole},
	{"y/x", -1, 1, pole}, {"(x+y)/(x-y)", -1, 1, pole}, {"1/((x-0.31)^2+(y+0.77)^2)", -1, 1, pole}, {"1/(x^2+y^2-0.5)", -1, 1, pole},
	{"1e-9/x+100x", -1, 1, pole}, {"sin(x)/(x(x-0.3137))", -1, 1, pole}, {"sin(x-y)/(x-y)+1/(x-0.3137)", -1, 1, pole},
	{"if(y>0.9, 1/x, 0)", -1, 1, pole}, {"if(x>0, log(x), 0)", -1, 1, pole}, {"1/(0.37+" + sumOfAll + ")", -1, 1, pole},
	{"atanh(x)", -1, 1, pole}, {"1/(x-1000000.3)", 1e6, 1e6 + 1, pole}, {"cot(x)", -1, 1, pole},

	{"log(x)", -1, 1, region}, {"sqrt(1-x^2-y^2)", -1, 1, region}, {"x^(1/3)", -1, 1, region}, {"asin(2x)", -1, 1, region},
	{"sqrt((x-0.3137)^2-1e-8)", -1, 1, region}, {"1/floor(x)", 0, 2, region}, {"exp(1000x)", -1, 1, region},
	{"sqrt(x)<1", -1, 1, region}, {"exp(710-1e4(x-0.3137)^2)", -1, 1, region}, {"x+1/0", -1, 1, "has no value: it divides by 0"},
}

func TestCheck(t *testing.T) {
	for _, d := range domains {
		f, err := Parse(d.text)
		if err == nil {
			err = f.Check(cube(f, d.low, d.high))
		}
		e, failed := errors.AsType[*Error](err)
		if failed != (d.verdict != sound) || failed && (!strings.Contains(e.Msg, d.verdict) || e.Isolated != (d.verdict == gap)) {
			t.Errorf("%s on %g:%g: got %v, want %q", d.text, d.low, d.high, err, d.verdict)
		}
	}
}

func TestCheckNamesThePlaceAndTheOperation(t *testing.T) {
	for text, want := range map[string]string{
		"y+log(x)":  `at character 3 ("log(x)"): the formula is undefined on part of its domain, such as at x = -1: a logarithm needs a number above 0`,
		"x+tan(2y)": `at character 3 ("tan(2y)"): the formula grows without bound near y = -0.785398: tan has a pole at every odd multiple of π/2`,
		"sin(x)/x":  `at character 1 ("sin(x)/x"): the formula stays bounded, but has no value at x = 0: it divides by 0`,
	} {
		f := mustParse(t, text)
		if got := fmt.Sprint(f.Check(cube(f, -1, 0.5))); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCheckRefusesABadBox(t *testing.T) {
	f := mustParse(t, "x")
	for _, high := range [][]float64{nil, {-1}, {math.NaN()}, {math.Inf(1)}} {
		if f.Check([]float64{0}, high) == nil {
			t.Errorf("0 to %v was accepted", high)
		}
	}
}

func TestBoundsHoldEveryValue(t *testing.T) {
	texts := []string{"x+y", "x-y", "xy", "x/y", "-x", "x^2", "x^3", "x^-1", "x^-2", "x^0.5", "x^-0.5", "x<y", "x==y", "x!=y", "if(x<0,y,z)"}
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		texts = append(texts, name+"("+strings.Join(xyz.names(functions[name].fewest), ",")+")")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range texts {
		f := mustParse(t, text)
		for range 2000 {
			box, at := make([]interval, 3), make([]float64, 3)
			for i := range box {
				at[i] = 3 * random.NormFloat64()
				box[i] = interval{at[i] - random.ExpFloat64(), at[i] + random.ExpFloat64()}
			}
			if v, bound := f.Eval(at), f.root.bound(box); finite(v) && !bound.holds(v) {
				t.Fatalf("%s is %v at %v, outside its bound %v on %v", text, v, at, bound, box)
			}
		}
	}
}

// BenchmarkCheck times formulas that use up all the work allowed.
func BenchmarkCheck(b *testing.B) {
	for name, text := range map[string]string{
		"line": "sin(x-y)/(x-y)",
		"long": strings.Repeat("sin(x^3-y)/(x^3-y)+", 100) + "1",
	} {
		f := mustParse(b, text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_ = f.Check(cube(f, -1, 1))
			}
		})
	}
}
