package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
	"fieldlab/sim/xcsf"
)

var _ = builtIn(10, &Kind{
	Name: "xcsf", Label: "XCSF", Noun: "rules", Sees: FromZero, Draw: 0.2, Adjustable: true, CentresOnRows: true,
	About: "A learning classifier system: a genetic algorithm evolves the ellipses, or boxes.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(xcsf.Load(state)) },
	Dials: func(f setting.Facts) []Dial {
		dials := []Dial{times("eps0", 0.1, 30), times("radius", 0.15, 2), times("theta_ga", 0.3, 5)}
		if f.Rows > 0 {
			dials = append(dials, times("prior", 0.03, 10))
		}
		if !f.ManyInputs() {
			return append(dials, among("model", "linear", "quadratic"))
		} else if mayRotate(f) {
			return append(dials, among("shape", "axis", "rotating"))
		}
		return dials
	},
	Configure: func(f setting.Facts, _ *problem.Problem) Config {
		s, n := xcsf.Defaults(), f.Inputs
		rows := s.Rows(f)
		return Config{
			Settings: rows,
			New:      func(seed uint64) (learner.Learner, error) { return asLearner(xcsf.New(n, s, seed)) },
			FieldBytes: func() int {
				size := terms(s.Local.Features, n)
				return 12*n*n + 4*size*size + 500
			},
			Planned: func() bool { return !xcsf.AsksForEndPhase(rows) },
		}
	},
})
