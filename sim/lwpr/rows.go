package lwpr

import (
	"errors"
	"fmt"
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/fallback"
)

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	const groupShape, groupFields, groupMemory = "Shape learning", "Fields", "Forgetting"
	share := func(key string, field *float64, label, symbol, help string) *setting.Setting {
		return &setting.Setting{Key: key, Field: setting.Real(field, 0, 1), Slider: setting.Linear(0, 1), Group: groupFields, Label: label, Symbol: symbol, Help: help}
	}
	factor := func(key string, field *float64, label, symbol, help string) *setting.Setting {
		return &setting.Setting{
			Key: key, Field: setting.Real(field, 0.5, 1).Library(math.SmallestNonzeroFloat64, 1), Slider: setting.Linear(0.5, 1),
			Group: groupMemory, Label: label, Symbol: symbol, Help: help,
		}
	}
	// This metric makes a new field where the nearest is one reach away, as the
	// paper's 500 does at 0.04. The rate keeps the paper's step as a share of a
	// field's size: the gradient is shared among the inputs, and grows with the
	// square of the outputs.
	metric := 0.8 / (f.Reach * f.Reach)
	rate := metric * float64(max(f.Inputs, 2)) / (f.Height * f.Height)
	// Among many inputs most fields are active everywhere, and new ones never
	// stop coming, so a limit bounds the work for a sample.
	limit := int(words.Round(max(200, 4000/float64(max(f.Inputs, 1))), 2))

	radius, inputs := s.radiusRow(), f.Inputs
	checkMetric := func() error {
		_, err := s.initialFactor(f.Inputs)
		return err
	}
	return setting.Rows{
		{
			Key: "pop", Field: setting.Int(&s.FieldLimit, 1, setting.MaxPopulation).Or("none", 0).Library(0, math.MaxInt), Slider: setting.Log(1, 2000), Group: setting.OnCard,
			Derive: setting.Prefer(f.Adapted() && f.Inputs > 2, &s.FieldLimit, limit), Derived: "a limit for more than two inputs, unless scale=none",
			Label: setting.LabelPop, Help: fmt.Sprintf("No new field is made once there are this many. The paper sets no limit; none still stops at %d, or sooner if memory would run short.", setting.MaxPopulation),
		},
		radius,
		{
			Key: "update", Group: setting.OnCard,
			Field: setting.Choice(&s.Update, []setting.Option{
				{Value: "pls", Label: "PLS", Help: "Partial least squares: fits along a few directions, and adds more as they help."},
				{Value: "rls", Label: "RLS", Help: "Recursive least squares over all inputs, as in LWPR's predecessor RFWR."},
			}...),
			Label: setting.LabelUpdate, Help: "How each field fits its plane to the samples near it.",
		},
		setting.Memory(&s.Memory),
		{
			Key: "update_d", Field: setting.Switch(&s.UpdateD), Group: groupShape,
			Label: "Learn shapes", Symbol: "update_D", Help: "Lets each field change its size and direction.",
		},
		{
			Key: "init_d", Field: setting.NumberList(&s.InitD, "1, n or n×n numbers with commas"), Group: groupShape, Replaces: radius.Key,
			Check: func() error {
				if radius.Given() {
					return errors.New("radius is another spelling of init_d; give only one of them")
				}
				return checkMetric()
			},
			Derived: "to suit the spacing of the samples, for scaled data and for more than two inputs", Derive: func() {
				if f.Adapted() && !radius.Given() {
					s.InitD = []float64{words.Round(metric, 2)}
				}
			},
			Label: "Initial metric", Symbol: "D₀", Help: "The shape of a new field, with inputs from −1 to 1. Larger is narrower.",
		},
		{
			Key: "diag_only", Field: setting.Switch(&s.DiagOnly), Check: checkMetric, Group: groupShape,
			Derive:  func() { s.DiagOnly = (f.Adapted() && f.ManyInputs() || f.Acts()) && len(s.InitD) <= f.Inputs },
			Derived: "1 for more than three inputs or in a world, unless init_d is a matrix or scale=none",
			Label:   "Axis-parallel", Symbol: "diag_only", Help: "Keeps fields from rotating.",
		},
		{
			Key: "init_alpha", Field: setting.Real(&s.InitAlpha, 0, 1e9), Slider: setting.Log(1, 1e5), Group: groupShape,
			Derive: setting.Adapt(f, &s.InitAlpha, rate), Derived: "to suit the default init_d and the outputs, for scaled data and for more than two inputs",
			Label: "Shape learning rate", Symbol: "α", Help: "The step size of the gradient descent on each field's shape.",
		},
		{
			Key: "penalty", Field: setting.Real(&s.Penalty, 0, 1e6), Slider: setting.Log(1e-12, 0.01), Group: groupShape,
			Label: "Penalty", Symbol: "γ", Help: "The cost of being narrow, which keeps fields from shrinking for ever.",
		},
		{
			Key: "meta", Field: setting.Switch(&s.Meta), Group: groupShape,
			Label: "Meta learning", Help: "Lets the shape learning rates adapt too.",
		},
		{
			Key: "meta_rate", Field: setting.Real(&s.MetaRate, 0, 1e9), Slider: setting.Log(1, 1e4), Group: groupShape,
			Label: "Meta learning rate", Symbol: "θ", Help: "How fast the rates adapt, when meta learning is on.",
		},
		{
			Key: "kernel", Group: groupFields,
			Field: setting.Choice(&s.Kernel, []setting.Option{{Value: "gaussian", Label: "Gaussian"}, {Value: "bisquare", Label: "Bisquare"}}...),
			Label: "Kernel", Help: "How a field's activation falls with distance. The bisquare reaches 0 at two radii.",
		},
		share("w_gen", &s.WGen, "Add below", "w_gen", "A sample that activates no field by more than this gets a new one."),
		share("w_prune", &s.WPrune, "Prune above", "w_prune", "Of two fields that one sample activates by more than this, the wider is deleted. At 1 none is."),
		share("cutoff", &s.Cutoff, "Prediction cutoff", "", "The activation that a field needs to take part in a prediction."),
		fallback.Row(f, &s.Fallback, groupFields),
		{
			Key: "add_threshold", Field: setting.Real(&s.AddThreshold, 0, 1), Slider: setting.Linear(0, 1), Group: groupFields,
			// In noise, no projection halves the error.
			Derive: setting.Prefer(f.ScaledData(), &s.AddThreshold, 0.9), Derived: "0.9 for scaled data",
			Label: "Projection threshold", Symbol: "φ", Help: "A field gains a PLS projection when its last one has cut the error to less than this share.",
		},
		{
			Key: "init_s2", Field: setting.Real(&s.InitS2, 1e-30, 1e6), Slider: setting.Log(1e-12, 1), Group: groupFields,
			Label: "Initial score energy", Symbol: "S₀", Help: "Holds a new projection's slope near 0 until it has seen some samples.",
		},
		factor("init_lambda", &s.InitLambda, "First factor", "λ_start", "What is left of a sample's weight after each later one, in a new field."),
		factor("final_lambda", &s.FinalLambda, "Final factor", "λ_end", "The same, in an old field."),
		{
			Key: "tau_lambda", Field: setting.Real(&s.TauLambda, 0, 1), Slider: setting.Linear(0, 1), Group: groupMemory,
			Label: "Annealing", Symbol: "τ", Help: "How slowly the first factor turns into the final one.",
		},
		{
			Key: "n_in", Field: setting.Int(&inputs, 1, 64).Library(1, maxInputs), Derived: "the target's",
			Check: func() error {
				if inputs != f.Inputs {
					return fmt.Errorf("the target has %d inputs", f.Inputs)
				}
				return nil
			},
			Label: "Number of inputs", Symbol: "n", Help: "Only checked against the target, so that LWPR's parameters can be copied over whole.",
		},
	}.Instead(f.Steered, "on the arm", armDefaults(f.Inputs)).Instead(f.ScaledData() && f.Inputs > 2, "for a scaled table of more than two inputs", tableDefaults(metric)).
		Instead(f.Measured && !f.Adapted(), "in a stream of one or two inputs", map[string]any{"init_d": 300}) // wider fields answer sooner
}

