package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"fieldlab/internal/setting"
	"fieldlab/sim/learner"
	"fieldlab/sim/lwpr"
)

var lwprKind = &Kind{
	Name: "lwpr", Label: "LWPR", Noun: "fields", Sees: AboutZero, Settings: lwprSettings(lwpr.Defaults()),
	About: "Locally weighted projection regression: each ellipse reshapes itself by gradient descent.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(lwpr.Load(state)) },
	new: func(l *Lane, _ uint64) (learner.Learner, error) {
		v := l.Values
		metric, _ := setting.Numbers(v["init_d"]) // checked by the table
		return asLearner(lwpr.New(v.Int(factInputs), lwpr.Settings{
			InitD: metric, InitAlpha: v.Real("init_alpha"), DiagOnly: v.On("diag_only"), UpdateD: v.On("update_d"),
			Meta: v.On("meta"), MetaRate: v.Real("meta_rate"), Penalty: v.Real("penalty"), WGen: v.Real("w_gen"), WPrune: v.Real("w_prune"),
			InitLambda: v.Real("init_lambda"), FinalLambda: v.Real("final_lambda"), TauLambda: v.Real("tau_lambda"),
			InitS2: v.Real("init_s2"), AddThreshold: v.Real("add_threshold"), Kernel: lwpr.Kernel(v["kernel"]), Cutoff: v.Real("cutoff"),
			Update: learner.Update(v["update"]), FieldLimit: cmp.Or(v.Int("pop"), l.mostFields()),
		}))
	},
	settle: func(l *Lane) {
		v := l.Values
		if v.On(givenPrefix + "radius") {
			v["init_d"] = setting.Format(1 / (4 * v.Real("radius") * v.Real("radius")))
			return
		}
		metric, _ := setting.Numbers(v["init_d"])
		v["radius"] = setting.Round(1/(2*math.Sqrt(metric[0])), 2)
	},
}

func checkMetric(text string, v setting.Values) error {
	if v.On(givenPrefix + "radius") {
		return errors.New("radius is another spelling of init_d; give only one of them")
	}
	return tryMetric(text, false, v)
}

func checkDiagonal(text string, v setting.Values) error {
	return tryMetric(v["init_d"], text == "1", v)
}

// tryMetric lets LWPR itself judge a metric.
func tryMetric(text string, diagonal bool, v setting.Values) (err error) {
	s := lwpr.Defaults()
	if s.InitD, err = setting.Numbers(text); err != nil {
		return err
	}
	s.DiagOnly = diagonal
	_, err = lwpr.New(v.Int(factInputs), s)
	return err
}

