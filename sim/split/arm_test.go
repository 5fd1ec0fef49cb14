package split_test

import (
	"flag"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/result"
)

var long = flag.Bool("long", false, "check the arm and the switch over ten seeds")

// overTenSeeds runs Split with a link's defaults, and gives the means of measures.
func overTenSeeds(t *testing.T, link string) func(measure func(result.Result) float64) float64 {
	t.Helper()
	if !*long {
		t.Skip("takes a minute: run with -long")
	}
	e, err := sim.Parse("runs=10&a=split&" + link)
	if err != nil {
		t.Fatal(err)
	}
	report, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	overAll := func(measure func(result.Result) float64) (mean float64) {
		for _, r := range report.Results {
			mean += measure(r) / float64(len(report.Results))
		}
		return mean
	}
	if t.Logf("%s: test MAE %.2g", link, overAll(testError)); report.Results[0].Reach != nil {
		t.Logf("reached %.2f (%.2f), blindError %.2g, jacobianError %.2g", overAll(reached), overAll(exact), overAll(blindError), overAll(jacobianError))
	}
	return overAll
}

func reached(r result.Result) float64       { return r.Reach.Reached }
func exact(r result.Result) float64         { return r.Reach.Exact }
func blindError(r result.Result) float64    { return r.Reach.BlindError }
func jacobianError(r result.Result) float64 { return r.Reach.JacobianError }
func testError(r result.Result) float64     { return *r.TestMAE }

func TestLongTheArmReaches(t *testing.T) {
	mean := overTenSeeds(t, "fn=reach&samples=40000")
	if mean(exact)-mean(reached) > 0.05 || mean(jacobianError) >= 0.015 || mean(blindError) >= 0.002 {
		t.Error("want at most 0.05, 0.015 and 0.002")
	}
	mean = overTenSeeds(t, "fn=reach&links=7&samples=60000")
	if mean(exact)-mean(reached) > 0.05 || mean(blindError) >= 0.01 {
		t.Error("want at most 0.05 and 0.01")
	}
}

func TestLongChangesAreFollowed(t *testing.T) {
	if overTenSeeds(t, "fn=reach&samples=50000&change=40000&tool=0.15")(testError) >= 0.003 {
		t.Error("want less than 0.003")
	}
	fresh := overTenSeeds(t, "fn=ridge&samples=50000")(testError)
	if overTenSeeds(t, "fn=sine&then=ridge&samples=100000")(testError) < 10*fresh {
		t.Error("without a memory it should never recover")
	}
	if overTenSeeds(t, "fn=sine&then=ridge&samples=100000&a.memory=10000")(testError) > 2*fresh {
		t.Error("want at most twice the error from a fresh start")
	}
}