// armDefaults suit a body that is steered by its slopes. Those are smooth only
// where fields overlap closely, which is cheap with a kernel that ends.
func armDefaults(links int) map[string]any {
	spacing := float64(0.085*float64(links)) - 0.13
	metric, overlap := 0.33/(spacing*spacing), 0.6
	if links > 3 { // or the fields would run out before they covered every pose
		overlap = 0.35
	}
	return map[string]any{
		"update": "rls", "kernel": "bisquare", "w_gen": overlap, "init_d": metric, "init_alpha": 4 * metric * metric, "init_s2": 0.001,
		"memory": 7000 * max(1, links-2),
	}
}

// tableDefaults suit real tables, whose correlated inputs need more than the two
// projections that a field starts with. The fields lie as far apart as usual, but are narrower.
func tableDefaults(metric float64) map[string]any {
	return map[string]any{"update": "rls", "init_d": 2 * metric, "w_gen": 0.05, "init_s2": 0.02}
}

// radiusRow shows InitD as the radius that XCSF has too.
func (s *Settings) radiusRow() *setting.Setting {
	get := func() float64 {
		if len(s.InitD) == 0 || !(s.InitD[0] > 0) {
			return 0 // init_d's own row tells what is wrong
		}
		return words.Round(1/(2*math.Sqrt(s.InitD[0])), 2)
	}
	set := func(radius float64) { s.InitD = []float64{1 / (4 * radius * radius)} }
	return &setting.Setting{
		Key: "radius", Field: setting.Computed(get, set, 1e-4, 10).Library(0, math.Inf(1)), Slider: setting.Log(0.01, 1), Group: setting.OnCard,
		Replaces: "init_d", Derived: "from init_d",
		Label: setting.LabelRadius, Symbol: "1/(2√D₀)", Help: "The radius of a new field, as a share of the input range: another spelling of init_d.",
	}
}
