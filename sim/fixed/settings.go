package fixed

import (
	"fmt"
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

// Settings describe a fixed set of classifiers and how they learn.
type Settings struct {
	// Intervals are where the classifiers match, 1 to 1000 of them. The default
	// is Figure 3(a): the two halves of [0, π], and the whole.
	Intervals []Interval `json:"intervals"`
	// Local chooses the local models and their mixing. The default is the
	// paper's Kalman filter classifier (§4.4): raw linear features, δ = 1000,
	// the exact error estimate, and mixing by error with ν = 1.
	Local learner.Local `json:"local"`
	// ErrorRate (above 0 and at most 1, default 0.2) is the step size of the
	// running error estimates, learner.Absolute and learner.Squared.
	ErrorRate float64 `json:"errorRate"`
	// Memory is the number of samples after which one has all but stopped
	// counting in the classifiers' models. The default, 0, remembers all; otherwise
	// from 10 to 1e9. It needs RLS or Kalman.
	Memory int `json:"memory,omitempty"`
	// Truth is needed by the update learner.Gradient alone, and is not saved.
	Truth Truth `json:"-"`
}

// Interval holds the inputs from Low up to, but without, High. The highest
// High of a learner's intervals is included, so that they can cover a closed
// domain. The ends lie within ±1e30, and at least 1e-30 apart.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Truth is full knowledge of a problem, which no real learner has (§3.1.1).
type Truth struct {
	// Function is the target V, without noise.
	Function func(x float64) float64
	// Low and High bound the inputs that are sampled.
	Low, High float64
	// Density (π) is how often each of those inputs is sampled, up to a
	// constant factor. If it is nil they are sampled uniformly.
	Density func(x float64) float64
	// Noise is the standard deviation of the noise on each output.
	Noise float64
}

// Defaults returns the classifiers of Drugowitsch and Barry's Figure 3(a).
func Defaults() Settings {
	return Settings{
		Intervals: []Interval{{0, math.Pi / 2}, {math.Pi / 2, math.Pi}, {0, math.Pi}},
		Local: learner.Local{
			Update: learner.Kalman, Form: learner.Covariance, Features: learner.Linear, Estimate: learner.Exact,
			StepSize: 0.2, Forgetting: 1, Prior: 1000, Mix: learner.MixError, Nu: 1,
		},
		ErrorRate: 0.2,
	}
}

const (
	maxIntervals = 1000
	// farthest and narrowest keep the square of a cubic feature finite.
	farthest, narrowest = 1e30, 1e-30
)

func (s *Settings) validate() error { return check.Settings(s.Rows(setting.Facts{})) }

func (s *Settings) fitter() *local.Fitter {
	return local.New(local.Config{Local: s.Local, Inputs: 1, ErrorRate: s.ErrorRate, Memory: s.Memory})
}

func (t *Truth) validate() error {
	switch {
	case t.Function == nil:
		return badSettings("steepest descent and the exact optima need the true function, and none is given")
	case !Interval{t.Low, t.High}.valid():
		return badSettings("the true function's domain is %v:%v, and must run upwards, within ±%v", t.Low, t.High, farthest)
	case !(t.Noise >= 0 && t.Noise <= farthest):
		return badSettings("the noise is %v, and must be from 0 to %v", t.Noise, farthest)
	}
	return nil
}

func (in Interval) valid() bool {
	return in.Low >= -farthest && in.High <= farthest && in.High-in.Low >= narrowest
}

func (in Interval) centre() float64 { return (in.Low + in.High) / 2 }

func (in Interval) radius() float64 { return (in.High - in.Low) / 2 }

// degree is how well an x within the interval matches it (§2.4.1).
func (in Interval) degree(x float64, graded bool) float64 {
	if !graded {
		return 1
	}
	return min(1, (x-in.Low)/in.radius()*(in.High-x)/in.radius()) // a parabola, from 0 up to 1 and down again
}

// features writes φ(x) for a classifier on this interval.
func (in Interval) features(f *local.Fitter, phi []float64, x float64) {
	f.Features(phi, []float64{x}, []float64{in.centre()}, in.frame())
}

// frame maps an offset from the centre to the range from −1 to 1.
func (in Interval) frame() []float64 { return []float64{1 / in.radius()} }

func badSettings(format string, args ...any) error {
	return fmt.Errorf("%w: %s", learner.ErrSettings, fmt.Sprintf(format, args...))
}
