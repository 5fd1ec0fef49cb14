package fixed

import (
	"math"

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
	// Truth is needed by the update learner.Gradient alone, and is not saved.
	Truth Truth `json:"-"`
}

// Interval holds the inputs from Low up to, but without, High. The highest
// High of a learner's intervals is included, so that they can cover a closed
// domain.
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
			Update: learner.Kalman, Form: learner.Covariance, Features: learner.Linear, Estimate: learner.Tracked,
			StepSize: 0.2, Forgetting: 1, Prior: 1000, Mix: learner.MixError, Nu: 1,
		},
		ErrorRate: 0.2,
	}
}
