package kinds

import (
	"cmp"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/lwpr"
)

var _ = builtIn(20, &Kind{
	Name: "lwpr", Label: "LWPR", Noun: "fields", Sees: AboutZero, Draw: 1, CentresOnRows: true,
	About: "Locally weighted projection regression: each ellipse reshapes itself by gradient descent.",
	Curves: func(f setting.Facts) []string {
		if f.Inputs > 2 {
			return []string{"fields", "volume", "projections"}
		}
		return []string{"fields", "volume"}
	},
	Load: func(state []byte) (learner.Learner, error) { return asLearner(lwpr.Load(state)) },
	Dials: func(f setting.Facts) []Dial {
		dials := []Dial{times("radius", 0.4, 3), times("init_alpha", 0.01, 30), among("update", "pls", "rls")}
		if mayRotate(f) {
			return append(dials, among("diag_only", "1", "0"))
		}
		return dials
	},
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s, bytes := lwpr.Defaults(), 40*f.Inputs*f.Inputs+1000
		return Config{
			Settings: s.Rows(f),
			New: func(uint64) (learner.Learner, error) {
				bounded := s
				bounded.FieldLimit = cmp.Or(s.FieldLimit, mostFields(bytes))
				return asLearner(lwpr.New(f.Inputs, bounded))
			},
			FieldBytes: func() int { return bytes },
		}
	},
})
