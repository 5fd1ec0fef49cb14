package experiment

import (
	"fieldlab/internal/local"
	"fieldlab/internal/setting"
	"fieldlab/sim/learner"
)

// Every learner that has these three calls them by the same names.
const (
	labelPop    = "Population limit"
	labelRadius = "Covering radius"
	labelUpdate = "Update algorithm"
)

const (
	groupModel  = "Local models"
	groupMixing = "Mixing"
)

var (
	leastSquares = setting.Is("update", "rls", "kalman")
	polynomials  = []setting.Option{
		{Value: "linear", Label: "Linear"}, {Value: "constant", Label: "Constant"},
		{Value: "quadratic", Label: "Quadratic"}, {Value: "cubic", Label: "Cubic"},
	}
)

// localSettings is the part of the table that XCSF and fixed share. Each adds
// its own ways of updating and mixing.
func localSettings(d learner.Local, updates, mixes []setting.Option) []*setting.Setting {
	running := choose(d.Estimate == learner.Absolute, "absolute", "squared")
	stepped := []string{"lms", "nlms"}
	for _, update := range updates {
		stepped = append(stepped, update.Value)
	}
	return []*setting.Setting{
		{
			Key: "update", Kind: setting.Choice, Default: string(d.Update), Group: groupLane,
			Options: append([]setting.Option{
				{Value: "rls", Label: "RLS", Help: "Recursive least squares: the best fit to all samples so far."},
				{Value: "nlms", Label: "NLMS", Help: "Normalised least mean squares: each sample corrects a fixed share of its own error."},
				{Value: "lms", Label: "LMS", Help: "Least mean squares: a small step downhill on each sample's error."},
				{Value: "kalman", Label: "Kalman", Help: "The Kalman filter: the same weights as RLS, and an exact estimate of the error."},
			}, updates...),
			Label: labelUpdate, Help: "How each field fits its own model to the samples that it matches.",
		},
		{
			Key: "model", Kind: setting.Choice, Default: string(d.Features), Group: groupModel,
			Options: append(polynomials[:len(polynomials):len(polynomials)], setting.Option{Value: "rbf", Label: "Radial basis"}),
			Label:   "Model", Symbol: "φ", Help: "The terms that each field's weights multiply.",
		},
		{
			Key: "centre", Kind: setting.Switch, Default: onOff(d.Centred), Group: groupModel,
			Needs: setting.Is("model", "linear", "quadratic", "cubic"),
			Label: "Centre the inputs", Help: "Measures inputs from the field's centre. Raw inputs make LMS and NLMS slow far from 0.",
		},
		{
			Key: "form", Kind: setting.Choice, Default: string(d.Form), Group: groupModel, Needs: setting.Is("update", "kalman"),
			Options: []setting.Option{
				{Value: "covariance", Label: "Covariance"}, {Value: "inverse", Label: "Inverse covariance"}, {Value: "sqrt", Label: "Square root"},
			},
			Label: "Kalman form", Help: "How the filter keeps its uncertainty. The inverse form needs no prior, and the square root best resists rounding.",
		},
		{
			Key: "step", Kind: setting.Real, Default: setting.Format(d.StepSize), Min: local.MinStepSize, Max: local.MaxStepSize,
			Slider: logSlider(0.01, 10), Group: groupLane, Needs: setting.Is("update", stepped...),
			Label: "Step size", Symbol: "α", Help: "How far each sample moves the weights. Too small is slow; too large diverges.",
		},
		{
			Key: "mam", Kind: setting.Switch, Default: onOff(d.MAM), Group: groupModel,
			Needs: setting.Both(setting.Is("update", "lms", "nlms"), setting.Is("model", "constant")),
			Label: "Start by averaging", Symbol: "MAM", Help: "Takes a plain average of the first 1/α samples, as XCS does.",
		},
		{
			Key: "forgetting", Kind: setting.Real, Default: setting.Format(d.Forgetting), Min: local.MinForgetting, Max: 1,
			Slider: slider(0.9, 1), Group: groupModel, Needs: setting.Is("update", "rls"),
			Label: "Forgetting", Symbol: "λ", Help: "What is left of a sample's weight after each later one. At 1 nothing is forgotten.",
		},
		{
			Key: "prior", Kind: setting.Real, Default: setting.Format(d.Prior), Min: local.MinPrior, Max: local.MaxPrior,
			Slider: logSlider(0.01, 1e6), Group: groupModel, Needs: setting.Both(leastSquares, setting.Is("form", "covariance", "sqrt")),
			Label: "Prior variance", Symbol: "δ", Help: "How unsure a new field is of its weights. Small values hold it near its first ones.",
		},
		{
			Key: "estimate", Kind: setting.Choice, Default: running, Group: groupModel, Derived: "exact with update=kalman",
			Derive: func(v setting.Values) string { return choose(v["update"] == "kalman", "exact", "") },
			Options: []setting.Option{
				{Value: "absolute", Label: "Running absolute"}, {Value: "squared", Label: "Running squared"},
				{Value: "exact", Label: "Exact MSE", Needs: leastSquares},
			},
			Label: "Error estimate", Symbol: "ε", Help: "How each field keeps track of its own error.",
		},
		{
			Key: "mix", Kind: setting.Choice, Default: string(d.Mix), Group: groupMixing,
			Options: append([]setting.Option{
				{Value: "error", Label: "By error"}, {Value: "likelihood", Label: "By likelihood", Needs: leastSquares},
			}, mixes...),
			Label: "Mix", Symbol: "ψ", Help: "How the predictions of overlapping fields are combined.",
		},
		{
			Key: "nu", Kind: setting.Real, Default: setting.Format(d.Nu), Max: 1000, Word: "inf", Slider: slider(0, 5),
			Group: groupMixing, Needs: setting.Is("mix", "error"),
			Label: "Mixing exponent", Symbol: "ν", Help: "Fields are weighted by their error to the power −ν: at 0 all count alike, and at inf only the best.",
		},
		{
			Key: "graded", Kind: setting.Switch, Default: onOff(d.Graded), Group: groupMixing,
			Label: "Match to a degree", Help: "Counts a sample fully at a field's centre and not at all at its edge.",
		},
	}
}

func localFrom(v setting.Values) learner.Local {
	return learner.Local{
		Update: learner.Update(v["update"]), Form: learner.Form(v["form"]), Features: learner.Features(v["model"]),
		Centred: v.On("centre"), Estimate: learner.Estimate(v["estimate"]), StepSize: v.Real("step"), MAM: v.On("mam"),
		Forgetting: v.Real("forgetting"), Prior: v.Real("prior"), Mix: learner.Mix(v["mix"]), Nu: v.Real("nu"), Graded: v.On("graded"),
	}
}

func onOff(on bool) string { return choose(on, "1", "0") }

// drawSetting is the size at which a learner's ellipses are drawn.
func drawSetting(share string) *setting.Setting {
	return &setting.Setting{
		Key: "draw", Kind: setting.Real, Default: share, Min: 0.01, Max: 3, Cosmetic: true, Group: groupMap, Needs: withSeveral,
		Label: "Ellipse size", Help: "The share of their true size at which fields are drawn.",
	}
}
