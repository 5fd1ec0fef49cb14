package batch

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/summary"
)

func parseLink(t *testing.T, text string) *experiment.Experiment {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func checkClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func TestDivergenceStopsOnlyItsOwnLane(t *testing.T) {
	e := parseLink(t, "fn=sinusoid&samples=500&runs=2&a=fixed&a.update=lms&a.step=50&b=fixed")
	var counted atomic.Int64
	outcomes, err := Batch{Progress: func(n int) { counted.Add(int64(n)) }}.Do(t.Context(), Jobs(e))
	if err != nil {
		t.Fatal(err)
	}
	report := summary.Report(e, outcomes)
	a, b := report.Results[:2], report.Results[2:]
	if !strings.Contains(a[0].Diverged, "step size") || a[0].MAE != nil || a[0].TestMAE != nil || report.Summary[0].Runs != 0 {
		t.Errorf("lane a gives %+v", a)
	}
	if b[0].Seed != 1 || b[1].Seed != 2 || int(counted.Load()) != a[0].Samples+a[1].Samples+1000 {
		t.Errorf("lane b gives %+v, and %d samples were reported", b, counted.Load())
	}
	checkClose(t, "the mean", report.Summary[1].MAE.Mean, (*b[0].MAE+*b[1].MAE)/2)
	checkClose(t, "the deviation", report.Summary[1].MAE.SD, math.Abs(*b[0].MAE-*b[1].MAE)/math.Sqrt2)
}

func TestBatchStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Batch{Progress: func(int) { cancel() }}.Do(ctx, Jobs(parseLink(t, "samples=1e8&runs=100")))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
