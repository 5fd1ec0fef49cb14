package knn

import (
	"math"

	"fieldlab/internal/kit/setting"
)

// Settings configure a Learner. Start from Defaults.
type Settings struct {
	// Neighbours (k) is the number of samples that an answer is the mean of.
	// Default 5, from 1 to 1000.
	Neighbours int `json:"neighbours"`
	// SampleLimit is the most samples that are stored. Beyond it, every sample so
	// far is equally likely to be among them. Default 10,000, from 1 to 10,000,000.
	SampleLimit int `json:"sampleLimit"`
	// Memory keeps the stored samples to about this many of the latest, and
	// exactly to them if they fit. It is at least 10, or the default, 0, for all.
	Memory int `json:"memory,omitempty"`
	// DistinctSamples is the number of rows in a data set that is shown again
	// and again. A row that is stored already is then not stored again. The
	// default, 0, is for a stream that never repeats itself.
	DistinctSamples int `json:"distinctSamples"`
}

// Defaults returns the settings that suit a stream of fresh samples.
func Defaults() Settings { return Settings{Neighbours: 5, SampleLimit: 10_000} }

const maxInputs = 256

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	memory := setting.Memory(&s.Memory)
	memory.Derive, memory.Derived = setting.Prefer(f.Steered && f.Changes, &s.Memory, 10_000), "10000 for an arm that takes a tool"
	return setting.Rows{
		{
			Key: "k", Field: setting.Int(&s.Neighbours, 1, 1000), Slider: setting.Log(1, 100), Group: setting.OnCard,
			Label: "Neighbours", Symbol: "k", Help: "An answer is the mean of this many stored samples, the nearest. More of them average out more noise, and blur more detail.",
		},
		{
			Key: "pop", Field: setting.Int(&s.SampleLimit, 1, setting.MaxPopulation).Library(1, 1e7), Slider: setting.Log(10, setting.MaxPopulation), Group: setting.OnCard,
			Derive: setting.Prefer(f.Rows > Defaults().SampleLimit, &s.SampleLimit, f.Rows), Derived: "all the training rows of a larger table, up to 50000",
			Label: setting.LabelPop, Help: "The most samples that are stored. Beyond it, every sample so far is equally likely to be among them.",
		},
		memory,
		{Field: setting.Int(&s.DistinctSamples, 0, math.MaxInt), Label: "Number of distinct samples", Derive: func() { s.DistinctSamples = f.Rows }},
	}
}
