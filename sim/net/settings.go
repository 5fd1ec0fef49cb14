package net

import "fieldlab/internal/kit/setting"

// Settings configure a Learner. Start from Defaults.
type Settings struct {
	// Layers is the number of hidden layers. Default 3, from 1 to 4.
	Layers int `json:"layers"`
	// Units is the number of units in each. Default 24, from 1 to 256.
	Units int `json:"units"`
	// Activation is what a unit makes of its sum. Default Swish.
	Activation Activation `json:"activation"`
	// Rate is the size of Adam's first steps. Default 0.01, from 1e-6 to 1.
	Rate float64 `json:"rate"`
	// Batch is the number of samples that a step waits for. Default 8, from 1 to 256.
	Batch int `json:"batch"`
	// Decay shrinks each weight in each step by this share of the rate. Default 0, at most 1.
	Decay float64 `json:"decay"`
	// Replay is the number of old samples that are kept to be learned again, at most
	// 50,000. The default, 0, is for none.
	Replay int `json:"replay"`
	// ReplayBatches is the number of replayed batches after each fresh one. Default 2, from 1 to 16.
	ReplayBatches int `json:"rehearsals"`
	// Memory stops the rate from falling after this many samples, and keeps the
	// buffer to about this many of the latest. It is at least 10, or the default, 0, for all.
	Memory int `json:"memory,omitempty"`
}

// Activation names the function that a hidden unit applies to its sum s.
type Activation string

// The activations.
const (
	Swish   Activation = "swish"   // s(1 + s/√(1+s²))/2, a smooth ramp
	ReLU    Activation = "relu"    // max(0, s)
	Sigmoid Activation = "sigmoid" // s/√(1+s²), shaped like tanh
)

// Defaults returns the settings that suit a stream of fresh, independent samples.
func Defaults() Settings {
	return Settings{Layers: 3, Units: 24, Activation: Swish, Rate: 0.01, Batch: 8, ReplayBatches: 2}
}

const maxInputs = 256

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	const groupShape, groupTraining = "Network", "Training"
	memory := setting.Memory(&s.Memory)
	memory.Derive, memory.Derived = setting.Prefer(f.Steered && f.Changes, &s.Memory, 15_000), "15000 for an arm that takes a tool"
	return setting.Rows{
		{
			Key: "layers", Field: setting.Int(&s.Layers, 1, 4), Slider: setting.Linear(1, 4), Group: groupShape,
			Label: "Hidden layers", Help: "The number of layers between the inputs and the output.",
		},
		{
			Key: "units", Field: setting.Int(&s.Units, 1, 64).Library(1, 256), Slider: setting.Log(1, 64), Group: groupShape,
			Label: "Units in a layer", Help: "The width of each hidden layer. The work for a sample grows with its square.",
		},
		{
			Key: "activation", Group: groupShape,
			Field: setting.Choice(&s.Activation, []setting.Option{
				{Value: string(Swish), Label: "Swish", Help: "A smooth ramp."},
				{Value: string(ReLU), Label: "ReLU", Help: "A ramp with a corner, which makes a surface of flat facets."},
				{Value: string(Sigmoid), Label: "Sigmoid", Help: "A smooth step from −1 to 1."},
			}...),
			Label: "Activation", Help: "What a hidden unit makes of its weighted sum.",
		},
		{
			Key: "rate", Field: setting.Real(&s.Rate, 1e-6, 1), Slider: setting.Log(1e-4, 0.3), Group: setting.OnCard,
			Label: "Learning rate", Symbol: "α", Help: "The size of Adam's first steps. They shrink as the samples add up.",
		},
		{
			Key: "batch", Field: setting.Int(&s.Batch, 1, 256), Slider: setting.Log(1, 100), Group: groupTraining,
			Label: "Batch", Help: "The number of samples whose errors make one step.",
		},
		{
			Key: "decay", Field: setting.Real(&s.Decay, 0, 1), Slider: setting.Log(1e-4, 1), Group: groupTraining,
			Label: "Weight decay", Symbol: "λ", Help: "Pulls the weights towards 0, which keeps a network from overfitting a table's noise.",
		},
		{
			Key: "replay", Field: setting.Int(&s.Replay, 0, setting.MaxPopulation), Slider: setting.Log(10, setting.MaxPopulation), Unit: "samples", Group: setting.OnCard,
			Derive: setting.Prefer(f.Steered, &s.Replay, 5000), Derived: "5000 for the arm, whose poses follow each other closely",
			Label: "Replay buffer", Help: "Keeps this many old samples, spread over the whole run, and learns them again between the fresh ones. With 0 it sees each sample once.",
		},
		{
			Key: "rehearsals", Field: setting.Int(&s.ReplayBatches, 1, 16), Slider: setting.Linear(1, 16), Group: groupTraining,
			Label: "Replayed batches", Help: "The number of batches from the replay buffer, if there is one, after each fresh batch.",
		},
		memory,
	}
}
