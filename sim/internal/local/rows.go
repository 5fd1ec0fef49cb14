package local

import (
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/learner"
)

// The ranges of the numbers in learner.Local.
const (
	MinStepSize   = 1e-9
	MaxStepSize   = 100
	MinForgetting = 0.01
	MinPrior      = 1e-9
	MaxPrior      = 1e9
)

// Group is the heading of the local models' settings.
const Group = "Local models"

// Polynomials are the models that are polynomials, as options.
func Polynomials() []setting.Option {
	return []setting.Option{
		{Value: "linear", Label: "Linear"}, {Value: "constant", Label: "Constant"},
		{Value: "quadratic", Label: "Quadratic"}, {Value: "cubic", Label: "Cubic"},
	}
}

// Rows declares the settings that XCSF and fixed share. Each adds its own ways
// of updating and mixing.
func Rows(s *learner.Local, memory *int, updates, mixes []setting.Option) setting.Rows {
	const groupMixing = "Mixing"
	update := func(rules ...learner.Update) *setting.Condition { return setting.Is("update", &s.Update, rules...) }
	leastSquares, stepped := update(learner.RLS, learner.Kalman), []learner.Update{learner.LMS, learner.NLMS}
	for _, own := range updates {
		stepped = append(stepped, learner.Update(own.Value))
	}
	remembering := setting.Memory(memory)
	remembering.Needs, remembering.Idle = leastSquares, remembering.Word // the step size is the others' memory
	return setting.Rows{
		{
			Key: "update", Group: setting.OnCard,
			Field: setting.Choice(&s.Update, append([]setting.Option{
				{Value: "rls", Label: "RLS", Help: "Recursive least squares: the best fit to all samples so far."},
				{Value: "nlms", Label: "NLMS", Help: "Normalised least mean squares: each sample corrects a fixed share of its own error."},
				{Value: "lms", Label: "LMS", Help: "Least mean squares: a small step downhill on each sample's error."},
				{Value: "kalman", Label: "Kalman", Help: "The Kalman filter: the same weights as RLS, and an exact estimate of the error."},
			}, updates...)...),
			Label: setting.LabelUpdate, Help: "How each field fits its own model to the samples that it matches.",
		},
		remembering,
		{
			Key: "model", Field: setting.Choice(&s.Features, append(Polynomials(), setting.Option{Value: "rbf", Label: "Radial basis"})...), Group: Group,
			Label: "Model", Symbol: "φ", Help: "The terms that each field's weights multiply.",
		},
		{
			Key: "centre", Field: setting.Switch(&s.Centred), Group: Group,
			Needs: setting.Is("model", &s.Features, learner.Linear, learner.Quadratic, learner.Cubic),
			Label: "Centre the inputs", Help: "Measures inputs from the field's centre. Raw inputs make LMS and NLMS slow far from 0.",
		},
		{
			Key: "form", Group: Group, Needs: update(learner.Kalman),
			Field: setting.Choice(&s.Form, []setting.Option{
				{Value: "covariance", Label: "Covariance"}, {Value: "inverse", Label: "Inverse covariance"}, {Value: "sqrt", Label: "Square root"},
			}...),
			Label: "Kalman form", Help: "How the filter keeps its uncertainty. The inverse form needs no prior, and the square root best resists rounding.",
		},
		{
			Key: "step", Field: setting.Real(&s.StepSize, MinStepSize, MaxStepSize), Slider: setting.Log(0.01, 10), Group: setting.OnCard, Needs: update(stepped...),
			Label: "Step size", Symbol: "α", Help: "How far each sample moves the weights. Too small is slow; too large diverges.",
		},
		{
			Key: "mam", Field: setting.Switch(&s.MAM), Group: Group,
			Needs: setting.Both(update(learner.LMS, learner.NLMS), setting.Is("model", &s.Features, learner.Constant)), Idle: "0",
			Label: "Start by averaging", Symbol: "MAM", Help: "Takes a plain average of the first 1/α samples, as XCS does.",
		},
		{
			Key: "forgetting", Field: setting.Real(&s.Forgetting, MinForgetting, 1), Slider: setting.Linear(0.9, 1), Group: Group,
			Needs: update(learner.RLS), Idle: "1",
			Label: "Forgetting", Symbol: "λ", Help: "What is left of a sample's weight after each later one. At 1 nothing is forgotten.",
		},
		{
			Key: "prior", Field: setting.Real(&s.Prior, MinPrior, MaxPrior), Slider: setting.Log(0.01, 1e6), Group: Group,
			Needs: setting.Both(leastSquares, setting.Is("form", &s.Form, learner.Covariance, learner.SquareRoot)),
			Label: "Prior variance", Symbol: "δ", Help: "How unsure a new field is of its weights. Small values hold it near its first ones.",
		},
		{
			Key: "estimate", Group: Group,
			Field: setting.Choice(&s.Estimate, []setting.Option{
				{Value: "absolute", Label: "Running absolute"}, {Value: "squared", Label: "Running squared"},
				{Value: "exact", Label: "Exact MSE", Needs: leastSquares},
			}...),
			Derived: "exact with update=kalman", Derive: func() {
				if s.Update == learner.Kalman {
					s.Estimate = learner.Exact
				}
			},
			Label: "Error estimate", Symbol: "ε", Help: "How each field keeps track of its own error.",
		},
		{
			Key: "mix", Group: groupMixing,
			Field: setting.Choice(&s.Mix, append([]setting.Option{
				{Value: "error", Label: "By error"}, {Value: "likelihood", Label: "By likelihood", Needs: leastSquares},
			}, mixes...)...),
			Label: "Mix", Symbol: "ψ", Help: "How the predictions of overlapping fields are combined.",
		},
		{
			Key: "nu", Field: setting.Real(&s.Nu, 0, 1000).Or("inf", math.Inf(1)).Library(0, math.Inf(1)), Slider: setting.Linear(0, 5),
			Group: groupMixing, Needs: setting.Is("mix", &s.Mix, learner.MixError),
			Label: "Mixing exponent", Symbol: "ν", Help: "Fields are weighted by their error to the power −ν: at 0 all count alike, and at inf only the best.",
		},
		{
			Key: "graded", Field: setting.Switch(&s.Graded), Group: groupMixing,
			Label: "Match to a degree", Help: "Counts a sample fully at a field's centre and not at all at its edge.",
		},
	}
}
