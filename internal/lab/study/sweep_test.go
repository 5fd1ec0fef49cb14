package study

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/sim/result"
)

func swept(t *testing.T, text string) *Sweep {
	t.Helper()
	s := &Sweep{Experiment: parse(t, text)}
	if err := Do(t.Context(), s, batch.Batch{}); err != nil {
		t.Fatal(err)
	}
	return s
}

// untimed puts results in the order of their lanes, without their times.
func untimed(results []result.Result) []result.Result {
	for i := range results {
		results[i].Seconds = 0
	}
	slices.SortStableFunc(results, func(a, b result.Result) int { return strings.Compare(a.Lane, b.Lane) })
	return results
}

func TestSweepPointsAreTheRunsOfTheirLinks(t *testing.T) {
	const base = "fn=bump&samples=300&runs=2&a=lwpr&b=fixed&c=split"
	for sweep, links := range map[string][]string{
		"noise:0,0.5":            {"noise=0", "noise=0.5"},
		"a.radius:0.02,0.1&at=5": {"a.radius=0.02", "a.radius=0.1"},
		"pop:2,5":                {"a.pop=2&c.pop=2", "a.pop=5&c.pop=5"},
	} {
		s := swept(t, base+"&sweep="+sweep)
		var got, want [][]result.Result
		for _, results := range ByValue(s.Experiment, &result.Report{Sweep: s.Points, Unswept: s.Unswept}) {
			got = append(got, untimed(results))
		}
		for i, pairs := range links {
			r := report(t, base+"&"+pairs)
			want = append(want, untimed(r.Results))
			if p := s.Points[i*len(s.Experiment.Sweep.Lanes)]; !reflect.DeepEqual(p.Summary, r.Summary[0]) || !strings.HasSuffix(pairs, "="+p.Value) {
				t.Errorf("%s has the point %+v", sweep, p)
			}
		}
		if !reflect.DeepEqual(got, want) || s.Note != "" {
			t.Errorf("%s gives\n%+v, not\n%+v. %s", sweep, got, want, s.Note)
		}
	}
}

func TestASweepOfAllLanesTakesWhatEachTakes(t *testing.T) {
	if got := parse(t, "sweep=update").Sweep.Values; !slices.Equal(got, []string{"rls"}) {
		t.Errorf("XCSF and LWPR share the updates %v", got)
	}
	if _, err := new(experiment.Resolver).Parse("sweep=update:rls,kalman"); err == nil || !strings.Contains(err.Error(), "b.update=kalman") {
		t.Errorf("got %v", err)
	}
	shared := parse(t, "a=xcsf&b=lwpr").SharedSweeps()
	if shared.Find("pop") == nil || shared.Find("radius") == nil || shared.Find("update") != nil || shared.Find("eps0") != nil {
		t.Errorf("%d settings are offered for all lanes", len(shared))
	}
}

func TestDimsHidesAFunctionAsRidge10Does(t *testing.T) {
	const rest = "samples=60&a=lwpr&spread=0.5"
	s := swept(t, rest+"&fn=ridge&sweep=dims:2,10")
	for i, text := range []string{"samples=60&a=lwpr&fn=ridge", rest + "&fn=ridge10"} {
		if got, want := untimed(s.Points[i].Results), untimed(report(t, text).Results); !reflect.DeepEqual(got, want) {
			t.Errorf("dims=%s gives %+v, and %s gives %+v", s.Points[i].Value, got, text, want)
		}
	}
	if !strings.Contains(s.Note, "same budget, a.pop=") {
		t.Errorf("LWPR's limit follows dims, and the warning is %q", s.Note)
	}
	if e := parse(t, "fn=sine&dims=5&sweep=spread:0,1"); e.Facts.Inputs != 5 {
		t.Errorf("there are %d inputs", e.Facts.Inputs)
	}
	for _, text := range []string{"fn=bump&dims=3", "fn=ridge10&dims=3", "fn=reach&dims=3", "formula=x*y&dims=3", "dims=1", "dims=65", "spread=1"} {
		if _, err := new(experiment.Resolver).Parse(text); err == nil || !strings.Contains(err.Error(), "dims") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestANameHoldsAllAlongASweep(t *testing.T) {
	for sweep, want := range map[string]string{"noise": "LWPR · radius 0.022", "a.pop": "LWPR · radius 0.022", "a.radius": "LWPR a", "dims": "LWPR a"} {
		if got := parse(t, "a=lwpr&b=lwpr&b.radius=0.1&sweep="+sweep).NameOf("a"); got != want {
			t.Errorf("in a sweep of %s, the lane is called %s", sweep, got)
		}
	}
}
