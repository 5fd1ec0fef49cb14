package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/net"
)

var _ = builtIn(80, &Kind{
	Name: "net", Label: "Network", Sees: AboutZero,
	About:  "A baseline: a small neural network, trained online with Adam. Every weight serves the whole space.",
	Curves: func(setting.Facts) []string { return nil },
	Load:   func(state []byte) (learner.Learner, error) { return asLearner(net.Load(state)) },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := net.Defaults()
		return Config{
			Settings: s.Rows(f),
			New:      func(seed uint64) (learner.Learner, error) { return asLearner(net.New(f.Inputs, s, seed)) },
		}
	},
})
