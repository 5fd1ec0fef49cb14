package main

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/result"
)

// untimed is a report's results without their times.
func untimed(report result.Report) []result.Result {
	for i := range report.Results {
		report.Results[i].Seconds = 0
	}
	return report.Results
}

func TestMixingByErrorReachesItsExactValue(t *testing.T) {
	const exact = 0.004085
	report := newWorkdir(t).report("formula=sin(x)&domain=0:3.14159&a=fixed&a.fields=0:1.5708,1.5708:3.1416,0:3.1416&a.update=kalman&a.mix=error&a.nu=1")
	if got := *report.Results[0].TestMSE; !(math.Abs(got-exact) <= 0.02*exact) {
		t.Errorf("the test MSE is %v, want %v", got, exact)
	}
}

func TestEveryWayToGiveALinkRunsAlike(t *testing.T) {
	d := newWorkdir(t)
	want := d.report("fn=sine&samples=300&a=lwpr")
	for _, args := range [][]string{
		{"https://example.org/fieldlab/?seed=1#v=1&fn=sine&samples=300&a=lwpr&speed=max"},
		{"fn=sine", "--curves", "curves.csv", "samples=300", "--", "a=lwpr"},
		{want.Link},
	} {
		if got := d.report(args...); !reflect.DeepEqual(untimed(got), untimed(want)) {
			t.Errorf("%v gives other results", args)
		}
	}
}

func TestSeveralSeedsWithFiles(t *testing.T) {
	d := newWorkdir(t)
	const link = "fn=sine&samples=200&runs=3"
	summary, end := d.report(link).Summary[1], d.do("run", link, "--curves", "curves.csv", "--plot", "figure.PDF")
	d.says(end.stdout, "XCSF", words.Tabular(summary.MAE.Mean, 4)+" ± "+words.Tabular(summary.MAE.SD, 2))
	if end.stderr != "" {
		t.Errorf("there is no terminal, and yet progress is shown: %q", end.stderr)
	}
	if rows := d.rows(d.read("curves.csv")); len(rows) != 1+2*3*200 {
		t.Errorf("the curves have %d rows", len(rows))
	}
	d.says(d.read("figure.PDF")[:8], "%PDF")
	d.holds("curves.csv", "figure.PDF")
}

func TestADivergedLaneIsReportedAndTheOthersGoOn(t *testing.T) {
	d := newWorkdir(t)
	const diverging = "fn=sinusoid&samples=500&a=fixed&a.update=lms&a.step=9"
	d.says(d.do("run", diverging, "b=lwpr").stdout, "Lane a, seed 1:", "diverged", "0 of 1")
	results := d.report(diverging, "b=lwpr").Results
	if results[0].Diverged == "" || results[0].MAE != nil || results[1].Samples != 500 || results[1].MAE == nil {
		t.Errorf("the results are %+v", results)
	}
	d.fails(d.try("run", diverging, "--save", "m.json"), 1, "m.json was not written", "diverged")
	d.holds()
}

func TestFairComparison(t *testing.T) {
	d := newWorkdir(t)
	report := d.report("fn=sine&samples=4000&a=xcsf&b=lwpr&b.init_d=100&fair=1")
	xcsf, lwpr := float64(report.Results[0].Fields), float64(report.Results[1].Fields)
	if math.Abs(xcsf-lwpr) > 0.05*lwpr || strings.Contains(report.Link, "fair") {
		t.Errorf("%s leaves %v fields against %v", report.Link, xcsf, lwpr)
	}
	if !reflect.DeepEqual(untimed(d.report(report.Link)), untimed(report)) {
		t.Errorf("%s does not give the results again", report.Link)
	}
}

func TestSweep(t *testing.T) {
	d := newWorkdir(t)
	const link = "fn=sine&samples=500&a=lwpr"
	points, alone := d.report(link, "sweep=a.pop:5,20").Sweep, d.report(link, "a.pop=20").Results[0]
	if len(points) != 2 || points[0].Fields.Mean != 5 || points[1].MAE.Mean != *alone.MAE {
		t.Errorf("the sweep is %+v", points)
	}
	d.says(d.do("run", link, "sweep=a.pop:5,20").stdout, "\na.pop  lane", "\n20 ")
}

func TestDataFromStandardInput(t *testing.T) {
	d := newWorkdir(t)
	cmd := d.command("run", "--data", "-", "--json", "samples=50&holdout=0&a=lwpr")
	cmd.Stdin = strings.NewReader("t;v\n0,5;1\n1,5;NA\n2,5;4\n7,5;2\n")
	end := d.start(cmd)()
	d.says(end.stdout, `"rows": 3`, `"skipped": 1`, `"testMAE": null`, "file=stdin")
	d.fails(end, 0, "Left out 1 row")
}

func TestOnlyALongRunSaysHowLong(t *testing.T) {
	for share, want := range map[float64]string{0: "", 0.5: "", 0.125: ", about 14s left", 1. / 64: ", about 2m6s left"} {
		if got := timeLeft(2*time.Second, share); got != want {
			t.Errorf("at %g it says %q, not %q", share, got, want)
		}
	}
}
