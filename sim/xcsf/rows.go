package xcsf

import (
	"math"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/fallback"
	"fieldlab/sim/internal/local"
)

func (s Settings) validate() error { return check.Settings(s.Rows(setting.Facts{})) }

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	const groupAccuracy, groupEvolution = "Accuracy", "Evolution"
	experience := func(key string, field *int, label, symbol, help string) *setting.Setting {
		return &setting.Setting{
			Key: key, Field: setting.Int(field, 0, 1e6).Library(0, math.MaxInt), Slider: setting.Linear(0, 500), Unit: "samples",
			Group: groupEvolution, Label: label, Symbol: symbol, Help: help,
		}
	}
	// The limit falls as each sample costs more, and with a small table, which many rules would overfit.
	limit := 5000 / float64(max(f.Inputs, 2))
	if f.Rows > 0 {
		limit = min(limit, float64(f.Rows))
	}
	// A function of classes has sharp borders, which a few boxes with a constant each can describe exactly.
	classifying, manyInputsShape := f.Classes > 0 && !f.Measured && f.Rows == 0, AxisParallel
	if classifying {
		manyInputsShape = Box
	}
	card := setting.Rows{
		{
			Key: "pop", Field: setting.Int(&s.PopulationLimit, 1, setting.MaxPopulation).Library(1, 1e6), Slider: setting.Log(10, 10000), Group: setting.OnCard,
			Derive: setting.Adapt(f, &s.PopulationLimit, max(500, limit)), Derived: "smaller for a small table and for more than two inputs",
			Label: setting.LabelPop, Symbol: "N", Help: "The most rules there may be, counting every copy. More rules fit finer detail, and take longer.",
		},
		{
			Key: "radius", Field: setting.Real(&s.CoverRadius, 1e-4, 10).Library(1e-6, 100), Slider: setting.Log(0.01, 2), Group: setting.OnCard,
			Derive: setting.Adapt(f, &s.CoverRadius, max(1, 3*f.Reach)), Derived: "wider where the samples lie far apart, as in a small table or among many inputs",
			Label: setting.LabelRadius, Symbol: "r₀", Help: "A sample that no rule covers gets a new rule, with random radii up to this share of the input range.",
		},
	}
	shared := local.Rows(&s.Local, &s.Memory, nil, []setting.Option{{Value: "fitness", Label: "By fitness"}})
	// A small prior variance is a ridge penalty, for rules that have met only a few rows.
	prior := shared.Find("prior")
	prior.Derive, prior.Derived = setting.Prefer(f.ScaledData(), &s.Local.Prior, 30), "30 for scaled data"

	end := 0.9
	// The end phase is planned by the length of a run, which means nothing to samples that never end.
	var rows setting.Rows
	unlessEndless := func(part *bool) func() {
		return func() { *part = *part && (!f.Endless || AsksForEndPhase(rows)) }
	}
	rows = slices.Concat(card, shared, setting.Rows{
		fallback.Row(f, &s.Fallback, shared.Find("mix").Group),
		{
			Key: "eps0", Field: setting.Real(&s.TargetError, 1e-9, 1e6).Library(1e-12, 1e12), Slider: setting.Log(1e-4, 1), Group: groupAccuracy,
			Derive: setting.Adapt(f, &s.TargetError, 0.01*f.Height), Derived: "in proportion to the outputs, for a function of more than two inputs",
			Label: "Target error", Symbol: "ε₀", Help: "A rule whose mean absolute error is below this counts as accurate, and then only tries to grow. For data it is a share of half the output's range.",
		},
		{
			Key: "beta", Field: setting.Real(&s.LearningRate, 0.001, 1), Slider: setting.Log(0.001, 1), Group: groupAccuracy,
			Label: "Learning rate", Symbol: "β", Help: "How fast a rule's error and fitness follow the samples.",
		},
		{
			Key: "alpha", Field: setting.Real(&s.AccuracyScale, 0.001, 1), Slider: setting.Log(0.001, 1), Group: groupAccuracy,
			Label: "Accuracy scale", Symbol: "α", Help: "The accuracy of a rule whose error is just above the target.",
		},
		{
			Key: "power", Field: setting.Int(&s.AccuracyPower, 1, 50), Slider: setting.Linear(1, 20), Group: groupAccuracy,
			Label: "Accuracy power", Symbol: "ν of XCS", Help: "How steeply accuracy falls as the error grows.",
		},
		{
			Key: "shape", Group: groupEvolution,
			Field: setting.Choice(&s.Shape, []setting.Option{
				{Value: "rotating", Label: "Rotating"}, {Value: "axis", Label: "Axis-parallel"}, {Value: "sphere", Label: "Spherical"},
				{Value: "box", Label: "Boxes", Help: "An interval on each input, as in Wilson's XCSF. Such rules can be read."},
			}...),
			Derive: setting.Prefer(f.ManyInputs(), &s.Shape, manyInputsShape), Derived: "for more than three inputs axis, or box on a function of classes",
			Label: "Shape", Help: "Which shapes can evolve. Simpler shapes have fewer genes to search.",
		},
		{
			Key: "min_radius", Field: setting.Real(&s.MinCoverRadius, 1e-4, 10).Library(1e-6, 100), Slider: setting.Log(0.001, 1), Group: groupEvolution,
			Derive: setting.Adapt(f, &s.MinCoverRadius, f.Reach), Derived: "wider for data and for more than two inputs",
			Label: "Least covering radius", Help: "The bottom of the range from which a new rule's radii are drawn.",
		},
		experience("theta_ga", &s.BreedingInterval, "Breeding interval", "θ_GA", "How long the rules in one place wait between two rounds of breeding."),
		{
			Key: "tau", Field: setting.Real(&s.TournamentShare, 0.01, 1), Slider: setting.Linear(0.01, 1), Group: groupEvolution,
			Label: "Tournament size", Symbol: "τ", Help: "The share of the matching rules that compete to be a parent.",
		},
		{
			Key: "chi", Field: setting.Real(&s.CrossoverRate, 0, 1), Slider: setting.Linear(0, 1), Group: groupEvolution,
			Label: "Crossover rate", Symbol: "χ", Help: "The chance that two children swap genes.",
		},
		{
			Key: "mutations", Field: setting.Real(&s.Mutations, 0, 1000), Slider: setting.Linear(0, 5), Group: groupEvolution,
			Label: "Mutations", Symbol: "μ × genes", Help: "How many of a child's genes mutate, on average.",
		},
		{
			Key: "m0", Field: setting.Real(&s.MutationStep, 0, 1), Slider: setting.Linear(0, 1), Group: groupEvolution, Needs: setting.Is("shape", &s.Shape, Box),
			Label: "Mutation step", Symbol: "m₀", Help: "The most by which a mutation moves a side of a box, as a share of the input range.",
		},
		{
			Key: "subsume", Field: setting.Switch(&s.Subsumption), Group: groupEvolution,
			Label: "Subsumption", Help: "Lets an accurate, experienced rule absorb a child that lies inside it.",
		},
		experience("theta_sub", &s.SubsumptionExperience, "Age to subsume", "θ_sub", "How many samples a rule must have seen before it may absorb another."),
		experience("theta_del", &s.DeletionExperience, "Age to be judged", "θ_del", "How many samples a rule must have seen before low fitness makes its deletion likelier."),
		{
			Key: "delta", Field: setting.Real(&s.DeletionFitness, 0, 1), Slider: setting.Linear(0, 1), Group: groupEvolution,
			Label: "Low fitness", Symbol: "δ", Help: "The share of the mean fitness below which a rule is deleted more readily.",
		},
		{
			Key: "end", Field: setting.Real(&end, 0, 1), Slider: setting.Linear(0, 1), Group: groupEnd,
			Label: "Start of end phase", Help: "The share of the run after which the population is tidied up, in the ways chosen below.",
		},
		{
			Field: setting.Int(&s.EndAt, 0, math.MaxInt), Label: "Start of the end phase",
			Derive: func() { s.EndAt = int(math.Round(end * float64(f.Samples))) },
		},
		{
			Key: "condense", Field: setting.Switch(&s.Condense), Group: groupEnd,
			Derive: unlessEndless(&s.Condense), Derived: "0 in a stream",
			Label: "Condensation", Help: "Stops crossover and mutation, so that the best rules crowd out the rest.",
		},
		{
			Key: "compact", Field: setting.Switch(&s.Compact), Group: groupEnd, Derived: "1 for boxes on a function of classes",
			Label: "Greedy compaction", Help: "Lets each rule, the most accurate first, absorb those that overlap its centre.",
		},
		{
			Key: "closest", Field: setting.Switch(&s.Closest), Group: groupEnd,
			Derive: unlessEndless(&s.Closest), Derived: "0 in a stream",
			Label: "Closest matching", Help: "Matches the rules closest to a sample, whether or not they contain it, so that no holes open.",
		},
		{
			Key: "closest_count", Field: setting.Int(&s.ClosestCount, 1, 1000), Slider: setting.Linear(1, 100), Group: groupEnd, Needs: setting.On("closest", &s.Closest),
			Label: "Closest count", Help: "How many copies of rules closest matching gathers.",
		},
	}).Instead(f.Steered, "on the arm", armDefaults(f.Inputs))
	// A stream must answer from its first samples. A huge rule splits only by slow breeding, and a tiny one fits noise.
	rows.Instead(f.Measured && f.Endless && f.Inputs <= 2, "in a stream of one or two inputs", map[string]any{"radius": 0.4, "min_radius": 0.22, "prior": 60})
	boxes := setting.Is("shape", &s.Shape, Box)
	rows.Find("theta_ga").Derived += "; 12 for boxes"
	rows.InsteadIf(boxes, map[string]any{"theta_ga": 12}) // as in Wilson (2002)
	rows.InsteadIf(setting.Both(boxes, setting.When("classes", classifying)), map[string]any{"compact": 1})
	rows.Instead(classifying && f.ManyInputs(), "on a function of classes of more than three inputs", map[string]any{"model": "constant", "pop": 2000})
	return rows
}

// AsksForEndPhase reports whether a link has chosen an end phase in these Rows. Other programs cannot call it.
func AsksForEndPhase(rows setting.Rows) bool {
	return slices.ContainsFunc(rows, func(s *setting.Setting) bool {
		return s.Group == groupEnd && s.Given() && (s.Kind != setting.KindSwitch || s.Value() == "1")
	})
}

const groupEnd = "End phase"

// armDefaults suit a smooth body that must be steered by its slopes at any moment,
// and may change at any moment: curved models, small first rules that breed
// slowly, no say for the young, a memory, and no end phase.
func armDefaults(links int) map[string]any {
	radius, slowness := float64(0.125*float64(links-1)), max(1, links-2)
	return map[string]any{
		"pop": 500, "radius": radius + 0.15, "min_radius": radius, "model": "quadratic", "mix": "error", "eps0": 0.002, "theta_ga": 200 * slowness,
		"memory": 7000 * slowness, "condense": 0, "closest": 0,
	}
}
