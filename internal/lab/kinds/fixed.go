package kinds

import (
	"sync"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/fixed"
	"fieldlab/sim/learner"
)

var _ = builtIn(50, &Kind{
	Name: "fixed", Label: "Fixed", Noun: "classifiers", Sees: Raw, OneInput: true,
	About:  "Classifiers that you place yourself, as in the framework of Drugowitsch and Barry.",
	Curves: func(setting.Facts) []string { return []string{"weights", "estimates"} },
	Load:   func(state []byte) (learner.Learner, error) { return asLearner(fixed.Load(state)) },
	Trace: func(l learner.Learner) (weights [][]float64, estimates []float64) {
		for _, c := range l.(*fixed.Learner).Classifiers() {
			weights, estimates = append(weights, c.Weights), append(estimates, c.MSE)
		}
		return weights, estimates
	},
	Configure: func(f setting.Facts, p *problem.Problem) Config {
		// A link's intervals and error estimate are derived, unless it gives them.
		s := fixed.Defaults()
		s.Intervals, s.Local.Estimate = nil, learner.Squared
		knowing := func() fixed.Settings {
			with := s
			with.Truth = truth(p)
			return with
		}
		return Config{
			Settings: s.Rows(f),
			New:      func(uint64) (learner.Learner, error) { return asLearner(fixed.New(knowing())) },
			Optima: sync.OnceValues(func() (optima []fixed.Optimum, step float64) {
				if p.Data == nil && s.Local.Mix != learner.MixAggregate {
					optima, _ = fixed.Optima(knowing()) // without them the lane still runs
				}
				return optima, s.Local.StepSize
			}),
		}
	},
})

// truth is full knowledge of a function of one input, and none of data.
func truth(p *problem.Problem) fixed.Truth {
	if p == nil || p.Data != nil {
		return fixed.Truth{}
	}
	axis := p.Inputs[0]
	return fixed.Truth{
		Low: axis.Low, High: axis.High, Noise: p.Noise,
		Density: func(x float64) float64 { return p.Sampling.Density(axis.Share(x)) },
		Function: func(x float64) float64 {
			if y, defined := p.Truth([]float64{x}, 0); defined {
				return y
			}
			return 0 // an isolated point adds nothing to an integral
		},
	}
}
