package study

import (
	"math"
	"strings"
	"testing"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/summary"
	"fieldlab/sim/result"
)

func parse(t *testing.T, text string) *experiment.Experiment {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func report(t *testing.T, text string) *result.Report {
	t.Helper()
	e := parse(t, text)
	outcomes, err := batch.Batch{}.Do(t.Context(), batch.Jobs(e))
	if err != nil {
		t.Fatal(err)
	}
	return summary.Report(e, outcomes)
}

func TestFairGivesALinkWithEqualCounts(t *testing.T) {
	f := &Fair{Experiment: parse(t, "samples=10000&runs=2&fair=1&a=lwpr&a.radius=0.06&b=xcsf")}
	if err := Do(t.Context(), f, batch.Batch{}); err != nil {
		t.Fatal(err)
	}
	found := f.Experiment.Link
	got := report(t, found.String()).Summary
	if math.Abs(got[1].Fields.Mean/got[0].Fields.Mean-1) > 0.05 || found.Get("fair") != "" || !strings.Contains(f.Finding, found.Get("b.pop")) {
		t.Errorf("%s gives %v and %v fields: %s", found, got[0].Fields, got[1].Fields, f.Finding)
	}
}

// TestFairSearch stands in for the learners with counts that are known functions of the limit.
func TestFairSearch(t *testing.T) {
	for name, c := range map[string]struct {
		count func(limit float64) float64
		found bool
	}{
		"steep":        {func(limit float64) float64 { return limit * limit / 1e5 }, true},
		"shallow":      {func(limit float64) float64 { return 20 * math.Sqrt(limit) }, true},
		"far above":    {func(limit float64) float64 { return limit / 100 }, true},
		"out of reach": {func(limit float64) float64 { return min(limit, 100) }, false},
		"with a jump":  {func(limit float64) float64 { return 100 + 800*math.Floor(min(1, limit/3000)) }, false},
	} {
		f := &Fair{Experiment: parse(t, "fair=1")}
		jobs, err := f.Next(nil)
		for rounds := 0; err == nil && len(jobs) > 0; rounds++ {
			fields := 400.0
			if jobs[0].Lane.ID == "a" {
				fields = c.count(float64(jobs[0].Lane.Limit()))
			}
			if jobs, err = f.Next([]run.Outcome{{Result: result.Result{Fields: int(fields)}}}); rounds > mostTrials {
				t.Fatalf("%s: the search does not end", name)
			}
		}
		if last := c.count(float64(f.Experiment.Lanes[0].Limit())); (err == nil) != c.found || c.found && math.Abs(last-400) > 21 {
			t.Errorf("%s: the search ends at %g fields, with %v", name, last, err)
		}
	}
}

func TestFairReportsADivergence(t *testing.T) {
	f := &Fair{Experiment: parse(t, "fn=sinusoid&samples=500&fair=1&a=xcsf&b=fixed&b.update=lms&b.step=50")}
	if err := Do(t.Context(), f, batch.Batch{}); err == nil || !strings.Contains(err.Error(), "diverged") {
		t.Errorf("got %v", err)
	}
}
