package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/split"
)

var _ = builtIn(30, &Kind{
	Name: "split", Label: "Split", Noun: "cells", Sees: AboutZero, Draw: 0.5,
	About: "Fieldlab's own learner, in neither paper: it cuts the space wherever statistics promise most.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(split.Load(state)) },
	Dials: func(setting.Facts) []Dial { return []Dial{among("model", "linear", "quadratic")} },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := split.Defaults()
		return Config{
			Settings: s.Rows(f),
			New:      func(uint64) (learner.Learner, error) { return asLearner(split.New(f.Inputs, s)) },
			FieldBytes: func() int {
				size := terms(s.Features, f.Inputs)
				if f.Inputs > 20 {
					size = cellTerms(s.Features, f.Inputs)
				}
				return 150*size*size + 10000
			},
		}
	},
})

// cellTerms is the size of a cell's sums, which always hold the inputs. Large
// polynomials lose their products of different inputs.
func cellTerms(features learner.Features, n int) int {
	const mostFull = 36
	if full := terms(features, n); full <= mostFull {
		return max(full, n+1)
	}
	return 1 + n*max(1, map[learner.Features]int{learner.Quadratic: 2, learner.Cubic: 3}[features])
}