func lwprSettings(d lwpr.Settings) []*setting.Setting {
	const groupShape, groupFields, groupMemory = "Shape learning", "Fields", "Forgetting"
	share := func(key, group, label, symbol, help string, value, low float64) *setting.Setting {
		return &setting.Setting{
			Key: key, Kind: setting.Real, Default: setting.Format(value), Min: low, Max: 1, Slider: slider(low, 1),
			Group: group, Label: label, Symbol: symbol, Help: help,
		}
	}
	addThreshold := share("add_threshold", groupFields, "Projection threshold", "φ", "A field gains a PLS projection when its last one has cut the error to less than this share.", d.AddThreshold, 0)
	addThreshold.Derive, addThreshold.Derived = forTables(tableAddThreshold), tableAddThreshold+" for scaled data"
	return []*setting.Setting{
		{
			Key: "pop", Kind: setting.Int, Default: "none", Min: 1, Max: MaxPopulation, Word: "none", Slider: logSlider(1, 2000), Group: groupLane,
			Derive: deriveLWPRPop, Derived: "a limit for more than two inputs, unless scale=none",
			Label: labelPop, Help: fmt.Sprintf("No new field is made once there are this many. The paper sets no limit; none still stops at %d, or sooner if memory would run short.", MaxPopulation),
		},
		{
			Key: "radius", Kind: setting.Real, Min: 1e-4, Max: 10, Slider: logSlider(0.01, 1), Group: groupLane, Derived: "from init_d",
			Label: labelRadius, Symbol: "1/(2√D₀)", Help: "The radius of a new field, as a share of the input range: another spelling of init_d.",
		},
		{
			Key: "update", Kind: setting.Choice, Default: string(d.Update), Group: groupLane,
			Options: []setting.Option{
				{Value: "pls", Label: "PLS", Help: "Partial least squares: fits along a few directions, and adds more as they help."},
				{Value: "rls", Label: "RLS", Help: "Recursive least squares over all inputs, as in LWPR's predecessor RFWR."},
			},
			Label: labelUpdate, Help: "How each field fits its plane to the samples near it.",
		},
		{
			Key: "update_d", Kind: setting.Switch, Default: onOff(d.UpdateD), Group: groupShape,
			Label: "Learn shapes", Symbol: "update_D", Help: "Lets each field change its size and direction.",
		},
		{
			Key: "init_d", Kind: setting.Text, Default: setting.Format(d.InitD[0]), Form: "1, n or n×n numbers with commas", Check: checkMetric, Group: groupShape,
			Derive: adapted(measured.metric), Derived: "to suit the spacing of the samples, for scaled data and for more than two inputs",
			Label: "Initial metric", Symbol: "D₀", Help: "The shape of a new field, with inputs from −1 to 1. Larger is narrower.",
		},
		{
			Key: "diag_only", Kind: setting.Switch, Default: onOff(d.DiagOnly), Check: checkDiagonal, Group: groupShape,
			Derive: deriveDiagOnly, Derived: "1 for more than three inputs, unless init_d is a matrix or scale=none",
			Label: "Axis-parallel", Symbol: "diag_only", Help: "Keeps fields from rotating.",
		},
		{
			Key: "init_alpha", Kind: setting.Real, Default: setting.Format(d.InitAlpha), Max: 1e9, Slider: logSlider(1, 1e5), Group: groupShape,
			Derive: adapted(measured.shapeRate), Derived: "to suit the default init_d and the outputs, for scaled data and for more than two inputs",
			Label: "Shape learning rate", Symbol: "α", Help: "The step size of the gradient descent on each field's shape.",
		},
		{
			Key: "penalty", Kind: setting.Real, Default: setting.Format(d.Penalty), Max: 1e6, Slider: logSlider(1e-12, 0.01), Group: groupShape,
			Label: "Penalty", Symbol: "γ", Help: "The cost of being narrow, which keeps fields from shrinking for ever.",
		},
		{
			Key: "meta", Kind: setting.Switch, Default: onOff(d.Meta), Group: groupShape,
			Label: "Meta learning", Help: "Lets the shape learning rates adapt too.",
		},
		{
			Key: "meta_rate", Kind: setting.Real, Default: setting.Format(d.MetaRate), Max: 1e9, Slider: logSlider(1, 1e4), Group: groupShape,
			Label: "Meta learning rate", Symbol: "θ", Help: "How fast the rates adapt, when meta learning is on.",
		},
		{
			Key: "kernel", Kind: setting.Choice, Default: string(d.Kernel), Group: groupFields,
			Options: []setting.Option{{Value: "gaussian", Label: "Gaussian"}, {Value: "bisquare", Label: "Bisquare"}},
			Label:   "Kernel", Help: "How a field's activation falls with distance. The bisquare reaches 0 at two radii.",
		},
		share("w_gen", groupFields, "Add below", "w_gen", "A sample that activates no field by more than this gets a new one.", d.WGen, 0),
		share("w_prune", groupFields, "Prune above", "w_prune", "Of two fields that one sample activates by more than this, the wider is deleted. At 1 none is.", d.WPrune, 0),
		share("cutoff", groupFields, "Prediction cutoff", "", "The activation that a field needs to take part in a prediction.", d.Cutoff, 0),
		addThreshold,
		{
			Key: "init_s2", Kind: setting.Real, Default: setting.Format(d.InitS2), Min: 1e-30, Max: 1e6, Slider: logSlider(1e-12, 1), Group: groupFields,
			Label: "Initial score energy", Symbol: "S₀", Help: "Holds a new projection's slope near 0 until it has seen some samples.",
		},
		share("init_lambda", groupMemory, "First factor", "λ_start", "What is left of a sample's weight after each later one, in a new field.", d.InitLambda, 0.5),
		share("final_lambda", groupMemory, "Final factor", "λ_end", "The same, in an old field.", d.FinalLambda, 0.5),
		share("tau_lambda", groupMemory, "Annealing", "τ", "How slowly the first factor turns into the final one.", d.TauLambda, 0),
		{
			Key: "n_in", Kind: setting.Int, Min: 1, Max: 20, Derived: "the target's",
			Derive: func(v setting.Values) string { return v[factInputs] },
			Check: func(text string, v setting.Values) error {
				if text != v[factInputs] {
					return fmt.Errorf("the target has %s inputs", v[factInputs])
				}
				return nil
			},
			Label: "Number of inputs", Symbol: "n", Help: "Only checked against the target, so that LWPR's parameters can be copied over whole.",
		},
		drawSetting("1"),
	}
}
