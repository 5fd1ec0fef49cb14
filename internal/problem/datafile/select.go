package datafile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
)

// Selection is the samples that some columns of a Table give.
type Selection struct {
	Inputs  []string
	Outputs []string
	X, Y    []float64 // row by row
	Rows    int       // in X and Y
	Skipped int       // rows left out because a value is missing
	Notes   []string  // about the selection; the Table has its own
}

// Select takes samples from the named columns. Either argument may be empty:
// by default the output is the last column of numbers, and the inputs are the
// other columns of numbers or dates, without row counters and constants.
//
// A name matches exactly, else ignoring case and outer spaces, else as the
// number of a column, counting from 1.
func (t *Table) Select(inputs []string, output string) (*Selection, error) {
	if output == "" {
		return t.selectUpTo(usualInputs, inputs, nil)
	}
	return t.selectUpTo(usualInputs, inputs, []string{output})
}

// SelectSeveral is Select for any number of outputs. It takes up to MaxInputs by default.
func (t *Table) SelectSeveral(inputs, outputs []string) (*Selection, error) {
	return t.selectUpTo(MaxInputs, inputs, outputs)
}

// Limits on a Selection.
const (
	MaxInputs  = 64
	MaxOutputs = 32
	// usualInputs is the most that Select takes by default. Links of version 1 rely on it.
	usualInputs = 20
)

func (t *Table) selectUpTo(most int, inputs, outputs []string) (*Selection, error) {
	t = t.spelling(slices.Concat(inputs, outputs)...)
	c := choice{most: most}
	var err error
	if c.inputs, err = t.findAll(inputs, "input", MaxInputs); err != nil {
		return nil, err
	}
	if c.outputs, err = t.findAll(outputs, "output", MaxOutputs); err != nil {
		return nil, err
	}
	for _, column := range c.outputs {
		if slices.Contains(c.inputs, column) {
			return nil, fmt.Errorf("column %s cannot be both an input and the output", quote(column.Name))
		}
	}
	if err := c.complete(t); err != nil {
		return nil, err
	}
	if err := usable(slices.Concat(c.inputs, c.outputs)); err != nil {
		return nil, err
	}
	return c.gather(t.Rows)
}

// findAll finds the columns that are named for a role.
func (t *Table) findAll(named []string, role string, most int) (columns []*Column, err error) {
	if len(named) > most {
		return nil, fmt.Errorf("%d %ss are named, but the limit is %d", len(named), role, most)
	}
	for _, name := range named {
		column, err := t.find(name, true)
		if err != nil {
			return nil, err
		}
		if slices.Contains(columns, column) {
			return nil, fmt.Errorf("column %s is named twice as an %s", quote(column.Name), role)
		}
		columns = append(columns, column)
	}
	return columns, nil
}

func (c *choice) gather(rows int) (*Selection, error) {
	s := &Selection{
		Inputs: names(c.inputs), Outputs: names(c.outputs), Notes: c.notes,
		X: make([]float64, 0, rows*len(c.inputs)), Y: make([]float64, 0, rows*len(c.outputs)),
	}
	all := slices.Concat(c.inputs, c.outputs)
	for row := range rows {
		if slices.ContainsFunc(all, func(column *Column) bool { return math.IsNaN(column.Values[row]) }) {
			s.Skipped++
			continue
		}
		for _, input := range c.inputs {
			s.X = append(s.X, input.Values[row])
		}
		for _, output := range c.outputs {
			s.Y = append(s.Y, output.Values[row])
		}
	}
	s.Rows = rows - s.Skipped
	if s.Skipped == 0 {
		return s, nil
	}
	gappy := list(names(slices.DeleteFunc(all, func(column *Column) bool { return !slices.ContainsFunc(column.Values, math.IsNaN) })))
	if s.Rows == 0 {
		return nil, fmt.Errorf("every row lacks a value in one of %s", gappy)
	}
	s.Notes = append(s.Notes, fmt.Sprintf("Left out %s of %d for a missing value in %s.", words.Count(s.Skipped, "row"), rows, gappy))
	return s, nil
}

// Points gives every row's values of the named columns, row by row, with NaN
// where one is missing. A file without a header may instead have just those
// columns, in order.
func (t *Table) Points(inputs []string) ([]float64, error) {
	t = t.spelling(inputs...)
	columns := make([]*Column, len(inputs))
	for i, name := range inputs {
		var err error
		if columns[i], err = t.find(name, false); err != nil {
			if !t.headerless || len(t.Columns) != len(inputs) {
				return nil, err
			}
			for i := range columns {
				columns[i] = &t.Columns[i]
			}
			break
		}
	}
	if err := usable(columns); err != nil {
		return nil, err
	}
	points := make([]float64, 0, t.Rows*len(columns))
	for row := range t.Rows {
		for _, column := range columns {
			points = append(points, column.Values[row])
		}
	}
	return points, nil
}

func (t *Table) find(name string, byNumber bool) (*Column, error) {
	var all, similar, respaced []*Column
	for i := range t.Columns {
		column := &t.Columns[i]
		if column.Name == name {
			return column, nil
		}
		if all = append(all, column); strings.EqualFold(strings.TrimSpace(column.Name), strings.TrimSpace(name)) {
			similar = append(similar, column)
		} else if strings.Contains(name, "+") && strings.EqualFold(Plain(column.Name), Plain(name)) {
			respaced = append(respaced, column)
		}
	}
	if similar == nil {
		similar = respaced
	}
	if len(similar) == 1 {
		return similar[0], nil
	}
	if len(similar) > 1 {
		return nil, fmt.Errorf("%s could be any of the columns %s; spell it exactly", quote(name), list(names(similar)))
	}
	if n, err := strconv.Atoi(strings.TrimSpace(name)); byNumber && err == nil && 1 <= n && n <= len(all) {
		return all[n-1], nil
	}
	return nil, fmt.Errorf("there is no column %s; the columns are %s", quote(name), list(names(all)))
}

// Plain makes no difference between a space and a plus sign, which URLSearchParams writes for one.
func Plain(name string) string { return strings.TrimSpace(strings.ReplaceAll(name, "+", " ")) }

func usable(columns []*Column) error {
	for _, column := range columns {
		if column.Kind == Text {
			return errors.New(column.Problem)
		}
	}
	return nil
}

func names(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}
