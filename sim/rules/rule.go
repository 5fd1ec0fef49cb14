package rules

import (
	"slices"

	"fieldlab/sim/learner"
)

// Rule is a box and its answer, in the user's units.
type Rule struct {
	// ID is that of the rule's learner.Field.
	ID int `json:"id"`
	// If has a condition for each column that bounds the box, in the order of the columns.
	If []Condition `json:"if"`
	// The answer is Constant plus the Slopes' terms, kept from Least to Most. For a class, all
	// three are its number.
	Constant float64 `json:"constant"`
	Slopes   []Term  `json:"slopes"`
	Least    float64 `json:"least"`
	Most     float64 `json:"most"`
	// Probabilities has one for each class, if the output is a class.
	Probabilities []float64 `json:"probabilities,omitempty"`
	// Rows counts the stored samples that the rule was fitted to. Error estimates its RMS error on
	// new ones, or for a class the chance that it is wrong.
	Rows  int     `json:"rows"`
	Error float64 `json:"error"`
	// Means and Deviations describe each input of those samples, as the learner sees it.
	Means      []float64 `json:"means"`
	Deviations []float64 `json:"deviations"`
}

// Condition bounds one of the user's columns, which are counted from 0.
type Condition struct {
	Column int `json:"column"`
	// A number must be above Above and at most AtMost, where these are set.
	Above  *float64 `json:"above,omitempty"`
	AtMost *float64 `json:"atMost,omitempty"`
	// A category must have one of the levels In, which are counted from 0.
	In []int `json:"in,omitempty"`
}

// Term is the slope along a column of numbers.
type Term struct {
	Column int     `json:"column"`
	Slope  float64 `json:"slope"`
}

// column is one of the user's columns, with the place of its first input.
type column struct {
	learner.Column
	first int
}

// placed gives the columns their places, and counts their inputs.
func placed(described []learner.Column) (columns []column, inputs int) {
	for _, c := range described {
		columns, inputs = append(columns, column{c, inputs}), inputs+c.Width()
	}
	return columns, inputs
}

func toUser(u learner.Units, v float64) float64 { return u.Offset + float64(u.Scale*v) }

func toLearner(u learner.Units, v float64) float64 { return (v - u.Offset) / u.Scale }

// input gives the i-th of a column's inputs in the user's units.
func (c *column) input(x []float64, i int) float64 { return toUser(c.Units[i], x[c.first+i]) }

// level is that of a category at x. Between levels it is the nearest.
func (c *column) level(x []float64) (level int) {
	if c.Levels == 2 && c.input(x, 0) > 0.5 {
		return 1
	}
	for i := range c.Units {
		if c.input(x, i) > c.input(x, level) {
			level = i
		}
	}
	return level
}

// holds tests a condition on c. A bound is scaled as the input was, so that a value which equals
// it in the user's units still does.
func (c *column) holds(test *Condition, x []float64) bool {
	if c.Levels > 0 {
		return slices.Contains(test.In, c.level(x))
	}
	v := x[c.first]
	return (test.Above == nil || v > toLearner(c.Units[0], *test.Above)) && (test.AtMost == nil || v <= toLearner(c.Units[0], *test.AtMost))
}

func (r *Rule) holds(columns []column, x []float64) bool {
	for i := range r.If {
		if test := &r.If[i]; !columns[test.Column].holds(test, x) {
			return false
		}
	}
	return true
}

// plane is the rule's answer at x before it is clipped.
func (r *Rule) plane(columns []column, x []float64) float64 {
	sum := r.Constant
	for _, t := range r.Slopes {
		sum += float64(t.Slope * columns[t.Column].input(x, 0))
	}
	return sum
}

func (r *Rule) answer(columns []column, x []float64) float64 {
	return min(max(r.plane(columns, x), r.Least), r.Most)
}

// narrowed adds a condition to a box's, and leaves those as they were. The new one is the stricter.
func narrowed(box []Condition, test Condition) []Condition {
	i, bounded := slices.BinarySearchFunc(box, test.Column, func(c Condition, column int) int { return c.Column - column })
	if box = slices.Clone(box); !bounded {
		return slices.Insert(box, i, test)
	}
	if test.Above == nil {
		test.Above = box[i].Above
	}
	if test.AtMost == nil {
		test.AtMost = box[i].AtMost
	}
	box[i] = test
	return box
}
