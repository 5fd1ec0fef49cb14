package experiment

import (
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/setting"
	"fieldlab/sim/learner"
	"fieldlab/sim/xcsf"
)

// MaxPopulation is the most that pop may be.
const MaxPopulation = 50000

var xcsfKind = &Kind{
	Name: "xcsf", Label: "XCSF", Noun: "rules", Sees: FromZero, Settings: xcsfSettings(xcsf.Defaults()),
	About: "A learning classifier system: a genetic algorithm evolves the ellipses.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(xcsf.Load(state)) },
	new: func(l *Lane, seed uint64) (learner.Learner, error) {
		v := l.Values
		return asLearner(xcsf.New(v.Int(factInputs), xcsf.Settings{
			PopulationLimit: v.Int("pop"), CoverRadius: v.Real("radius"), MinCoverRadius: v.Real("min_radius"), Shape: xcsf.Shape(v["shape"]),
			TargetError: v.Real("eps0"), LearningRate: v.Real("beta"), AccuracyScale: v.Real("alpha"), AccuracyPower: v.Int("power"),
			BreedingInterval: v.Int("theta_ga"), TournamentShare: v.Real("tau"), CrossoverRate: v.Real("chi"), Mutations: v.Real("mutations"),
			Subsumption: v.On("subsume"), SubsumptionExperience: v.Int("theta_sub"),
			DeletionExperience: v.Int("theta_del"), DeletionFitness: v.Real("delta"),
			EndAt: endAt(v), Condense: v.On("condense"), Closest: v.On("closest"), Compact: v.On("compact"), ClosestCount: v.Int("closest_count"),
			Local: localFrom(v),
		}, seed))
	},
}

func endAt(v setting.Values) int { return int(math.Round(v.Real("end") * v.Real("samples"))) }

// EndPhase gives the sample at which the lane's end phase starts and a name for
// it, or zeros if it has none.
func (l *Lane) EndPhase() (sample int, name string) {
	for _, phase := range [][2]string{{"compact", "compaction"}, {"condense", "condensation"}, {"closest", "closest matching"}} {
		if l.Values.On(phase[0]) {
			return endAt(l.Values), phase[1]
		}
	}
	return 0, ""
}

