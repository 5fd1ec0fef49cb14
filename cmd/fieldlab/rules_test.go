package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var long = flag.Bool("long", false, "run the multiplexer with ten seeds")

// printedRule is what the manual says of a rule's JSON. Nothing here comes from the code that prints it.
type printedRule struct {
	If []struct {
		Input         string
		Above, AtMost *float64
		In            []string
	}
	Then struct {
		Constant, Least, Most, Probability float64
		Slopes                             map[string]float64
		Class                              string
	}
	Rows        int
	Share       float64
	Approximate bool
}

func (d workdir) rules(args ...string) (rules []printedRule) {
	d.Helper()
	d.must(json.Unmarshal([]byte(d.do(append([]string{"rules", "--json"}, args...)...).stdout), &rules))
	return rules
}

// ruleFor finds the one rule that holds for a row of cells by their columns' names.
func (d workdir) ruleFor(rules []printedRule, row map[string]string) printedRule {
	d.Helper()
	holding := slices.DeleteFunc(slices.Clone(rules), func(r printedRule) bool {
		for _, c := range r.If {
			if cell := row[c.Input]; c.In != nil && !slices.Contains(c.In, cell) ||
				c.Above != nil && d.number(cell) <= *c.Above || c.AtMost != nil && d.number(cell) > *c.AtMost {
				return true
			}
		}
		return false
	})
	if len(holding) != 1 {
		d.Fatalf("%d rules hold for %v", len(holding), row)
	}
	return holding[0]
}

// bricks has whole ages, so that rows lie on the rules' bounds. A wider spread goes beyond what was learned.
func bricks(seed uint64, spread int) string {
	random, text := rand.New(rand.NewPCG(seed, 0)), "age,heat_#1,clay,strength,grade\n"
	for range 400 {
		age, heat, clay := random.IntN(30*spread), 900+100*float64(spread)*random.NormFloat64(), random.IntN(3)
		strength := 2*float64(min(age, 14)) + []float64{0.02, 0.05, 0.02}[clay]*heat + random.NormFloat64()
		text += fmt.Sprintf("%d,%.1f,%s,%.2f,%s\n", age, heat, []string{"red", "<b>|blue", "=grey"}[clay], strength, []string{"low", "fair", "high"}[min(max(int(strength/25), 0), 2)])
	}
	return text
}

func TestThePrintedRulesAreTheModel(t *testing.T) {
	d := newWorkdir(t)
	d.write("train.csv", bricks(1, 1))
	d.write("new.csv", bricks(2, 3))
	rows := d.rows(d.read("new.csv"))
	for _, output := range []string{"grade", "strength"} {
		d.do("run", "--data", "train.csv", "--save", "m.json", "a=rules&samples=700&inputs=age,heat_%231,clay&output="+output)
		rules, answers := d.rules("m.json"), d.rows(d.do("predict", "m.json", "new.csv").stdout)
		if len(rules) < 3 || len(rules) > 8 || !slices.IsSortedFunc(rules, func(a, b printedRule) int { return b.Rows - a.Rows }) {
			t.Errorf("the rules for %s are %+v", output, rules)
		}
		for i, cells := range rows[1:] {
			row := map[string]string{"age": cells[0], "heat_#1": cells[1], "clay": cells[2]}
			then, answer := d.ruleFor(rules, row).Then, answers[i+1]
			if output == "grade" {
				if answer[3] != then.Class || d.number(answer[slices.Index(answers[0], "probability_"+then.Class)]) != then.Probability {
					t.Fatalf("for %v the rule says %+v, and the model %v", row, then, answer)
				}
				continue
			}
			sum := then.Constant
			for input, slope := range then.Slopes {
				sum += slope * d.number(row[input])
			}
			if want := min(max(sum, then.Least), then.Most); math.Abs(d.number(answer[3])-want) > 1e-9 {
				t.Fatalf("for %v the rule says %v, and the model %v", row, want, answer[3])
			}
		}
	}

	d.says(d.do("rules", "m.json", "--table", "r.md").stdout, "IF ", "clay is <b>|blue", "THEN strength = ", "·age")
	d.says(d.read("r.md"), `&lt;b&gt;\|blue`, `heat\_\#1`)
	d.do("rules", "m.json", "--table", "r.tex")
	d.says(d.read("r.tex"), `rrrp{0.7\linewidth}`, `\textless{}b\textgreater{}\textbar{}blue`, `$\le$`)
	d.do("rules", "m.json", "--table", "r.csv")
	if table := d.rows(d.read("r.csv")); len(table) != 1+len(d.rules("m.json")) || !strings.HasPrefix(table[1][3], "IF ") {
		t.Errorf("the CSV is %v", table)
	}
	d.fails(d.try("rules", "m.json", "--table", "r.txt"), exitUsage, ".md, .tex or .csv")
}

