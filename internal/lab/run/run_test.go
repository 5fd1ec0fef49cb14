package run

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

func parseLink(t *testing.T, text string) *experiment.Experiment {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func runTo(t *testing.T, text string, goal int) *Run {
	t.Helper()
	e := parseLink(t, text)
	r, err := New(e, e.Lanes[0], e.Seeds()[0])
	if err != nil {
		t.Fatal(err)
	}
	r.Advance(goal, time.Hour)
	return r
}

func checkClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func TestOnlineErrorIsPredictThenLearn(t *testing.T) {
	for samples, window := range map[int]int{1: 1, 1234: 123, 49990: 4999, 61234: 5000} {
		text := fmt.Sprintf("fn=sinusoid&noise=0.3&samples=%d&a=fixed", samples)
		r, twin := runTo(t, text, samples), runTo(t, text, 0)
		var misses []float64
		for i := range samples {
			x, y, _ := twin.stream.Sample(i, twin.Walk, nil)
			misses = append(misses, math.Abs(y[0]-twin.Model().At(x).Value))
			_, _ = twin.Model().Learn(x, y[0])
		}
		checkClose(t, text+": mae", *r.Outcome().Result.MAE, stat.Mean(misses[samples-window:], nil))
		last := 0
		for _, p := range r.Curve {
			checkClose(t, "a point's error", p.MAE, stat.Mean(misses[last:p.Sample], nil))
			last = p.Sample
		}
		if last != samples || len(r.Curve) > curvePoints {
			t.Errorf("%s: the curve has %d points, and ends at %d", text, len(r.Curve), last)
		}
	}
}

func TestTestErrorIsAgainstTheNoiseFreeTarget(t *testing.T) {
	r := runTo(t, "formula=50*x*y&domain=0:4,1:2&noise=2&samples=500&a=lwpr", 500)
	var absolute, squared float64
	for i := range 10000 {
		x := []float64{4 * (float64(i%100) + 0.5) / 100, 1 + (float64(i/100)+0.5)/100}
		miss := r.Model().At(x).Value - 50*x[0]*x[1]
		absolute, squared = absolute+math.Abs(miss)/10000, squared+miss*miss/10000
	}
	got := r.Outcome().Result
	checkClose(t, "testMAE", *got.TestMAE, absolute)
	checkClose(t, "testRMSE", *got.TestRMSE, math.Sqrt(squared))
}

func lineTable() string {
	text := "metres,grams\n"
	for i := range 40 {
		text += fmt.Sprintf("%d,%d\n", 100+i*i, 5000+3*i*i+i%3)
	}
	packed, _ := link.Pack([]byte(text + "NA,1\n"))
	return "data=" + packed
}

func TestTestErrorOfDataIsInTheFilesUnits(t *testing.T) {
	r := runTo(t, lineTable()+"&samples=320&a=fixed&a.fields=100:1621&a.form=inverse", 320)
	d := r.Experiment.Problem.Data
	train, test := d.Split(1)
	var xs, ys []float64
	for _, row := range train {
		xs, ys = append(xs, d.X[row]), append(ys, d.Y[row])
	}
	intercept, slope := stat.LinearRegression(xs, ys, nil, false)
	want := 0.0
	for _, row := range test {
		want += math.Abs(intercept+slope*d.X[row]-d.Y[row]) / 8
	}
	report := Report(r.Experiment, []Outcome{r.Outcome()})
	if got := *report.Results[0].TestMAE; math.Abs(got/want-1) > 1e-6 || report.Data.Rows != 40 || report.Data.Skipped != 1 {
		t.Errorf("testMAE is %v, not %v, with %+v", got, want, report.Data)
	}
	if got := runTo(t, lineTable()+"&holdout=0&a=lwpr", 50).Outcome().Result; got.TestMAE != nil || got.TestRMSE != nil || got.MAE == nil {
		t.Errorf("with nothing held out: %+v", got)
	}
}

func TestWhatEachLearnerSees(t *testing.T) {
	for text, want := range map[string][3]float64{
		lineTable() + "&a=xcsf":              {0, 1, -1},
		lineTable() + "&a=lwpr":              {-1, 1, -1},
		lineTable() + "&a=fixed":             {100, 1621, -1},
		lineTable() + "&scale=none&a=xcsf":   {100, 1621, 5000},
		"formula=x&domain=100:1621&a=split":  {-1, 1, 5000},
		"formula=x&domain=100:1621&a=fixed":  {100, 1621, 5000},
		"formula=2*x&domain=100:1621&a=xcsf": {0, 1, 5000},
	} {
		m := runTo(t, text, 0).Model()
		if got := [3]float64{m.Inputs[0].In(100), m.Inputs[0].In(1621), m.Output.In(5000)}; got != want {
			t.Errorf("%s sees %v, not %v", text, got, want)
		}
	}
}

func TestVolumeIsAShareOfTheDomain(t *testing.T) {
	r := runTo(t, "formula=x*y&domain=0:8,5:6&a=lwpr&a.radius=0.1&a.update_d=0", 100)
	checkClose(t, "the volume", r.Outcome().Result.Volume, math.Pi*0.1*0.1)
}

func TestDivergenceStopsOnlyItsOwnLane(t *testing.T) {
	e := parseLink(t, "fn=sinusoid&samples=500&runs=2&a=fixed&a.update=lms&a.step=50&b=fixed")
	var counted atomic.Int64
	outcomes, err := Batch{Progress: func(n int) { counted.Add(int64(n)) }}.Do(t.Context(), Jobs(e))
	if err != nil {
		t.Fatal(err)
	}
	report := Report(e, outcomes)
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

func TestHistoryStaysSmallAndSeeksExactly(t *testing.T) {
	const text = "sampling=walk&samples=3000&a=xcsf&a.pop=100"
	r := runTo(t, text, 0)
	r.Remember()
	for r.Seen < 3000 {
		r.seconds++ // as if on a very slow machine
		r.Advance(r.Seen+10, time.Hour)
	}
	if kept := len(r.history.states); kept < mostStates/2 || kept > mostStates {
		t.Errorf("%d states are kept", kept)
	}
	for _, goal := range []int{1501, 0, 2950, 2960, 700, 3000} {
		if r.Seek(goal); r.Seen > goal || r.Seen < goal-200 {
			t.Errorf("seeking %d starts from %d", goal, r.Seen)
		}
		r.Advance(goal, time.Hour)
		if want := runTo(t, text, goal); !reflect.DeepEqual(r.Progress, want.Progress) {
			t.Errorf("at sample %d the run differs from a fresh one", goal)
		}
	}
}

func TestSeekingBackUndoesADivergence(t *testing.T) {
	r := runTo(t, "fn=sinusoid&a=fixed&a.update=lms&a.step=50", 0)
	r.Remember()
	r.Advance(1000, time.Hour)
	last, failure := r.Seen, r.Failure
	r.Seek(last)
	if r.Advance(last, time.Hour); failure == "" || r.Failure != "" || r.Seen != last {
		t.Errorf("after %q, sample %d has %q", failure, r.Seen, r.Failure)
	}
}

func TestNarrateNextShowsTheNextSample(t *testing.T) {
	r := runTo(t, "fn=bump&samples=50&a=lwpr", 49)
	story, err := r.NarrateNext()
	r.Advance(50, time.Hour)
	if last := r.LastSamples(1); err != nil || last.Y[0][0] != story.Y || last.X[0][0] != story.X[0] {
		t.Errorf("foretold %+v, %v, and learned %v", story, err, last)
	}
	if _, err := r.NarrateNext(); err == nil {
		t.Error("a sample after the end is foretold")
	}
}

func TestCostlierPredictionsGetFewerCurveTests(t *testing.T) {
	for text, want := range map[string]int{
		"fn=sine": 400, "fn=sine&dims=20": 400, "fn=sine&dims=64": 125, "formula=x40;x1;x2;x3;x4": 50,
		"fn=reach": 200, "fn=reach&tool=0.2&change=5&over=10": 200,
	} {
		if got := len(runTo(t, text+"&samples=20&a=linear", 10).curveTests().X); got != want {
			t.Errorf("%s: a point of the curve is tested at %d points, not %d", text, got, want)
		}
	}
}
