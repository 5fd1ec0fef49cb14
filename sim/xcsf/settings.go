package xcsf

import (
	"fieldlab/sim/learner"
)

// Settings configure XCSF. Start from Defaults, which are those of Stalph et
// al. (2010). Lengths are shares of the input range, which is [0,1].
type Settings struct {
	// PopulationLimit (N) caps the classifiers, counting every copy.
	// Default 2500; from 1 to 1,000,000.
	PopulationLimit int `json:"populationLimit"`
	// CoverRadius is the top of the range from which covering draws each
	// radius. Default 1; from 1e-6 to 100.
	CoverRadius float64 `json:"coverRadius"`
	// MinCoverRadius is the bottom of that range. A value above CoverRadius
	// counts as CoverRadius. Default 0.005; from 1e-6 to 100.
	MinCoverRadius float64 `json:"minCoverRadius"`
	// Shape is the kind of condition that evolves. Default Rotating.
	Shape Shape `json:"shape"`

	// TargetError (ε₀) is the mean absolute error up to which a classifier
	// counts as fully accurate. Default 0.01; from 1e-12 to 1e12.
	TargetError float64 `json:"targetError"`
	// LearningRate (β) is how fast error, fitness and match-set size follow
	// the samples. Default 0.1; from 0.001 to 1.
	LearningRate float64 `json:"learningRate"`
	// AccuracyScale (α) is the accuracy of a classifier whose error is just
	// above the target. Default 1; from 0.001 to 1.
	AccuracyScale float64 `json:"accuracyScale"`
	// AccuracyPower (XCS's ν) is how steeply accuracy falls as the error grows.
	// Default 5; from 1 to 50.
	AccuracyPower int `json:"accuracyPower"`

	// BreedingInterval (θ_GA) is the mean number of samples that a match set
	// waits between two runs of the genetic algorithm. Default 50; 0 or more.
	BreedingInterval int `json:"breedingInterval"`
	// TournamentShare (τ) is each copy's chance of entering a tournament.
	// Default 0.4; from 0.01 to 1.
	TournamentShare float64 `json:"tournamentShare"`
	// CrossoverRate (χ) is the chance that two children swap genes.
	// Default 1; from 0 to 1.
	CrossoverRate float64 `json:"crossoverRate"`
	// Mutations is the mean number of a child's genes that mutate, so the
	// paper's μ is Mutations over the number of genes. Default 1; from 0 to 1000.
	Mutations float64 `json:"mutations"`
	// MutationStep (m₀) is the most by which a bound of a Box mutates. Default 0.4; from 0 to 1.
	MutationStep float64 `json:"mutationStep,omitempty"`

	// Subsumption lets an accurate, experienced classifier absorb a child
	// that lies inside it. Default true.
	Subsumption bool `json:"subsumption"`
	// SubsumptionExperience (θ_sub) is the experience that a classifier must
	// exceed to absorb another. Default 20; 0 or more.
	SubsumptionExperience int `json:"subsumptionExperience"`
	// DeletionExperience (θ_del) is the experience from which low fitness
	// makes deletion likelier. Default 20; 0 or more.
	DeletionExperience int `json:"deletionExperience"`
	// DeletionFitness (δ) is the share of the mean fitness below which a
	// fitness is low. Default 0.1; from 0 to 1.
	DeletionFitness float64 `json:"deletionFitness"`

	// EndAt is the number of samples after which the end phase starts. With
	// Condense, Closest and Compact all off there is none. Default 90000; 0 or more.
	EndAt int `json:"endAt"`
	// Condense stops crossover and mutation in the end phase. Default true.
	Condense bool `json:"condense"`
	// Closest makes the end phase match the classifiers closest to a point,
	// whether or not they contain it. Default true.
	Closest bool `json:"closest"`
	// Compact merges overlapping classifiers greedily, once, as the end phase
	// starts. Without Closest it leaves holes. Default false.
	Compact bool `json:"compact"`
	// ClosestCount is the number of copies that closest matching gathers.
	// Default 20; from 1 to 1000.
	ClosestCount int `json:"closestCount"`

	// Local is each classifier's model, and the mix. Default: linear, centred,
	// fitted by RLS from a prior of 1000, with XCS's absolute error, and mixed
	// by fitness; a step size of 0.2, the covariance form and ν = 1 for the
	// options that use them.
	Local learner.Local `json:"local"`
	// Memory is the number of samples after which one has all but stopped
	// counting in the classifiers' models. The default, 0, remembers all; otherwise
	// from 10 to 1e9. It needs RLS or Kalman.
	Memory int `json:"memory,omitempty"`
	// Fallback keeps the classifiers from extrapolating: away from the samples that one has
	// learned from, its answer gives way to a plane through all the samples. Default false.
	Fallback bool `json:"fallback,omitempty"`
}

// Shape names a kind of condition: the region in which a classifier matches.
type Shape string

// The shapes.
const (
	Rotating     Shape = "rotating" // a radius to each axis, and an angle to each pair of axes
	AxisParallel Shape = "axis"     // a radius to each input
	Sphere       Shape = "sphere"   // one radius
	Box          Shape = "box"      // an interval on each input, as in Wilson (2002)
)

// Defaults returns the settings of Stalph et al. for a run of 100,000 samples.
func Defaults() Settings {
	return Settings{
		PopulationLimit: 2500, CoverRadius: 1, MinCoverRadius: 0.005, Shape: Rotating,
		TargetError: 0.01, LearningRate: 0.1, AccuracyScale: 1, AccuracyPower: 5,
		BreedingInterval: 50, TournamentShare: 0.4, CrossoverRate: 1, Mutations: 1, MutationStep: 0.4,
		Subsumption: true, SubsumptionExperience: 20, DeletionExperience: 20, DeletionFitness: 0.1,
		EndAt: 90000, Condense: true, Closest: true, ClosestCount: 20,
		Local: learner.Local{
			Update: learner.RLS, Form: learner.Covariance, Features: learner.Linear, Centred: true,
			Estimate: learner.Absolute, StepSize: 0.2, Forgetting: 1, Prior: 1000,
			Mix: learner.MixFitness, Nu: 1,
		},
	}
}
