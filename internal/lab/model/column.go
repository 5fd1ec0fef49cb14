package model

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/learner"
)

// Type is what a column holds.
type Type string

// The types. Learners see a date as a decimal year, and a category as features of 0 or 1.
const (
	Number   Type = "number"
	Date     Type = "date"
	Category Type = "category"
)

// Column is an input or an output as the user has it.
type Column struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// Levels are a category's words.
	Levels []string `json:"levels,omitempty"`
	// Order is that of a date's parts, such as "dmy", where its spelling does not tell.
	Order string `json:"order,omitempty"`
	// Missing are the numbers, such as -999, that stood for a missing value in its table.
	Missing []float64 `json:"missing,omitempty"`
}

// Columns are a model's inputs, or its outputs.
type Columns []Column

// Numbers makes columns of numbers.
func Numbers(names ...string) (all Columns) {
	for _, name := range names {
		all = append(all, Column{Name: name, Type: Number})
	}
	return all
}

func (c Column) category() datafile.Category {
	return datafile.Category{Column: c.Name, Levels: c.Levels}
}

// Width is the number of features that the column becomes.
func (c Column) Width() int { return max(1, c.category().Width()) }

// code appends the features of a cell. It is the one way from text to a learner's
// input, for a typed value, a line of the stream and a row of a file alike.
func (c Column) code(x []float64, cell string) (_ []float64, err error) {
	var value float64
	switch c.Type {
	case Category:
		if x = c.category().Code(x, datafile.Word(cell)); math.IsNaN(x[len(x)-1]) {
			err = fmt.Errorf("the model has never seen %s; it knows %s", words.Quote(cell), strings.Join(c.Levels, ", "))
		}
		return x, err
	case Date:
		value, err = datafile.ReadDate(cell, c.Order)
	default:
		if value, err = datafile.ReadNumber(cell); err == nil && slices.Contains(c.Missing, value) {
			err = fmt.Errorf("%w: %s is its table's code for that", datafile.ErrMissing, words.Exact(value))
		}
	}
	return append(x, value), err
}

// Write spells a number or a date as a cell.
func (c Column) Write(value float64) string {
	if c.Type == Date {
		return datafile.WriteDate(value)
	}
	return words.Exact(value)
}

// CellError is a cell that its column cannot take. It is a learner.ErrSample.
type CellError struct {
	Column string
	Cause  error
}

func (e CellError) Error() string   { return e.Column + ": " + e.Cause.Error() }
func (e CellError) Unwrap() []error { return []error{learner.ErrSample, e.Cause} }

// Code turns a cell of text for each column into the features that a model takes.
func (cs Columns) Code(cells []string) (x []float64, err error) {
	if len(cells) != len(cs) {
		return nil, fmt.Errorf("%w: the model takes %s, not %d", learner.ErrSample, words.Count(len(cs), "input"), len(cells))
	}
	for i, c := range cs {
		if x, err = c.code(x, cells[i]); err != nil {
			return nil, CellError{c.Name, err}
		}
	}
	return x, nil
}

// Plain reports whether all hold numbers, which are then their own features.
func (cs Columns) Plain() bool {
	return !slices.ContainsFunc(cs, func(c Column) bool { return c.Type != Number })
}

// Names lists the columns' names.
func (cs Columns) Names() (names []string) {
	for _, c := range cs {
		names = append(names, c.Name)
	}
	return names
}

// Features names what the columns become. A category of more than two levels has one for each, such as clay=red.
func (cs Columns) Features() (names []string) {
	for _, c := range cs {
		if c.Width() > 1 {
			names = append(names, c.category().Entries()...)
		} else {
			names = append(names, c.Name)
		}
	}
	return names
}

// Levels lists the levels of all the categories, as entries such as clay=red.
func (cs Columns) Levels() (entries []string) {
	for _, c := range cs {
		entries = append(entries, c.category().Entries()...)
	}
	return entries
}

// Dates gives the Order of each column of dates, by its name.
func (cs Columns) Dates() map[string]string {
	orders := map[string]string{}
	for _, c := range cs {
		if c.Type == Date {
			orders[c.Name] = c.Order
		}
	}
	return orders
}

func (c Column) sound() bool {
	return c.Type == Category && len(c.Levels) > 0 || (c.Type == Number || c.Type == Date) && len(c.Levels) == 0
}
