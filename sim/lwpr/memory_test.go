package lwpr

import (
	"math"
	"testing"

	"fieldlab/sim/learner"
)

func TestMemoryRecoversFromASwitch(t *testing.T) {
	before, after := draw(1, 50000, 2, named("sine")), draw(2, 50000, 2, named("ridge"))
	fresh := train(t, mustNew(t, 2, Defaults()), after)
	for _, update := range []learner.Update{learner.PLS, learner.RLS} {
		l := mustNew(t, 2, with(func(s *Settings) { s.Memory, s.Update = 10000, update }))
		train(t, l, before)
		if got := train(t, l, after); got > 2*fresh {
			t.Errorf("%s ends at %v, against %v for a fresh start", update, got, fresh)
		}
	}
}

// Two inputs that are always equal, and one that never moves, leave directions unexplored.
func TestMemorySurvivesWhatIsUnexplored(t *testing.T) {
	for _, update := range []learner.Update{learner.PLS, learner.RLS} {
		l := mustNew(t, 3, with(func(s *Settings) { s.Memory, s.Update, s.InitD, s.InitAlpha = 10, update, []float64{5}, 1 }))
		for _, slope := range []float64{1, -1} {
			for _, p := range draw(1, 10000, 1, wave) {
				if _, err := l.Learn([]float64{p.x[0], p.x[0], 0.5}, slope*p.x[0]); err != nil {
					t.Fatal(update, err)
				}
			}
			if got := mustPredict(t, l, []float64{0.5, 0.5, 0.5}).Value; math.Abs(got-slope/2) > 0.01 {
				t.Errorf("%s answers %v, not %v", update, got, slope/2)
			}
		}
		if _, err := Load(mustSave(t, l)); err != nil {
			t.Error(update, err)
		}
	}
}
