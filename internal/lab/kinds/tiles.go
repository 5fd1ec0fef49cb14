package kinds

import (
	"iter"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/tiles"
)

var _ = builtIn(90, &Kind{
	Name: "tiles", Label: "Tile coding", Noun: "tiles", Sees: AboutZero, Baseline: true,
	About:  "A baseline from the textbooks of reinforcement learning: offset grids with a weight in each tile. The map shows one grid.",
	Curves: func(setting.Facts) []string { return []string{"fields"} },
	Load:   func(state []byte) (learner.Learner, error) { return asLearner(tiles.Load(state)) },
	Dials:  func(setting.Facts) []Dial { return []Dial{times("side", 0.4, 2.5), times("step", 0.1, 4)} },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s := tiles.Defaults()
		return Config{
			Settings:   s.Rows(f),
			New:        func(seed uint64) (learner.Learner, error) { return asLearner(tiles.New(f.Inputs, s, seed)) },
			Drawn:      func(l learner.Learner) iter.Seq[*learner.Field] { return l.(*tiles.Learner).FirstTiling() },
			FieldBytes: func() int { return 80 },
		}
	},
})
