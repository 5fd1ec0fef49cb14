package local

import (
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/sim/learner"
)

func remembering(s learner.Local, inputs, memory int) *Fitter {
	return New(Config{Local: s, Inputs: inputs, ErrorRate: 0.2, Memory: memory})
}

// A model that saw 1 for long, and then 0 for as long as its memory, has about
// a fiftieth of the 1 left, however few of the stream's samples it matches.
func TestMemoryCountsTheStream(t *testing.T) {
	const memory = 2000
	for _, form := range forms {
		for _, every := range []int{1, 20} {
			s := kalman(form)
			s.Features = learner.Constant
			f := remembering(s, 1, memory)
			m := f.NewModel()
			for now := every; now <= 6*memory; now += every {
				f.Fade(&m, now)
				f.Update(&m, []float64{1}, map[bool]float64{true: 1}[now <= 5*memory], 1)
			}
			if left := m.Weights[0]; math.Abs(left-math.Exp(-4)) > 0.001 {
				t.Errorf("%s, matching one sample in %d: %v is left", form, every, left)
			}
		}
	}
}

// Two inputs that are always equal leave a direction unexplored, and a long
// absence leaves them all so.
func TestFadingSurvivesWhatIsUnexplored(t *testing.T) {
	for _, form := range forms {
		f, rng := remembering(kalman(form), 2, 50), rand.New(rand.NewPCG(1, 0))
		m, now := f.NewModel(), 0
		for _, slope := range []float64{1, -2, 3} {
			for range 5000 {
				now++
				u := rng.Float64()
				f.Fade(&m, now)
				f.Update(&m, []float64{1, u, u}, slope*u, 1)
			}
			if got := m.Value([]float64{1, 1, 1}); !m.InRange() || !near(got, slope, 1e-6) {
				t.Errorf("%s: the slope is %v, not %v", form, got, slope)
			}
			if slope < 0 {
				now += 1e6
			}
		}
	}
}
