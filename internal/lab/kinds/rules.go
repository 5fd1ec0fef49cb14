package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/rules"
)

var _ = builtIn(37, &Kind{
	Name: "rules", Label: "Rules", Noun: "rules", Sees: AboutZero, Exact: true, Classifies: true, Readable: true,
	About:  "A few boxes with round bounds and a short formula each: for when the model must be read.",
	Curves: func(setting.Facts) []string { return []string{"fields"} },
	Load:   func(state []byte) (learner.Learner, error) { return asLearner(rules.Load(state)) },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := rules.Defaults()
		return Config{
			Settings:   s.Rows(f),
			New:        func(seed uint64) (learner.Learner, error) { return asLearner(rules.New(f.Inputs, s, seed)) },
			FieldBytes: func() int { return 500 + 16*f.Inputs },
		}
	},
})
