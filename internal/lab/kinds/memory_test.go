package kinds_test

import (
	"runtime"
	"testing"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/run"
)

// TestFieldsAreNoLargerThanDeclared weighs a copy of each learner that has a limit.
func TestFieldsAreNoLargerThanDeclared(t *testing.T) {
	allocated := func() int {
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int(m.TotalAlloc)
	}
	for _, kind := range kinds.All() {
		for _, target := range []string{"fn=sine&samples=6000", "formula=sin(3*x1*x2)+x8&samples=3000"} {
			e, err := new(experiment.Resolver).Parse(target + "&a=" + kind.Name)
			if err != nil || e.Lanes[0].Settings.Find(kinds.LimitKey) == nil {
				continue
			}
			r, err := run.New(e, e.Lanes[0], 1)
			if err != nil {
				t.Fatal(err)
			}
			r.Advance(e.Samples(), time.Hour)
			before := allocated()
			twin := r.Shown().Learner.Clone()
			size := allocated() - before
			const overhead = 1 << 20
			if fields, each := twin.Summary().Fields, e.Lanes[0].FieldBytes(); size > overhead+fields*each {
				t.Errorf("%s on %s: %d fields take %d bytes, and its entry declares %d each", kind.Name, target, fields, size, each)
			}
		}
	}
}
