package run

import (
	"bytes"
	"fmt"
	"math"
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
		for range samples {
			x, y, _ := twin.Source.Peek(twin.Model)
			misses = append(misses, math.Abs(y[0]-twin.Shown().At(x).Value))
			_, _ = twin.Model.Learn(x, y)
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
		miss := r.Shown().At(x).Value - 50*x[0]*x[1]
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
	if got := *r.Outcome().Result.TestMAE; math.Abs(got/want-1) > 1e-6 || d.Rows != 40 || d.Skipped != 1 {
		t.Errorf("testMAE is %v, not %v, of %d rows", got, want, d.Rows)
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
		m := runTo(t, text, 0).Shown()
		if got := [3]float64{m.Inputs[0].In(100), m.Inputs[0].In(1621), m.Output.In(5000)}; got != want {
			t.Errorf("%s sees %v, not %v", text, got, want)
		}
	}
}

func TestVolumeIsAShareOfTheDomain(t *testing.T) {
	r := runTo(t, "formula=x*y&domain=0:8,5:6&a=lwpr&a.radius=0.1&a.update_d=0", 100)
	checkClose(t, "the volume", r.Outcome().Result.Volume, math.Pi*0.1*0.1)
}

func TestHistoryStaysSmallAndSeeksExactly(t *testing.T) {
	const text = "sampling=walk&samples=3000&a=xcsf&a.pop=100"
	r := runTo(t, text, 0)
	r.Remember()
	for r.Seen() < 3000 {
		r.seconds++ // as if on a very slow machine
		r.Advance(r.Seen()+10, time.Hour)
	}
	if kept := len(r.history.states); kept < mostStates/2 || kept > mostStates {
		t.Errorf("%d states are kept", kept)
	}
	for _, goal := range []int{1501, 0, 2950, 2960, 700, 3000} {
		if r.Seek(goal); r.Seen() > goal || r.Seen() < goal-200 {
			t.Errorf("seeking %d starts from %d", goal, r.Seen())
		}
		r.Advance(goal, time.Hour)
		if want := runTo(t, text, goal); !bytes.Equal(modelFileOf(t, r), modelFileOf(t, want)) {
			t.Errorf("at sample %d the run differs from a fresh one", goal)
		}
	}
}

func TestSeekingBackUndoesADivergence(t *testing.T) {
	r := runTo(t, "fn=sinusoid&a=fixed&a.update=lms&a.step=50", 0)
	r.Remember()
	r.Advance(1000, time.Hour)
	last, failure := r.Seen(), r.Failure
	r.Seek(last)
	if r.Advance(last, time.Hour); failure == "" || r.Failure != "" || r.Seen() != last {
		t.Errorf("after %q, sample %d has %q", failure, r.Seen(), r.Failure)
	}
}

func TestPeekShowsTheNextSample(t *testing.T) {
	r := runTo(t, "fn=bump&samples=50&a=lwpr", 49)
	x, y, err := r.Source.Peek(r.Model)
	r.Advance(50, time.Hour)
	if last := r.Source.Samples(50, 1); err != nil || last.Y[0][0] != y[0] || last.X[0][0] != x[0] {
		t.Errorf("foretold %v, %v, %v, and learned %v", x, y, err, last)
	}
}

func TestTheCurveEndsOnTheResultsTestError(t *testing.T) {
	o := runTo(t, "formula=x*y;9x&noise=0.1&samples=300&a=lwpr&show=2", 300).Outcome()
	for _, o := range []Outcome{o, o.Shown(parseLink(t, "formula=x*y;9x&show=2"))} {
		checkClose(t, "the last point", *o.Curve[len(o.Curve)-1].Test, *o.Result.TestMAE)
	}
	checkClose(t, "the error shown", *o.Shown(parseLink(t, "formula=x*y;9x&show=2")).Result.TestMAE, *o.Result.Outputs[1].TestMAE)
}

func TestCostlierPredictionsGetFewerCurveTests(t *testing.T) {
	for text, want := range map[string]int{
		"fn=sine": 400, "fn=sine&dims=20": 400, "fn=sine&dims=64": 125, "formula=x40;x1;x2;x3;x4": 50,
		"fn=reach": 200, "fn=reach&tool=0.2&change=5&over=10": 200,
	} {
		if got := runTo(t, text+"&noise=0.1&samples=20&a=linear", 10).testsOfPoint(); got != want {
			t.Errorf("%s: a point of the curve is tested at %d points, not %d", text, got, want)
		}
	}
}
