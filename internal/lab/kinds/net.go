package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/net"
)

var _ = builtIn(80, &Kind{
	Name: "net", Label: "Network", Sees: AboutZero, Baseline: true, Epochs: true,
	About:  "A baseline: a small neural network, trained online with Adam. Every weight serves the whole space.",
	Curves: func(setting.Facts) []string { return nil },
	Load:   func(state []byte) (learner.Learner, error) { return asLearner(net.Load(state)) },
	Dials: func(f setting.Facts) []Dial {
		dials := []Dial{times("rate", 0.15, 5), times("batch", 0.25, 4), times("units", 0.6, 1.7)}
		if f.Rows > 0 {
			return append(dials, among("decay", "0", "0.01", "0.1"))
		}
		return dials
	},
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := net.Defaults()
		return Config{
			Settings: s.Rows(f),
			New:      func(seed uint64) (learner.Learner, error) { return asLearner(net.New(f.Inputs, s, seed)) },
		}
	},
})
