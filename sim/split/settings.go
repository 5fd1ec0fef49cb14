package split

import (
	"cmp"
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

// Settings configure a Learner. Start from Defaults.
type Settings struct {
	// CellLimit is the most cells there may be. Default 450, from 1 to 100,000.
	CellLimit int `json:"cellLimit"`
	// Features are the terms of each cell's polynomial: Constant, Linear (the
	// default), Quadratic or Cubic. Products of different inputs are left out
	// of a quadratic above 7 inputs, and of a cubic above 4.
	Features learner.Features `json:"features"`
	// DistinctSamples is the number of rows in a data set that is shown again
	// and again, so that a repeated row is not taken for fresh evidence. It is
	// at least 0. The default, 0, is for a stream that never repeats itself.
	DistinctSamples int `json:"distinctSamples"`
	// Memory is the age, in samples of the stream, at which a sample has all but
	// stopped counting: from 10 to 1e9, or the default 0, which forgets nothing.
	Memory int `json:"memory,omitempty"`
}

// Defaults returns the settings that suit a stream of fresh samples.
func Defaults() Settings {
	return Settings{CellLimit: 450, Features: learner.Linear}
}

func (s Settings) validate(inputs int) error {
	return cmp.Or(check.Inputs(inputs, cells.MostInputs), check.Settings(s.Rows(setting.Facts{})))
}

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	// An arm is smooth and has no noise, so it gets the highest degree that keeps its products of different joints.
	armFeatures := learner.Cubic
	if f.Inputs > 4 {
		armFeatures = learner.Quadratic
	}
	memory := setting.Memory(&s.Memory)
	memory.Derive, memory.Derived = setting.Prefer(f.Steered && f.Changes, &s.Memory, 40_000), "40000 for an arm that takes a tool"
	return setting.Rows{
		{
			Key: "pop", Field: setting.Int(&s.CellLimit, 1, setting.MaxPopulation).Library(1, cells.MostCells), Slider: setting.Log(1, 2000), Group: setting.OnCard,
			Label: setting.LabelPop, Help: "The most cells there may be.",
		},
		{
			Key: "model", Field: setting.Choice(&s.Features, local.Polynomials()...), Group: setting.OnCard,
			Derive: setting.Prefer(f.Steered, &s.Features, armFeatures), Derived: "for the arm, cubic up to 4 links and then quadratic",
			Label: "Model", Help: "The polynomial that each cell fits by least squares.",
		},
		memory,
		{Field: setting.Int(&s.DistinctSamples, 0, math.MaxInt), Label: "Number of distinct samples", Derive: func() { s.DistinctSamples = f.Rows }},
	}
}
