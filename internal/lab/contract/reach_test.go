package contract

import (
	"testing"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/sim/result"
)

// meanOf runs a link of one lane over seeds 1 to 10 with -long, and otherwise
// with the first alone. It gives the mean test error and the mean skill at reaching.
func meanOf(t *testing.T, text string) (testError float64, reach result.Reach) {
	t.Helper()
	if *long {
		text += "&runs=10"
	}
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := batch.Batch{}.Do(t.Context(), batch.Jobs(e))
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range outcomes {
		r, n := o.Result, float64(len(outcomes))
		if r.Diverged != "" {
			t.Fatalf("%s: %s", text, r.Diverged)
		}
		if testError += *r.TestMAE / n; r.Reach != nil {
			reach.Reached, reach.Exact = reach.Reached+r.Reach.Reached/n, reach.Exact+r.Reach.Exact/n
			reach.BlindError, reach.JacobianError = reach.BlindError+r.Reach.BlindError/n, reach.JacobianError+r.Reach.JacobianError/n
		}
	}
	t.Logf("%s: test error %.2g, %+.3v", text, testError, reach)
	return testError, reach
}

func TestXCSFAndLWPRSteerTheArm(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, kind := range []string{"xcsf", "lwpr"} {
		before, reach := meanOf(t, "fn=reach&samples=40000&a="+kind)
		if reach.Reached < reach.Exact-0.05 || reach.JacobianError >= 0.08 || reach.BlindError >= 0.012 {
			t.Errorf("%s steers badly: %+v", kind, reach)
		}
		if !*long {
			continue
		}
		// Neither has an end phase or defaults that follow the tool, so the run above is this one's start.
		if after, _ := meanOf(t, "fn=reach&samples=50000&change=40000&tool=0.15&a="+kind); after > 2*before {
			t.Errorf("%s ends at %v with the tool, against %v before it", kind, after, before)
		}
		meanOf(t, "fn=reach&links=7&samples=60000&a="+kind) // for the manual's table
	}
}

func TestXCSFAndLWPRRecoverWithAMemory(t *testing.T) {
	if !*long {
		t.Skip("it needs -long")
	}
	for _, kind := range []string{"xcsf", "lwpr"} {
		const switched = "fn=sine&then=ridge&change=50000&samples=100000&a="
		fresh, _ := meanOf(t, "fn=ridge&samples=50000&a="+kind)
		never, _ := meanOf(t, switched+kind)
		if got, _ := meanOf(t, switched+kind+"&a.memory=10000"); got > 2*fresh {
			t.Errorf("%s ends at %v, against %v from a fresh start and %v without a memory", kind, got, fresh, never)
		}
	}
}
