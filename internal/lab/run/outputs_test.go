package run

import (
	"bytes"
	"errors"
	"math"
	"testing"
	"time"

	"fieldlab/internal/lab/link"
	"fieldlab/sim/learner"
)

func TestEachOutputLearnsAsItWouldAlone(t *testing.T) {
	const lane = "&samples=1500&a=lwpr"
	both := runTo(t, "formula=sin(3x)*y;x-y^2"+lane, 1500).Outcome().Result
	var fields int
	var online, test, root float64
	for k, formula := range []string{"sin(3x)*y", "x-y^2"} {
		alone, own := runTo(t, "formula="+formula+lane, 1500).Outcome().Result, both.Outputs[k]
		if *own.MAE != *alone.MAE || *own.TestMAE != *alone.TestMAE || *own.TestRMSE != *alone.TestRMSE || alone.Outputs != nil {
			t.Errorf("%s has a test error of %g, and of %g alone", own.Name, *own.TestMAE, *alone.TestMAE)
		}
		fields, online, test, root = fields+alone.Fields, online+*alone.MAE/2, test+*alone.TestMAE/2, root+*alone.TestRMSE/2
	}
	checkClose(t, "the fields", float64(both.Fields), float64(fields))
	checkClose(t, "the online error", *both.MAE, online)
	checkClose(t, "the test error", *both.TestMAE, test)
	checkClose(t, "the test RMSE", *both.TestRMSE, root)
}

func TestASmallOutputIsLearnedBesideALargeOne(t *testing.T) {
	outputs := runTo(t, "formula=1000*sin(2x)*y%2Bz;0.001*(sin(2x)*y%2B0z)&samples=3000&a=xcsf&a.pop=300", 3000).Outcome().Result.Outputs
	if ratio := *outputs[1].TestMAE * 1e6 / *outputs[0].TestMAE; ratio > 1.5 {
		t.Errorf("for its size, the small output's error is %.1f times the large one's", ratio)
	}
}

func TestARefusedSampleChangesNoOutput(t *testing.T) {
	r := runTo(t, "formula=x*y;x&samples=50&a=lwpr", 50)
	before := modelFileOf(t, r)

	for _, y := range [][]float64{{1}, {1, math.NaN()}, {math.Inf(1), 1}, {1, 2, 3}} {
		if _, err := r.Model.Learn([]float64{0, 0}, y); !errors.Is(err, learner.ErrSample) || !bytes.Equal(before, modelFileOf(t, r)) {
			t.Errorf("the outputs %v gave %v, or were learned", y, err)
		}
	}
}

func TestErrorsAreAgainstTheTargetOfTheMoment(t *testing.T) {
	// A plane that has learned 0 for long stays near it, while the target rises to 1.
	r := runTo(t, "formula=0x&then=1&change=100000&over=10&samples=100020&a=linear", 100000)
	for sample, want := range []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1} {
		if r.Advance(100000+sample, time.Hour); math.Abs(*r.Outcome().Result.TestMAE-want) > 1e-3 {
			t.Errorf("%d samples into the change, the test error is %g, not %g", sample, *r.Outcome().Result.TestMAE, want)
		}
	}
}

func TestSeekingIsExactAcrossAChangeWithGoals(t *testing.T) {
	const text = "fn=reach&sampling=goals&tool=0.2&change=400&over=200&samples=900&a=lwpr"
	r := runTo(t, text, 0)
	r.Remember()
	r.history.gap = 0
	for _, goal := range []int{800, 450, 20, 900, 399} {
		r.Seek(goal)
		r.Advance(goal, time.Hour)
		straight := runTo(t, text, goal)
		if !bytes.Equal(modelFileOf(t, r), modelFileOf(t, straight)) || *r.Outcome().Result.TestMAE != *straight.Outcome().Result.TestMAE {
			t.Errorf("seeking to %d gives another run", goal)
		}
	}
}

func TestOwnReachingDependsOnTheLane(t *testing.T) {
	walk := func(text string) float64 {
		r := runTo(t, "fn=reach&samples=301"+text, 300)
		x, _, _ := r.Source.Peek(r.Model)
		return x[0]
	}
	if walk("&a=lwpr") != walk("&a=split") || walk("&sampling=goals&a=lwpr") == walk("&sampling=goals&a=split") {
		t.Error("babbling should be the same for all lanes, and reaching should differ")
	}
}

func TestGradientsAreInTheUsersUnits(t *testing.T) {
	packed, _ := link.Pack([]byte("t,u,p,q\n0,100,7,-100\n10,100,37,-100\n0,300,1007,-300\n10,300,1037,-300\n5,150,272,-150\n"))
	slopes, err := runTo(t, "outputs=p,q&holdout=0&samples=5&a=linear&data="+packed, 5).Model.Gradient([]float64{3, 120})
	if err != nil {
		t.Fatal(err)
	}
	for k, row := range [][]float64{{3, 5}, {0, -1}} {
		for i, want := range row {
			if math.Abs(slopes[k][i]-want) > 1e-4 {
				t.Errorf("the slope of output %d along input %d is %g, not %g", k+1, i+1, slopes[k][i], want)
			}
		}
	}
}

func modelFileOf(t *testing.T, r *Run) []byte {
	t.Helper()
	m, err := r.Save()
	if err != nil {
		t.Fatal(err)
	}
	text, err := m.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return text
}
