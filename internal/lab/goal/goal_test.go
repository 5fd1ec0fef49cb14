package goal

import (
	"strings"
	"testing"

	"fieldlab/sim/result"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"testMAE<0.01,fields<100":         "test error under 0.01, under 100 fields",
		"TESTMAE < 1e-2 , fields ≤ 100":   "test error under 0.01, at most 100 fields",
		"learner=XCSF,reached>=0.9":       "share of goals reached at least 0.9, with XCSF",
		"":                                "",
		"testMAE<0,01":                    "test error under 0.01",
		"error<1":                         `no measure "error"`,
		"fields=3":                        "needs one of",
		"mae<NaN":                         "not a finite number",
		"learner=xcsf":                    "needs a limit",
		"mae<1,learner=nobody":            `no learner "nobody"`,
		"mae<1,learner=xcsf,learner=lwpr": "one learner at most",
		strings.Repeat("mae<1,", mostTerms) + "x<": "parts at most",
	} {
		g, err := Parse(text)
		if err == nil && g.Words() != want || err != nil && (g.Set() || !strings.Contains(err.Error(), want) || want == "") {
			t.Errorf("%q gives %q, %v", text, g.Words(), err)
		}
	}
}

func TestJudge(t *testing.T) {
	run := func(testMAE float64, fields int) result.Result {
		return result.Result{Learner: "lwpr", TestMAE: &testMAE, Fields: fields}
	}
	const budget = "testMAE<0.01,fields<=100"
	for _, c := range []struct {
		goal     string
		runs     []result.Result
		met      bool
		standing string
	}{
		{budget, []result.Result{run(0.005, 100)}, true, "test error 0.005, 100 fields"},
		{budget, []result.Result{run(0.01, 12345)}, false, "test error 0.01 (must be under 0.01), 12345 fields (must be at most 100)"},
		{budget, []result.Result{run(0.0099996, 1)}, true, "test error 0.0099996, 1 field"},
		{budget, []result.Result{run(0.02, 5), run(0.001, 9)}, false, "test error 0.02 (must be under 0.01), 9 fields"},
		{"fields>6", []result.Result{run(0, 9), run(0, 5), run(0, 7)}, false, "5 fields (must be over 6)"},
		{budget, []result.Result{run(0.001, 0)}, false, "test error 0.001, no fields to measure"},
		{budget, []result.Result{{Fields: 3}}, false, "no test error to measure, 3 fields"},
		{"fields<9", []result.Result{{Fields: 3, Diverged: "why"}}, false, "it diverged"},
		{budget + ",learner=xcsf", []result.Result{run(0.005, 5)}, false, "only XCSF counts"},
		{"reached>0.5", []result.Result{{Reach: &result.Reach{Reached: 0.6}}}, true, "share of goals reached 0.6"},
		{budget, nil, false, "it has not run"},
	} {
		g, err := Parse(c.goal)
		if met, standing := g.Judge(c.runs); err != nil || met != c.met || standing != c.standing {
			t.Errorf("%s: %v, %q, %v; not %v, %q", c.goal, met, standing, err, c.met, c.standing)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("testMAE<0.01,fields≤100,learner=lwpr")
	f.Add("mae>=-1e300,mae>=-1e300")
	f.Fuzz(func(t *testing.T, text string) {
		g, err := Parse(text)
		if again, errAgain := Parse(g.String()); err == nil && (errAgain != nil || again.String() != g.String()) {
			t.Errorf("%q is spelt %q, which reads as %q, %v", text, g, again, errAgain)
		}
	})
}
