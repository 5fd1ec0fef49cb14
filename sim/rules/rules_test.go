package rules_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/model"
	"fieldlab/sim/learner"
	"fieldlab/sim/rules"
)

func Example() {
	s := rules.Defaults()
	s.DistinctSamples = 100
	l, _ := rules.New(1, s, 1)
	for age := range 100 {
		_, _ = l.Learn([]float64{float64(age)}, 12+0.9*float64(min(age, 40)))
	}
	for _, r := range l.Rules() {
		fmt.Println(text(r))
	}
	// Output:
	// x0≤40: 12 + 0.9·x0
	// x0>40: 48
}

func text(r rules.Rule) string {
	var tests []string
	for _, c := range r.If {
		if c.Above != nil {
			tests = append(tests, fmt.Sprintf("x%d>%g", c.Column, *c.Above))
		}
		if c.AtMost != nil {
			tests = append(tests, fmt.Sprintf("x%d≤%g", c.Column, *c.AtMost))
		}
		if c.In != nil {
			tests = append(tests, fmt.Sprintf("x%d∈%v", c.Column, c.In))
		}
	}
	answer := fmt.Sprint(r.Constant)
	for _, t := range r.Slopes {
		answer += fmt.Sprintf(" + %g·x%d", t.Slope, t.Column)
	}
	return strings.Join(tests, " ") + ": " + answer
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// fitted shows a learner a table once. Each row ends in its output.
func fitted(rows [][]float64, change func(*rules.Settings)) *rules.Learner {
	s, inputs := rules.Defaults(), len(rows[0])-1
	if s.DistinctSamples = len(rows); change != nil {
		change(&s)
	}
	l := must(rules.New(inputs, s, 1))
	for _, row := range rows {
		must(l.Learn(row[:inputs], row[inputs]))
	}
	return l
}

// table has inputs from −1 to 1.
func table(rows, inputs int, noise float64, f func(x []float64) float64) (all [][]float64) {
	r := rand.New(rand.NewPCG(1, 2))
	for range rows {
		x := make([]float64, inputs)
		for i := range x {
			x[i] = 2*r.Float64() - 1
		}
		all = append(all, append(x, f(x)+noise*r.NormFloat64()))
	}
	return all
}

func is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// The rules are read from their JSON, and worked out in the user's units. The model scales its
// inputs, and many of them equal a bound.
func TestTheListedRulesAreTheModel(t *testing.T) {
	const rows = 1500
	s := rules.Defaults()
	s.DistinctSamples = rows
	m := must(model.New(model.Design{
		Kind: kinds.Named("rules"), Outputs: model.Numbers("y"),
		Inputs: model.Columns{
			{Name: "clay", Type: model.Category, Levels: []string{"a", "b", "c", "d"}}, {Name: "dose", Type: model.Number},
			{Name: "wet", Type: model.Category, Levels: []string{"no", "yes"}}, {Name: "time", Type: model.Number},
		},
		Scalings: append(slices.Repeat([]model.Scaling{{Offset: 0.5, Scale: 0.5}}, 4),
			model.Scaling{Offset: 0.47, Scale: 0.43}, model.Scaling{Offset: 0.5, Scale: 0.5}, model.Scaling{Offset: 1.7e9 + 333, Scale: 777}, model.Scaling{Offset: 31, Scale: 17}),
		NewLearner: func(int) (learner.Learner, error) { return rules.New(7, s, 1) },
	}))
	r := rand.New(rand.NewPCG(1, 2))
	draw := func(spread int) (cells, x []float64) {
		clay, dose, wet, time := r.IntN(4), float64(r.IntN(10*spread))/10, float64(r.IntN(2)), 1.7e9+float64(r.IntN(1000*spread))
		x = []float64{0, 0, 0, 0, dose, wet, time}
		x[clay] = 1
		return []float64{float64(clay), dose, wet, time}, x
	}
	for range rows {
		c, x := draw(1)
		y := 20*(x[0]+x[2]) + 9*is(c[1] > 0.3) + 6*c[2] + (c[3]-1.7e9)/100*c[1] + 0.2*r.NormFloat64()
		must(m.Learn(x, []float64{y}))
	}
	var listed []struct {
		If []struct {
			Column        int
			Above, AtMost *float64
			In            []float64
		}
		Constant, Least, Most float64
		Slopes                []struct {
			Column int
			Slope  float64
		}
	}
	printed := must(json.Marshal(m.Predictors[0].Learner.(*rules.Learner).Rules()))
	if err := json.Unmarshal(printed, &listed); err != nil || len(listed) != 8 {
		t.Fatal(len(listed), err)
	}
	for _, want := range []string{`"in":[0,2]`, `"atMost":0.3}`, `{"column":2,"in":[1]}`} {
		if !strings.Contains(string(printed), want) {
			t.Errorf("no rule has %s", want)
		}
	}
	for i := range 3000 {
		c, x := draw(1 + i%2)
		var answers []float64
		for _, rule := range listed {
			holds, y := true, rule.Constant
			for _, test := range rule.If {
				v := c[test.Column]
				holds = holds && (test.Above == nil || v > *test.Above) && (test.AtMost == nil || v <= *test.AtMost) && (test.In == nil || slices.Contains(test.In, v))
			}
			for _, term := range rule.Slopes {
				y += term.Slope * c[term.Column]
			}
			if holds {
				answers = append(answers, min(max(y, rule.Least), rule.Most))
			}
		}
		if got := must(m.Predict(x))[0].Value; len(answers) != 1 || math.Abs(got-answers[0]) > 1e-7 {
			t.Fatalf("at %v the rules give %v, and the model %v", c, answers, got)
		}
	}
}

func TestItFindsTheFewRoundRulesOfATarget(t *testing.T) {
	for name, c := range map[string]struct {
		f       func(x []float64) float64
		noise   float64
		classes int
		want    string
	}{
		"a plane": {func(x []float64) float64 { return 3 + 2*x[1] - 0.5*x[3] }, 0, 0, `^: 3 \+ 2·x1 \+ -0.5·x3$`},
		"noise":   {func([]float64) float64 { return 7 }, 1, 0, `^: 7$`},
		"a jump":  {func(x []float64) float64 { return 5 * is(x[2] > 0.37) }, 0, 0, `^x2≤0.37: 0\nx2>0.37: 5$`},
		"classes": {func(x []float64) float64 { return is(x[0] > 0.5) * (1 + is(x[1] > -0.2)) }, 0, 3, `^x0≤0.5: 0\nx0>0.5 x1≤-0.2: 1\nx0>0.5 x1>-0.2: 2$`},
	} {
		var lines []string
		for _, r := range fitted(table(2000, 4, c.noise, c.f), func(s *rules.Settings) { s.Classes = c.classes }).Rules() {
			lines = append(lines, text(r))
		}
		if got := strings.Join(lines, "\n"); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

// No one cut of this target gains anything.
func TestACutIsKeptForWhatItMakesPossible(t *testing.T) {
	var rows [][]float64
	for i := range 80 {
		a, b := float64(i%2), float64(i/2%2)
		rows = append(rows, []float64{a, b, is(a != b)})
	}
	l := fitted(rows, func(s *rules.Settings) { s.Classes = 2 })
	for _, row := range rows[:4] {
		if p := l.Probabilities(row[:2]); must(l.Predict(row[:2])).Value != row[2] || p[int(row[2])] < 0.95 || min(p[0], p[1]) <= 0 {
			t.Errorf("%v has the probabilities %v", row, p)
		}
	}
	for _, y := range []float64{-1, 0.5, 2, 1e30} {
		if _, err := l.Learn([]float64{0, 0}, y); !errors.Is(err, learner.ErrSample) {
			t.Errorf("the class %v gives %v", y, err)
		}
	}
}

func TestMoreRulesFitBetterAndKeepTheLimits(t *testing.T) {
	f := func(x []float64) float64 { return math.Sin(3*x[0])*x[1] + x[2] + x[3] + x[4] }
	rows, last := table(3000, 5, 0.05, f), math.Inf(1)
	for _, limit := range []int{1, 4, 16} {
		l, squares := fitted(rows[:2000], func(s *rules.Settings) { s.RuleLimit, s.Terms = limit, 4 }), 0.0
		for _, row := range rows[2000:] {
			squares += math.Pow(must(l.Predict(row[:5])).Value-row[5], 2)
		}
		if squares >= last || len(l.Rules()) != limit || slices.ContainsFunc(l.Rules(), func(r rules.Rule) bool { return len(r.Slopes) > 4 }) {
			t.Errorf("a limit of %d gives %d rules and a squared error of %g, after %g", limit, len(l.Rules()), squares, last)
		}
		last = squares
	}
}

func TestARestHarmsNothingElsewhere(t *testing.T) {
	f := func(x []float64) float64 { return math.Sin(2*x[0]) * math.Cos(x[1]) }
	rows := table(12_000, 2, 0.02, f)
	mae := func(l learner.Learner) (sum float64) {
		for _, row := range rows[:500] {
			sum += math.Abs(must(l.Predict(row[:2])).Value-f(row)) / 500
		}
		return sum
	}
	for _, memory := range []int{0, 3000} {
		start := fitted(rows[:2000], func(s *rules.Settings) { s.DistinctSamples, s.Memory = 0, memory })
		for _, ranges := range [][2]float64{{1e-3, 1e-3}, {0, 1}} {
			l := start.Clone()
			for _, row := range rows[2000:] {
				x := []float64{0.3 + ranges[0]*row[0], ranges[1] * row[1]}
				must(l.Learn(x, f(x)+row[2]-f(row)))
			}
			if before, after := mae(start), mae(l); after > 1.5*before {
				t.Errorf("memory %d, ranges %v: the error has gone from %g to %g", memory, ranges, before, after)
			}
		}
	}
}

// Awkward streams mix repeats, lines, and numbers of every size.
func TestAwkwardSamplesStayFinite(t *testing.T) {
	sizes := []float64{0, 1e-300, 1e-20, 1e-6, 1, 1e6, 1e20, 1e300}
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 0))
		x := make([]float64, 1+r.IntN(4))
		l := must(rules.New(len(x), rules.Defaults(), 1))
		for range 4 {
			size, outputSize, changing := sizes[r.IntN(len(sizes))], min(1e49, sizes[r.IntN(len(sizes))]), r.IntN(len(x)+1)
			for range r.IntN(30) {
				v := r.NormFloat64()
				for i := range changing {
					x[i] = size * (v + float64(seed%3)*r.Float64())
				}
				must(l.Learn(x, outputSize*math.Sin(3*v)))
				if p := must(l.Predict(x)); !(math.Abs(p.Value) < 1e51 && p.Confidence > 0) {
					t.Fatalf("seed %d: got %+v", seed, p)
				}
			}
			must(json.Marshal(slices.Collect(l.Fields()))) // JSON has no NaN
			if _, err := rules.Load(must(l.MarshalJSON())); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}

func small() *rules.Learner {
	return fitted(table(60, 1, 0.01, func(x []float64) float64 { return math.Abs(x[0]) }), nil)
}

func TestDamageIsNamed(t *testing.T) {
	good := string(must(small().MarshalJSON()))
	for _, c := range []struct{ old, new, cause string }{
		{`"inputs":1`, `"inputs":2`, "the columns make 1"},
		{`"scale":1`, `"scale":0`, "needs a scale"},
		{`"ruleLimit":8`, `"ruleLimit":1`, "do not fit its settings"},
		{`"column":0`, `"column":1`, "rule 1"},
		{`"terms":6`, `"terms":6,"classes":2`, "no class"},
		{`"stale"`, `"next":{"rows":61},"stale"`, "next search"},
	} {
		_, err := rules.Load([]byte(strings.ReplaceAll(good, c.old, c.new)))
		if !errors.Is(err, learner.ErrDamaged) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s as %s: got %v, want %q", c.old, c.new, err, c.cause)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(must(small().MarshalJSON()))
	f.Add(must(small().MarshalFrozen()))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := rules.Load(data)
		if err != nil {
			if !errors.Is(err, learner.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		for i := range 30 { // Another number of inputs is refused.
			if p, _ := l.Learn([]float64{float64(i)}, 1); math.IsNaN(p) || math.IsInf(p, 0) {
				t.Fatalf("at %d it answers %v", i, p)
			}
		}
		for f := range l.Fields() {
			if len(f.Centre) != l.Inputs {
				t.Fatal(f)
			}
		}
	})
}

func BenchmarkTable(b *testing.B) {
	for _, inputs := range []int{8, 21} {
		rows := table(3500, inputs, 0.1, func(x []float64) float64 { return math.Sin(3*x[0])*x[1] + x[2] })
		b.Run(strconv.Itoa(inputs)+" inputs", func(b *testing.B) {
			for b.Loop() {
				fitted(rows, nil)
			}
		})
	}
}
