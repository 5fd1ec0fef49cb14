package kinds

import (
	"iter"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/forest"
	"fieldlab/sim/learner"
)

// TreeKey is the key of the tree that a forest's pictures show.
const TreeKey = "tree"

var _ = builtIn(35, &Kind{
	Name: "forest", Label: "Forest", Noun: "cells", Sees: AboutZero, Calibrated: true,
	About: "Several of Split's trees that vote: for when you just want the best answer.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(forest.Load(state)) },
	Dials: func(setting.Facts) []Dial { return []Dial{among("model", "linear", "quadratic")} },
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s, shown, slider := forest.Defaults(2), 1, setting.Linear(1, 8)
		return Config{
			Settings: append(s.Rows(f), &setting.Setting{
				Key: TreeKey, Field: setting.Int(&shown, 1, 200), Slider: slider, Cosmetic: true, Group: setting.OnMap,
				Label: "Tree", Help: "The tree whose cells are drawn, or the last if there are fewer. All the trees vote.",
			}, &setting.Setting{Field: setting.Real(&slider.Max, 1, 200), Label: "Trees to choose from", Derive: func() { slider.Max = float64(s.Trees) }}),
			Drawn:      func(l learner.Learner) iter.Seq[*learner.Field] { return l.(*forest.Learner).Tree(shown - 1) },
			New:        func(seed uint64) (learner.Learner, error) { return asLearner(forest.New(f.Inputs, s, seed)) },
			FieldBytes: func() int { return s.CellBytes(f.Inputs) },
		}
	},
})
