package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
)

var _ = builtIn(60, &Kind{
	Name: "linear", Label: "Linear", Noun: "planes", Sees: AboutZero, Baseline: true, Exact: true,
	About:  "A baseline: the one plane that fits all the samples best, by least squares.",
	Curves: func(setting.Facts) []string { return nil },
	Load:   func(state []byte) (learner.Learner, error) { return asLearner(linear.Load(state)) },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := linear.Defaults()
		return Config{
			Settings: s.Rows(f),
			New:      func(uint64) (learner.Learner, error) { return asLearner(linear.New(f.Inputs, s)) },
		}
	},
})
