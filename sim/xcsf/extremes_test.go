package xcsf

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

// extreme draws each setting from the ends of its range and an ordinary value.
func extreme(r *rand.Rand) Settings {
	on := func() bool { return r.IntN(2) == 0 }
	return Settings{
		PopulationLimit: pick(r, 1, 2, 30, 1_000_000), CoverRadius: pick(r, 1e-6, 1, 100), MinCoverRadius: pick(r, 1e-6, 100),
		Shape: pick(r, Rotating, AxisParallel, Sphere, Box), TargetError: pick(r, 1e-12, 0.01, 1e12),
		LearningRate: pick(r, 0.001, 0.1, 1), AccuracyScale: pick(r, 0.001, 1), AccuracyPower: pick(r, 1, 50),
		BreedingInterval: pick(r, 0, 5, math.MaxInt), TournamentShare: pick(r, 0.01, 1), CrossoverRate: pick(r, 0.0, 1),
		Mutations: pick(r, 0.0, 1, 1000), Subsumption: on(), SubsumptionExperience: pick(r, 0, math.MaxInt),
		DeletionExperience: pick(r, 0, math.MaxInt), DeletionFitness: pick(r, 0, 1e-30, 1),
		EndAt: pick(r, 0, 1, 40, math.MaxInt), Condense: on(), Closest: on(), Compact: on(), ClosestCount: pick(r, 1, 1000),
		Local: learner.Local{
			Update:   pick(r, learner.RLS, learner.Kalman, learner.LMS, learner.NLMS),
			Form:     pick(r, learner.Covariance, learner.Inverse, learner.SquareRoot),
			Features: pick(r, learner.Constant, learner.Linear, learner.Quadratic, learner.Cubic, learner.Radial),
			Estimate: pick(r, learner.Absolute, learner.Squared, learner.Exact),
			Mix:      pick(r, learner.MixFitness, learner.MixError, learner.MixLikelihood),
			StepSize: pick(r, local.MinStepSize, 1, local.MaxStepSize), Forgetting: pick(r, local.MinForgetting, 1),
			Prior: pick(r, local.MinPrior, local.MaxPrior), Nu: pick(r, 0, 0.5, math.Inf(1)),
			Centred: on(), MAM: on(), Graded: on(),
		},
	}
}

func TestExtremesEndFiniteOrDiverged(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for runs := 0; runs < 300; {
		s := extreme(rng)
		if s.validate() != nil {
			continue
		}
		runs++
		x := make([]float64, pick(rng, 1, 1, 2, 2, 2, 2, 3, 3, 3, 20))
		l := mustNew(t, len(x), s, 1)
		stretch, scale := pick(rng, 0, 1, 1, largestInput), pick(rng, 0, 1, 1, largestOutput/2)
		for range 120 / (1 + len(x)/5) {
			y := scale * ridge(randomPoint(x, rng))
			x[0] *= stretch
			if p, err := l.Learn(x, y); math.IsNaN(p) || err != nil && !errors.Is(err, learner.ErrDiverged) {
				t.Fatalf("%+v: %v, %v", s, p, err)
			}
		}
		loaded, err := Load(state(t, l))
		if err != nil {
			t.Fatalf("%+v: %v", s, err)
		}
		exercise(t, loaded)
	}
}
