package compare

import (
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim/result"
	"fieldlab/sim/xcsf"
)

// runs gives each lane a run for each error. NaN stands for one that diverged.
func runs(errors map[string][]float64) (results []result.Result) {
	for _, lane := range slices.Sorted(maps.Keys(errors)) {
		for seed, miss := range errors[lane] {
			r := result.Result{Lane: lane, Seed: uint64(seed)}
			if !math.IsNaN(miss) {
				r.MAE, r.TestMAE = new(1.0), &miss
			}
			results = append(results, r)
		}
	}
	return results
}

var fourLanes = map[string][]float64{
	"a": {.0512, .0487, .0551, .0463, .0529, .0498}, "b": {.0431, .0455, .0449, .0402, .0471, .0460},
	"c": {.0498, .0502, .0517, .0441, .0533, .0469}, "d": {.061, .047, .072, .055, .049, .066},
}

// The answers are those of SciPy 1.18.1's ttest_rel on the logarithms, with its
// confidence_interval, and of statsmodels 0.14.6's multipletests(method="holm").
func TestWorkedExamples(t *testing.T) {
	type answer struct {
		first, second       string
		ratio, low, high, p float64
	}
	for _, example := range []struct {
		errors map[string][]float64
		want   []answer
	}{
		{fourLanes, []answer{
			{"a", "b", 1.139146171, 1.07741149, 1.204418191, 0.01099016456},
			{"a", "c", 1.027406669, 0.9867922664, 1.069692679, 0.2678387667},
			{"a", "d", 0.8774565201, 0.7479396726, 1.029401131, 0.2678387667},
			{"b", "c", 0.9019094262, 0.8591370447, 0.9468112428, 0.01399103617},
			{"b", "d", 0.7702756176, 0.6361710077, 0.932649429, 0.06857735859},
			{"c", "d", 0.8540498583, 0.7004660525, 1.041308366, 0.2678387667},
		}},
		{
			map[string][]float64{"a": {.31, math.NaN(), .36, 9}, "b": {.2, 7, .25, math.NaN()}},
			[]answer{{"a", "b", 1.493987952, 0.9359301898, 2.384793251, 0.05820426662}},
		},
	} {
		near := func(a, b float64) bool { return math.Abs(a/b-1) < 1e-8 }
		got := Lanes(runs(example.errors))
		if !slices.EqualFunc(got, example.want, func(c result.Comparison, w answer) bool {
			return c.Lanes == [2]string{w.first, w.second} && c.Measure == "testMAE" && near(c.Ratio, w.ratio) && near(c.Low, w.low) && near(c.High, w.high) && near(c.P, w.p)
		}) {
			t.Errorf("got\n%v, not\n%v", got, example.want)
		}
	}
}

func TestIdenticalLearnersDifferInOneStudyOfTwenty(t *testing.T) {
	const studies, seeds = 600, 5
	settings := xcsf.Defaults()
	settings.PopulationLimit, settings.BreedingInterval = 20, 5
	// Both lanes see a seed's samples, and draw random numbers of their own.
	errorOf := func(samples, own uint64) (sum float64) {
		l, err := xcsf.New(1, settings, own)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(samples, 0))
		for i := range 120 {
			x := random.Float64()
			if predicted, _ := l.Learn([]float64{x}, math.Sin(6*x)); i >= 80 {
				sum += math.Abs(predicted - math.Sin(6*x))
			}
		}
		return sum
	}
	called := 0
	for study := range uint64(studies) {
		errors := map[string][]float64{}
		for seed := study * seeds; seed < (study+1)*seeds; seed++ {
			errors["a"], errors["b"] = append(errors["a"], errorOf(seed, 2*seed)), append(errors["b"], errorOf(seed, 2*seed+1))
		}
		if Significant(Lanes(runs(errors))[0]) {
			called++
		}
	}
	t.Logf("%d of %d studies are called significant", called, studies)
	if spread := math.Sqrt(studies * level * (1 - level)); math.Abs(float64(called)-studies*level) > 3*spread {
		t.Errorf("that is more than three standard deviations from %g", studies*level)
	}
}

func TestSentences(t *testing.T) {
	for want, errors := range map[string]map[string][]float64{
		"Over 6 seeds, B is better than A, whose test error is 1.14 times as large (95% interval 1.08 to 1.2, p = 0.0018).":                           {"a": fourLanes["a"], "b": fourLanes["b"]},
		"Over 6 seeds, A is better than B, whose test error is 1.14 times as large (95% interval 1.08 to 1.2, p = 0.0018).":                           {"b": fourLanes["a"], "a": fourLanes["b"]},
		"6 seeds cannot tell D and B apart: the ratio of their test errors is 1.3 (95% interval 1.07 to 1.57, p = 0.069 allowing for 6 comparisons).": fourLanes,
		"2 seeds cannot tell A and B apart: their test errors are the same on each.":                                                                  {"a": {0, 2}, "b": {0, 2}},
		"leaving out 1 seed on which a run diverged":                                                                                                  {"a": {1, 2, math.NaN()}, "b": {3, 4, 5}},
		"B, whose test error is 1.0001 times as large on each of 2 seeds":                                                                             {"a": {1, 2}, "b": {1.0001, 2.0002}},
	} {
		if said := strings.Join(Sentences(runs(errors), len(errors["a"]), strings.ToUpper), "\n"); !strings.Contains(said, want) {
			t.Errorf("%q is not in\n%s", want, said)
		}
	}
}

func TestExtremesStayFinite(t *testing.T) {
	got := Lanes(runs(map[string][]float64{"a": {0, 1e300}, "b": {1e300, 0}, "c": {1, 1}, "d": {2, 2}}))
	if _, err := json.Marshal(got); err != nil || len(got) != 6 {
		t.Errorf("got %v, with %v", got, err)
	}
}

func TestOneSeedIsNoComparison(t *testing.T) {
	if got := Lanes(runs(map[string][]float64{"a": {1, math.NaN()}, "b": {2, 3}})); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestLeaders(t *testing.T) {
	if got := Leaders(runs(fourLanes)); !slices.Equal(got, []string{"b", "d"}) {
		t.Errorf("the leaders are %v", got)
	}
	if got := Verdict(runs(fourLanes), 6, strings.ToUpper); !strings.Contains(got, "B is better than C, whose test error is 1.11 times") {
		t.Error(got)
	}
	if got := Leaders(runs(map[string][]float64{"a": {3, 3.1, 3}, "b": {2, 2, 2.1}, "c": {4, 4.1, 4}, "d": {1.1, 1, 1}})); !slices.Equal(got, []string{"d"}) {
		t.Errorf("the leaders are %v", got)
	}
}
