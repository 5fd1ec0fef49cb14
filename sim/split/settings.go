package split

import (
	"fmt"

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
}

// Defaults returns the settings that suit a stream of fresh samples.
func Defaults() Settings {
	return Settings{CellLimit: 450, Features: learner.Linear}
}

const (
	maxCells  = 100_000
	maxInputs = 100
)

// degrees gives the polynomial degree of each feature set that a cell can use.
var degrees = map[learner.Features]int{
	learner.Constant: 0, learner.Linear: 1, learner.Quadratic: 2, learner.Cubic: 3,
}

func (s Settings) validate(inputs int) error {
	_, known := degrees[s.Features]
	switch {
	case inputs < 1 || inputs > maxInputs:
		return fmt.Errorf("%w: split takes 1 to %d inputs, not %d", learner.ErrSettings, maxInputs, inputs)
	case s.CellLimit < 1 || s.CellLimit > maxCells:
		return fmt.Errorf("%w: the cell limit must be from 1 to %d, not %d", learner.ErrSettings, maxCells, s.CellLimit)
	case !known:
		return fmt.Errorf("%w: split's features must be constant, linear, quadratic or cubic, not %q", learner.ErrSettings, s.Features)
	case s.DistinctSamples < 0:
		return fmt.Errorf("%w: the number of distinct samples must be at least 0, not %d", learner.ErrSettings, s.DistinctSamples)
	}
	return nil
}
