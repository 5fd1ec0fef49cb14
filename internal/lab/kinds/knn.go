package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/knn"
	"fieldlab/sim/learner"
)

var _ = builtIn(70, &Kind{
	Name: "knn", Label: "kNN", Noun: "samples", Sees: AboutZero, Baseline: true, StoresRows: true, Draw: 0.2,
	About:  "A baseline: it stores samples, and answers with the mean of the k nearest.",
	Curves: func(setting.Facts) []string { return []string{"fields"} },
	Load:   func(state []byte) (learner.Learner, error) { return asLearner(knn.Load(state)) },
	Dials:  func(setting.Facts) []Dial { return []Dial{times("k", 0.2, 12)} },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := knn.Defaults()
		return Config{
			Settings:   s.Rows(f),
			New:        func(seed uint64) (learner.Learner, error) { return asLearner(knn.New(f.Inputs, s, seed)) },
			FieldBytes: func() int { return 8*f.Inputs + 50 },
		}
	},
})
