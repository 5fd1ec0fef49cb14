package contract

import (
	"cmp"
	"context"
	"fmt"
	"testing"

	"fieldlab/internal/lab/batch"
)

// With their defaults, these pairs reach a return on at least eight of ten seeds.
func TestAgentsReachTheirReturns(t *testing.T) {
	if !*long {
		t.Skip("give -long")
	}
	all := []string{"xcsf", "lwpr", "split"}
	for _, c := range []struct {
		world, method string
		learners      []string
		samples       int
		// least is 0 for the return at which the world is solved.
		least float64
	}{
		{"car", "plan", all, 5000, 0}, {"pole", "plan", all, 1000, 0}, {"pendulum", "plan", all[1:], 4000, 0}, {"acrobot", "plan", all[2:], 10_000, 0},
		{"puddle", "values", all, 100_000, 0}, {"car", "values", all[1:], 100_000, -125}, {"car", "values", all[:1], 100_000, -140},
	} {
		for _, learner := range c.learners {
			e := inWorld(t, fmt.Sprintf("fn=%s&samples=%d&seed=301&runs=10&a=%s&a.method=%s", c.world, c.samples, learner, c.method))
			outcomes, err := batch.Batch{Brief: true}.Do(context.Background(), batch.Jobs(e))
			if err != nil {
				t.Fatal(err)
			}
			reached := 0
			for _, o := range outcomes {
				if r := o.Result.Return; r != nil && *r >= cmp.Or(c.least, e.Problem.World.Solved) {
					reached++
				}
			}
			if reached < 8 {
				t.Errorf("%s: %d of 10 runs reach it", name(e), reached)
			}
		}
	}
}