func xcsfSettings(d xcsf.Settings) []*setting.Setting {
	const groupAccuracy, groupEvolution, groupEnd = "Accuracy", "Evolution", "End phase"
	experience := func(key, label, symbol, help string, samples int) *setting.Setting {
		return &setting.Setting{
			Key: key, Kind: setting.Int, Default: strconv.Itoa(samples), Max: 1e6, Slider: slider(0, 500), Unit: "samples",
			Group: groupEvolution, Label: label, Symbol: symbol, Help: help,
		}
	}
	main := []*setting.Setting{
		{
			Key: "pop", Kind: setting.Int, Default: strconv.Itoa(d.PopulationLimit), Min: 1, Max: MaxPopulation, Slider: logSlider(10, 10000), Group: groupLane,
			Derive: adapted(measured.xcsfPop), Derived: "smaller for a small table and for more than two inputs",
			Label: labelPop, Symbol: "N", Help: "The most rules there may be, counting every copy. More rules fit finer detail, and take longer.",
		},
		{
			Key: "radius", Kind: setting.Real, Default: setting.Format(d.CoverRadius), Min: 1e-4, Max: 10, Slider: logSlider(0.01, 2), Group: groupLane,
			Derived: "wider where the samples lie far apart, as in a small table or among many inputs",
			Derive:  adapted(measured.coverRadius),
			Label:   labelRadius, Symbol: "r₀", Help: "A sample that no rule covers gets a new rule, with random radii up to this share of the input range.",
		},
	}
	own := []*setting.Setting{
		{
			Key: "eps0", Kind: setting.Real, Default: setting.Format(d.TargetError), Min: 1e-9, Max: 1e6, Slider: logSlider(1e-4, 1), Group: groupAccuracy,
			Derive: adapted(measured.targetError), Derived: "in proportion to the outputs, for a function of more than two inputs",
			Label: "Target error", Symbol: "ε₀", Help: "A rule whose mean absolute error is below this counts as accurate, and then only tries to grow. For data it is a share of half the output's range.",
		},
		{
			Key: "beta", Kind: setting.Real, Default: setting.Format(d.LearningRate), Min: 0.001, Max: 1, Slider: logSlider(0.001, 1), Group: groupAccuracy,
			Label: "Learning rate", Symbol: "β", Help: "How fast a rule's error and fitness follow the samples.",
		},
		{
			Key: "alpha", Kind: setting.Real, Default: setting.Format(d.AccuracyScale), Min: 0.001, Max: 1, Slider: logSlider(0.001, 1), Group: groupAccuracy,
			Label: "Accuracy scale", Symbol: "α", Help: "The accuracy of a rule whose error is just above the target.",
		},
		{
			Key: "power", Kind: setting.Int, Default: strconv.Itoa(d.AccuracyPower), Min: 1, Max: 50, Slider: slider(1, 20), Group: groupAccuracy,
			Label: "Accuracy power", Symbol: "ν of XCS", Help: "How steeply accuracy falls as the error grows.",
		},
		{
			Key: "shape", Kind: setting.Choice, Default: string(d.Shape), Group: groupEvolution,
			Derived: "axis for more than three inputs",
			Derive:  func(v setting.Values) string { return choose(manyInputs(v), "axis", "") },
			Options: []setting.Option{{Value: "rotating", Label: "Rotating"}, {Value: "axis", Label: "Axis-parallel"}, {Value: "sphere", Label: "Spherical"}},
			Label:   "Shape", Help: "Which ellipsoids can evolve. Simpler shapes have fewer genes to search.",
		},
		{
			Key: "min_radius", Kind: setting.Real, Default: setting.Format(d.MinCoverRadius), Min: 1e-4, Max: 10, Slider: logSlider(0.001, 1), Group: groupEvolution,
			Derived: "wider for data and for more than two inputs",
			Derive:  adapted(measured.leastRadius),
			Label:   "Least covering radius", Help: "The bottom of the range from which a new rule's radii are drawn.",
		},
		experience("theta_ga", "Breeding interval", "θ_GA", "How long the rules in one place wait between two rounds of breeding.", d.BreedingInterval),
		{
			Key: "tau", Kind: setting.Real, Default: setting.Format(d.TournamentShare), Min: 0.01, Max: 1, Slider: slider(0.01, 1), Group: groupEvolution,
			Label: "Tournament size", Symbol: "τ", Help: "The share of the matching rules that compete to be a parent.",
		},
		{
			Key: "chi", Kind: setting.Real, Default: setting.Format(d.CrossoverRate), Max: 1, Slider: slider(0, 1), Group: groupEvolution,
			Label: "Crossover rate", Symbol: "χ", Help: "The chance that two children swap genes.",
		},
		{
			Key: "mutations", Kind: setting.Real, Default: setting.Format(d.Mutations), Max: 1000, Slider: slider(0, 5), Group: groupEvolution,
			Label: "Mutations", Symbol: "μ × genes", Help: "How many of a child's genes mutate, on average.",
		},
		{
			Key: "subsume", Kind: setting.Switch, Default: onOff(d.Subsumption), Group: groupEvolution,
			Label: "Subsumption", Help: "Lets an accurate, experienced rule absorb a child that lies inside it.",
		},
		experience("theta_sub", "Age to subsume", "θ_sub", "How many samples a rule must have seen before it may absorb another.", d.SubsumptionExperience),
		experience("theta_del", "Age to be judged", "θ_del", "How many samples a rule must have seen before low fitness makes its deletion likelier.", d.DeletionExperience),
		{
			Key: "delta", Kind: setting.Real, Default: setting.Format(d.DeletionFitness), Max: 1, Slider: slider(0, 1), Group: groupEvolution,
			Label: "Low fitness", Symbol: "δ", Help: "The share of the mean fitness below which a rule is deleted more readily.",
		},
		{
			Key: "end", Kind: setting.Real, Default: "0.9", Max: 1, Slider: slider(0, 1), Group: groupEnd,
			Label: "Start of end phase", Help: "The share of the run after which the population is tidied up, in the ways chosen below.",
		},
		{
			Key: "condense", Kind: setting.Switch, Default: onOff(d.Condense), Group: groupEnd,
			Label: "Condensation", Help: "Stops crossover and mutation, so that the best rules crowd out the rest.",
		},
		{
			Key: "compact", Kind: setting.Switch, Default: onOff(d.Compact), Group: groupEnd,
			Label: "Greedy compaction", Help: "Lets each rule, the most accurate first, absorb those that overlap its centre.",
		},
		{
			Key: "closest", Kind: setting.Switch, Default: onOff(d.Closest), Group: groupEnd,
			Label: "Closest matching", Help: "Matches the rules closest to a sample, whether or not they contain it, so that no holes open.",
		},
		{
			Key: "closest_count", Kind: setting.Int, Default: strconv.Itoa(d.ClosestCount), Min: 1, Max: 1000, Slider: slider(1, 100),
			Group: groupEnd, Needs: setting.Is("closest", "1"),
			Label: "Closest count", Help: "How many copies of rules closest matching gathers.",
		},
		drawSetting("0.2"),
	}
	shared := localSettings(d.Local, nil, []setting.Option{{Value: "fitness", Label: "By fitness"}})
	prior := find(shared, "prior")
	prior.Derive, prior.Derived = forTables(tablePrior), tablePrior+" for scaled data"
	return slices.Concat(main, shared, own)
}
