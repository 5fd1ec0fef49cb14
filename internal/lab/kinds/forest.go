package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/forest"
	"fieldlab/sim/learner"
)

var _ = builtIn(35, &Kind{
	Name: "forest", Label: "Forest", Noun: "cells", Sees: AboutZero, Calibrated: true,
	About: "Several of Split's trees that vote: for when you just want the best answer.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(forest.Load(state)) },
	Dials: func(setting.Facts) []Dial { return []Dial{among("model", "linear", "quadratic")} },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := forest.Defaults(2)
		return Config{
			Settings: s.Rows(f),
			New:      func(seed uint64) (learner.Learner, error) { return asLearner(forest.New(f.Inputs, s, seed)) },
			FieldBytes: func() int {
				size := cellTerms(s.Features, f.Inputs) + 4
				return 8*size*size + 24*f.Inputs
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