func TestAnyModelsFieldsAreListed(t *testing.T) {
	d := newWorkdir(t)
	d.write("train.csv", bricks(1, 1))
	for link, phrases := range map[string][]string{
		"fn=plane&a=linear":             {"ALWAYS f = ", "+ 0.6·", "− 0.3·"},
		"fn=ridge&a=lwpr":               {"IF x ≈ ", " AND y ≈ ", "(approximate)"},
		"fn=xor&a=xcsf&a.shape=box":     {" ≤ ", "THEN class is different ("},
		"formula=x%3By&a=split":         {"f1 = ", "f2 = "},
		"fn=car&a=tiles":                {"position ≤ ", "THEN value of left = "},
		"a=lwpr&inputs=age,clay&--data": {"clay is red", "THEN grade is high (", "THEN grade is not low ("},
	} {
		args := []string{"run", "--save", "m.json", strings.TrimSuffix(link, "&--data") + "&samples=400"}
		if strings.HasSuffix(link, "--data") {
			args = append(args, "--data", "train.csv")
		}
		d.do(args...)
		d.says(d.do("rules", "m.json").stdout, phrases...)
	}
	d.do("run", "--save", "m.json", "--predict-only", "--data", "train.csv", "a=lwpr&inputs=age&output=strength&samples=400")
	d.says(d.do("rules", "m.json").stdout, "The samples are not at hand")
	if text := d.do("rules", "m.json", "--data", "train.csv").stdout; strings.Contains(text, "not at hand") {
		t.Errorf("with the data it says %s", text)
	}
	d.do("run", "--save", "m.json", "a=knn&samples=10")
	d.fails(d.try("rules", "m.json"), exitFailed, "kNN has no rules")
}

// isTrueRule tells whether a rule tests two address inputs and the data input that they choose, each at about a half, and nothing else.
func isTrueRule(r printedRule) (name string, is bool) {
	const near = 0.05
	bits := map[string]int{}
	for _, c := range r.If {
		low, high := *cmp.Or(c.Above, new(0.0)), *cmp.Or(c.AtMost, new(1.0))
		switch {
		case low < near && high > 1-near:
		case low < near && math.Abs(high-0.5) < near:
			bits[c.Input] = 0
		case high > 1-near && math.Abs(low-0.5) < near:
			bits[c.Input] = 1
		default:
			return "", false
		}
	}
	_, hasFirst := bits["a0"]
	_, hasSecond := bits["a1"]
	data, hasData := bits[fmt.Sprint("d", 2*bits["a0"]+bits["a1"])]
	return fmt.Sprint(bits), len(bits) == 3 && hasFirst && hasSecond && hasData && r.Then.Class == fmt.Sprint(data)
}

func TestXCSFFindsTheMultiplexersRules(t *testing.T) {
	d, seeds, found := newWorkdir(t), 1, 0
	if *long {
		seeds = 10
	}
	for seed := range seeds {
		accuracy := *d.report("--save", "m.json", fmt.Sprintf("fn=multiplexer&a=xcsf&a.shape=box&seed=%d", seed+1)).Results[0].TestAccuracy
		rules, leading := d.rules("m.json"), map[string]bool{}
		for _, r := range rules[:min(8, len(rules))] {
			if name, is := isTrueRule(r); is && !r.Approximate {
				leading[name] = true
			}
		}
		if t.Logf("seed %d: accuracy %v, %d rules, %d true ones leading", seed+1, accuracy, len(rules), len(leading)); accuracy > 0.99 && len(leading) == 8 {
			found++
		}
	}
	if 10*found < 8*seeds {
		t.Errorf("it finds them on %d seeds of %d", found, seeds)
	}
}
