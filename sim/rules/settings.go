package rules

import (
	"cmp"
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
)

// Settings configure a Learner. Start from Defaults.
type Settings struct {
	// RuleLimit is the most rules there may be. Default 8, from 1 to 256.
	RuleLimit int `json:"ruleLimit"`
	// Terms is the most inputs in a rule's plane. Default 6, from 0, for constants, to 20.
	Terms int `json:"terms"`
	// Classes is 0, the default, if the output is a number. From 2 to 32, it makes the output the
	// number of a class, counted from 0. One set of boxes is then fitted to all the classes.
	Classes int `json:"classes,omitempty"`
	// Keep is the most samples that are kept to grow the tree from. Default 10,000, from 10 to a million.
	Keep int `json:"keep"`
	// Outputs counts the learners that share a table's time, one to each of its outputs. Default 0, for one.
	Outputs int `json:"outputs,omitempty"`
	// DistinctSamples and Memory are as in package forest.
	DistinctSamples int `json:"distinctSamples"`
	Memory          int `json:"memory"`
}

// Defaults returns the settings that suit a stream of fresh samples.
func Defaults() Settings { return Settings{RuleLimit: 8, Terms: 6, Keep: 10_000} }

func (s Settings) validate(inputs int) error {
	err := cmp.Or(check.Inputs(inputs, cells.MostInputs), check.Settings(s.Rows(setting.Facts{})))
	if err == nil && s.Classes == 1 {
		return check.Settings(setting.Rows{{Field: setting.Int(&s.Classes, 2, 32), Label: "Number of classes"}})
	}
	return err
}

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	return setting.Rows{
		{
			Key: "pop", Field: setting.Int(&s.RuleLimit, 1, 256), Slider: setting.Log(1, 64), Group: setting.OnCard,
			Label: setting.LabelPop, Help: "The most rules there may be.",
		},
		{
			Key: "terms", Field: setting.Int(&s.Terms, 0, 20), Slider: setting.Linear(0, 10), Group: setting.OnCard,
			Label: "Terms", Help: "The most inputs in a rule's plane. With 0, each rule gives a constant.",
		},
		{
			Key: "keep", Field: setting.Int(&s.Keep, 10, 1e6), Slider: setting.Log(100, 1e5), Unit: "samples", Group: "Growing",
			Derive: func() { s.Keep = min(max(Defaults().Keep, f.Rows), 50_000) }, Derived: "all the rows of a table, up to 50000",
			Label: "Samples kept", Help: "The most samples that are kept to find the rules from. Beyond that, a random choice of them is kept.",
		},
		setting.Memory(&s.Memory),
		{Field: setting.Int(&s.Classes, 0, 32), Label: "Number of classes", Derive: func() { s.Classes = f.Classes }},
		{Field: setting.Int(&s.Outputs, 0, 1000), Label: "Number of outputs", Derive: func() { s.Outputs = f.Outputs }},
		{Field: setting.Int(&s.DistinctSamples, 0, math.MaxInt), Label: "Number of distinct samples", Derive: func() { s.DistinctSamples = f.Rows }},
	}
}
