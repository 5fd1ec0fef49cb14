package learner

// UnitAware is a learner whose model is written in the user's units. Before its first sample, it
// is told what its inputs and its output are to the user.
type UnitAware interface {
	SetUnits(columns []Column, output Units) error
}

// Column is one of the user's columns, which becomes one or more of a learner's inputs.
type Column struct {
	// Levels is the number of a category's levels, and 0 for a column of numbers. A category of
	// two becomes one input, which to the user is 0 or 1. A larger one has such an input for each level.
	Levels int `json:"levels,omitempty"`
	// Units has those of each of the column's inputs.
	Units []Units `json:"units"`
}

// Width is the number of inputs that the column becomes.
func (c Column) Width() int {
	if c.Levels > 2 {
		return c.Levels
	}
	return 1
}
