package forest

import (
	"cmp"
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

// Settings configure a Learner. Start from Defaults.
type Settings struct {
	// Trees is the number of trees, from 1 to 200.
	Trees int `json:"trees"`
	// Features are the terms of each cell's polynomial, as in package split.
	Features learner.Features `json:"features"`
	// CellLimit is the most cells in all the trees together, up to 100,000. It
	// is shared out evenly, and a tree that would get none is left out.
	CellLimit int `json:"cellLimit"`
	// Keep is the most samples that are kept to grow trees from, from 10 to a million.
	Keep int `json:"keep"`
	// DistinctSamples is the number of rows in a data set that is shown again
	// and again. After so many samples, one that is known is not learned twice.
	// The default, 0, is for a stream in which every sample is fresh evidence.
	DistinctSamples int `json:"distinctSamples"`
	// OnePass tells that such a data set is not shown a second time. Otherwise little time is
	// spent on the trees of the first pass, which the second replaces.
	OnePass bool `json:"onePass,omitempty"`
	// NoValidation leaves out the cross-validation of such a data set, for a caller that has no use
	// for the confidence.
	NoValidation bool `json:"noValidation,omitempty"`
	// Memory is the age, in samples of the stream, beyond which a sample no longer
	// counts: from 10 to 1e9, or the default 0, which forgets nothing.
	Memory int `json:"memory"`
}

// Defaults returns the settings that suit so many inputs.
func Defaults(inputs int) Settings { return defaults(setting.Facts{Inputs: inputs}) }

func defaults(f setting.Facts) Settings {
	// What the cells and the store may take, for all the outputs together.
	const cellMemory, storedNumbers = 64e6, 4e6
	inputs, outputs := min(max(f.Inputs, 1), cells.MostInputs), f.Learners()
	s := Settings{Trees: 16, Features: learner.Linear}
	switch {
	case f.Steered: // It must keep up with a moving picture.
		return Settings{Trees: 4, Features: learner.Quadratic, CellLimit: 400, Keep: 20_000}
	case inputs <= 3:
		s.Trees, s.Features = 8, learner.Quadratic
	case inputs*outputs > 32 && f.Classes == 0:
		s.Trees = 8
	}
	most := min(4000, 12_000/float64(outputs))
	if f.ScaledData() && f.Rows*outputs <= 2500 && inputs <= 32 { // A small table leaves time for more.
		s.Trees, most = 2*s.Trees, 2*most
	}
	fitting := cellMemory / float64(outputs*s.CellBytes(inputs))
	if f.Classes > 2 { // Borders take more cells than slopes do.
		fitting *= 2
	}
	s.CellLimit = max(s.Trees, int(words.Round(min(most, fitting), 2)))
	s.Keep = max(100, int(words.Round(min(100_000, storedNumbers/float64(outputs*(inputs+1))), 2)))
	return s
}

// CellBytes is the memory of one cell, with so many inputs.
func (s Settings) CellBytes(inputs int) int {
	return cells.NewGrower(inputs, s.Features).CellBytes()
}

func (s Settings) validate(inputs int) error {
	return cmp.Or(check.Inputs(inputs, cells.MostInputs), check.Settings(s.Rows(setting.Facts{})))
}

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	memory := setting.Memory(&s.Memory)
	memory.Derive, memory.Derived = setting.Prefer(f.Steered && f.Changes, &s.Memory, 10_000), "10000 for an arm that takes a tool"
	return setting.Rows{
		{
			Key: "trees", Field: setting.Int(&s.Trees, 1, 200), Slider: setting.Log(1, 64), Group: setting.OnCard,
			Derive: func() { s.Trees = defaults(f).Trees }, Derived: "16 with 4 to 32 inputs, counted once for each output, and with more for classes; twice as many for a table of up to 2500 rows; 4 for the arm",
			Label: "Trees", Help: "How many trees vote. They share the cells.",
		},
		{
			Key: "model", Field: setting.Choice(&s.Features, local.Polynomials()...), Group: setting.OnCard,
			Derive: func() { s.Features = defaults(f).Features }, Derived: "linear above 3 inputs, except for the arm",
			Label: "Model", Help: "The polynomial that each cell fits.",
		},
		{
			Key: "pop", Field: setting.Int(&s.CellLimit, 1, setting.MaxPopulation).Library(1, cells.MostCells), Slider: setting.Log(10, 20000), Group: setting.OnCard,
			Derive: func() { s.CellLimit = defaults(f).CellLimit }, Derived: "twice as many for a table of up to 2500 rows; 400 for the arm; fewer above three outputs, or where they would take over 64 MB (128 MB for three or more classes)",
			Label: setting.LabelPop, Help: "The most cells there may be, in all the trees together.",
		},
		{
			Key: "keep", Field: setting.Int(&s.Keep, 10, 1e6), Slider: setting.Log(100, 1e5), Unit: "samples", Group: "Growing",
			Derive: func() { s.Keep = defaults(f).Keep }, Derived: "20000 for the arm; fewer where they would take over 32 MB",
			Label: "Samples kept", Help: "The most samples that are kept to grow new trees from. Beyond that, a random choice of them is kept.",
		},
		memory,
		{Field: setting.Int(&s.DistinctSamples, 0, math.MaxInt), Label: "Number of distinct samples", Derive: func() {
			s.DistinctSamples, s.OnePass = f.Rows, f.Samples > 0 && f.Samples < f.Rows+f.Rows/8
			s.NoValidation = f.Classes > 0 // The probabilities of classes are calibrated as a whole.
		}},
	}
}
