package cells

import "fieldlab/sim/learner"

// Settings configure a Tree. They are those of package split, which describes them.
type Settings struct {
	CellLimit       int              `json:"cellLimit"`
	Features        learner.Features `json:"features"`
	DistinctSamples int              `json:"distinctSamples"`
	Memory          int              `json:"memory,omitempty"`
}

// The most cells and inputs that a tree may be given.
const (
	MostCells  = 100_000
	MostInputs = 100
)

// degrees gives the polynomial degree of each feature set that a cell can use.
var degrees = map[learner.Features]int{
	learner.Constant: 0, learner.Linear: 1, learner.Quadratic: 2, learner.Cubic: 3,
}
