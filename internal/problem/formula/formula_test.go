package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func mustParse(t testing.TB, text string) *Formula {
	t.Helper()
	f, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

const x, y, z = 0.3, -0.7, 2.0

var values = map[string]float64{
	"sin(2πx)*y^2": math.Sin(2*math.Pi*x) * y * y, "2x+1": 1.6, "x**2": 0.09,
	"exp(-(x1^2+x2^2)/0.1)": math.Exp(-5.8), "max(a, b, c)": 2, "MIN(X,Y)": y,
	"-x^2": -0.09, "2^3^2": 512, "2^-1": 0.5, "−x": -x, "1-2-3": -4, "8/4/2": 1, "1/2x": 0.15,
	"1e-3": 0.001, "2E+1": 20, "2e": 2 * math.E, "2e-x": 2*math.E - x, "2exp(0)": 2, ".5x": 0.15,
	"x<0.5": 1, "x>=0.5": 0, "x≠y": 1, "x==x": 1, "0<x<0.2": 0, "0<x≤0.3": 1, "-1<y<0": 1,
	"x>0 and y>0": 0, "x>0 or y>0": 1, "(x>0)&(y<0)": 1, "x<0 ? 1 : y<0 ? 2 : 3": 2,
	"z = x+y": x + y, "y=2x": 0.6, "f(x, y) = xy": x * y, "np.sin(x)": math.Sin(x), "Math.PI": math.Pi, "2np.pi": 2 * math.Pi,
	"x y": x * y, "2(x+1)": 2.6, "(x)(y)": x * y, "(x+1)2": 2.6, "2pix": 2 * math.Pi * x, "xsin(y)": x * math.Sin(y),
	"x1x2": x * y, "x_1+x₂": x + y, "x²y": 0.09 * y, "z⁻¹": 0.5, "z¹⁰": 1024, "x^2y": 0.09 * y, "sin²(x)+cos^2(x)": 1,
	"x×y·z÷4": x * y / 2, "x.^2.*y": 0.09 * y, "√4x": 0.6, "（x＋1）": 1.3,
	"|y|": 0.7, "2|y|": 1.4, "||y|-1|": 0.3, "|x||y|": 0.21, "|y|x": 0.21, "|x-|y||": 0.4, "|(2|y|)|": 1.4,
	"if(y>0, sqrt(y), 5)": 5, "np.where(x>0, 1, 2)": 1, "y%1": 0.3, "log(e)": 1, "log(8, 2)": 3, "log10(100)": 2,
	"clip(z,0,1)": 1, "step(y)": 0, "relu(x)": x, "sgn(y)": -1, "hypot(3,4)": 5, "arctan2(1,1)": math.Pi / 4,
	"sec(x)cos(x)": 1, "csc(x)sin(x)": 1, "cot(x)tan(x)": 1, "sigmoid(0)": 0.5,

	"x(1)^2 + 3*x(2)": 0.09 + 3*y, "sin(2*x(1)).*x(3)": math.Sin(2*x) * z, "X(:, 1) - x (2)": 1, "x(x+3)": 0.99, "x(2.5)": 0.75, "x(2+1)": 0.9,
	"y <- sin(3*x)": math.Sin(0.9), "z <- x*y": x * y, "f<-x+1": 1.3, "f <- function(x, y) { x - y }": 1, "y := 2x": 0.6, "=2*x": 0.6,
	"t<-0.5": 0, "t<-0.5 ? 1 : t": x, "f <- 3": 3, "y<-0.5": 1, "y<-x": 1, "y < -2x": 1, "y<-2x ? 5 : 6": 5, "y<-x and x>0": 1, "if(y<-2x, 5, 6)": 5,
	"@(x,y) x.*cos(y);": x * math.Cos(y), "f = @(x) x(1)-x(2)": 1, "lambda u, v: u - v": 1, "t -> 2t": 0.6, "(x, y) => x - y": 1,
	"exp(-t)*sin(5*t)": math.Exp(-x) * math.Sin(1.5), "sin(2πt)": math.Sin(2 * math.Pi * x), "f(x, t) = x - t": 1,
	"f(speed, tau) = speed - tau": 1, "f(tau) = tau": x, "f(t) = 2x": 0.6, "f(y, x) = x - y": 1, "torch.sin(x)": math.Sin(x),
	`\frac{1}{1+e^{-4x}}`: 1 / (1 + math.Exp(-1.2)), "e^{-3x^2}": math.Exp(-0.27), `$y = 2\pi x \cdot 2$`: 4 * math.Pi * x,
	`\sqrt{x_{1}^{2}+x_2^2}`: math.Hypot(x, y), `\sqrt[3]{8}\,x`: 0.6, `\left|y\right|\times\left[x+1\right]`: 0.91, `1/\dfrac{1}{2}x`: 0.6,
	`\sin 2\pi x \cos y + 1`: math.Sin(2*math.Pi*x)*math.Cos(y) + 1, `\sin^{2}{\left(x \right)} + \cos^2 x`: 1, `\sin\frac{x}{2}`: math.Sin(0.15),
	`\log_{10} 100 + \log_2(8) + \ln\mathrm{e}`: 6, `\operatorname{sgn}(y)`: -1, `x \le 1`: 1, `\sin\theta`: math.Sin(x),
	`\[ y = x^2 \]`: 0.09, `f\left(x\right) = x^{2}3`: 0.27,
}

func TestValues(t *testing.T) {
	for text, want := range values {
		if got := mustParse(t, text).Eval([]float64{x, y, z}); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func TestTheHighestVariableSetsTheInputs(t *testing.T) {
	for text, want := range map[string]string{"3": "x", "y": "x y", "z = x": "x", "z": "x y z", "b": "a b", "X3": "x1 x2 x3",
		"x(2)": "x1 x2", "y <- sin(x)": "x", "exp(-t)": "t", "@(r, phi) r": "r phi",
	} {
		f := mustParse(t, text)
		if names := strings.Fields(want); !slices.Equal(f.Names(), names) || f.Inputs() != len(names) {
			t.Errorf("%s has inputs %v, want %s", text, f.Names(), want)
		}
	}
}

var mistakes = []struct {
	text string
	pos  int
	says string
}{
	{"", 1, "empty"}, {"z =", 4, "empty"}, {"x+", 3, "stops short"}, {"x+*2", 3, "missing"},
	{"π + sni(x)", 5, "did you mean sin?"}, {"foo(x)", 1, "unknown function"}, {"sinc(x)", 1, "unknown function"},
	{"2t+x", 2, "unknown name"}, {"y2", 1, "y^2"}, {"x0", 1, "x1 to x64"}, {"x65", 1, "x1 to x64"},
	{"x+x2", 3, "keep to one"}, {"ax+b", 2, "keep to one"}, {"sinx", 1, "sin(x)"}, {"sin x", 1, "brackets"},
	{"sin^-1(x)", 1, "asin"}, {"sin(x", 4, "needs a )"}, {"x)", 2, "never opened"}, {"|x", 1, "needs a |"},
	{"|2|x|-1|", 5, "two ways"}, {"0,5x", 2, "point"}, {"2 3", 3, "operator"}, {"x 1", 3, "operator"},
	{"1.2.3", 1, "decimal point"}, {"1e999", 1, "too large"}, {"x[0]", 2, "round brackets"}, {"x;y", 2, "no meaning"},
	{"y(1)+y(2)", 1, "write x1, x2"}, {"x(0)", 1, "write x1, x2"}, {"@(p) p(1)", 6, "write x1, x2"}, {"x(1)+y", 6, "keep to one"}, {"y<-sin(3*x)", 2, "two ways"},
	{"u*v", 1, "heading"}, {"f(t) = t*x", 10, "heading"}, {`\sum_i x`, 1, "LaTeX"}, {`\frac12`, 1, "braces"}, {`\sin x/2`, 2, "brackets"}, {`\pix`, 1, "LaTeX"},
	{"x=1", 2, "=="}, {"x+y=1", 4, "=="}, {"sin(x)=1", 7, "=="}, {"max(x)", 1, "2 arguments or more"}, {"sin(x,y)", 1, "1 argument, not 2"},
	{"0<(0<x<1)<1", 5, "chain"}, {"0<x<y<1", 6, "chain"}, {"x?1", 2, "needs a :"},
	{strings.Repeat("x", MaxLength+1), MaxLength + 1, "at most 2000"},
	{strings.Repeat("(", MaxLength), MaxDepth + 2, "nested"}, {strings.Repeat("-", MaxLength), MaxDepth + 2, "nested"},
}

func TestErrorsPointAtTheirPlace(t *testing.T) {
	for _, m := range mistakes {
		_, err := Parse(m.text)
		if e, ok := errors.AsType[*Error](err); !ok || e.Pos != m.pos || !strings.Contains(e.Msg, m.says) {
			t.Errorf("%.30s: got %v, want %q at character %d", m.text, err, m.says, m.pos)
		}
	}
}

func TestFormulasAtTheLimitsAreRead(t *testing.T) {
	mustParse(t, strings.Repeat("(", MaxDepth)+"x"+strings.Repeat(")", MaxDepth))
	mustParse(t, strings.Repeat("π", MaxLength))
}

func TestEvalDoesNotAllocate(t *testing.T) {
	f, at := mustParse(t, "if(x<y, max(x,y,1), sin(2πx)*y^3)"), []float64{x, y}
	if n := testing.AllocsPerRun(100, func() { f.Eval(at) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
	if got := f.Eval(at[:1]); !math.IsNaN(got) {
		t.Errorf("too few inputs gave %v", got)
	}
}

func FuzzParse(f *testing.F) {
	for text := range values {
		f.Add(text)
	}
	for _, m := range mistakes {
		f.Add(m.text)
	}
	for _, d := range domains {
		f.Add(d.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Parse(text)
		if err == nil {
			low, high := cube(formula, -1, 2)
			err = formula.Check(low, high)
			if err == nil && !finite(formula.Eval(low)) {
				t.Fatal("Check missed a fault at a corner")
			}
		}
		if e, ok := errors.AsType[*Error](err); err != nil && (!ok || e.Pos < 1 || e.Pos > len([]rune(text))+1) {
			t.Fatalf("an error without a place: %v", err)
		}
	})
}

func BenchmarkEval(b *testing.B) {
	f, at := mustParse(b, "sin(2πx)*y^2"), []float64{x, y}
	for b.Loop() {
		f.Eval(at)
	}
}

func Example() {
	f, _ := Parse("z = 2xy + 1/(x - 0.3137)")
	fmt.Printf("%v %.3f\n", f.Names(), f.Eval([]float64{1, 2}))
	fmt.Println(f.Check([]float64{-1, -1}, []float64{1, 1}))
	_, err := Parse("1 + sqr(x)")
	fmt.Println(err)
	// Output:
	// [x y] 5.457
	// at character 11 ("1/(x - 0.3137)"): the formula grows without bound near x = 0.3137: it divides by 0
	// at character 5 ("sqr"): unknown function; did you mean sqrt?
}
