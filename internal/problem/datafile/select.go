package datafile

import (
	"cmp"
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
	// Columns are the inputs as the file has them, and Inputs the same with the Categories coded.
	Columns, Inputs []string
	Categories      []Category
	Outputs         []string
	// Dates has an entry for each column of dates: the order with which ReadDate reads them as the file spells them.
	Dates   map[string]string
	X, Y    []float64 // row by row
	Rows    int       // in X and Y
	Skipped int       // rows left out because a value is missing
	Notes   []string  // about the selection; the Table has its own
	// Undated is an input whose numbers look like dates with their parts in an Order, and Backwards one whose dates fall.
	Undated, Order, Backwards string

	used []*Column
}

// Width is the number of Inputs that one of the Columns gives.
func (s *Selection) Width(column string) int {
	if at := slices.IndexFunc(s.Categories, func(c Category) bool { return c.Column == column }); at >= 0 {
		return s.Categories[at].Width()
	}
	return 1
}

// Levels gives the Options.Categories with which another file is coded alike.
func (s *Selection) Levels() (entries []string) {
	for _, c := range s.Categories {
		entries = append(entries, c.Entries()...)
	}
	return entries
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
	s := &Selection{Columns: names(c.inputs), Dates: map[string]string{}, used: slices.Concat(c.inputs, c.outputs)}
	for _, column := range s.used {
		if column.Kind == Date {
			s.Dates[column.Name] = column.order
		}
	}
	if err := cmp.Or(c.code(t, s), usable(c.outputs)); err != nil {
		return nil, err
	}
	return c.gather(s, t.Rows)
}

// code replaces each category among the inputs by its columns of numbers.
func (c *choice) code(t *Table, s *Selection) error {
	var inputs []*Column
	for _, column := range c.inputs {
		input, err := t.code(column, column.Name)
		if err != nil {
			return err
		}
		switch inputs = append(inputs, input.columns...); {
		case input.Levels != nil:
			delete(s.Dates, column.Name)
			s.Categories, c.notes = append(s.Categories, input.Category), append(c.notes, input.describe())
		case column.compactOrder() != "":
			s.Undated, s.Order = column.Name, column.compactOrder()
		case column.Kind == Date && column.Values[0] > column.Values[t.Rows-1]:
			s.Backwards = column.Name
		}
		if input.unseen != nil {
			c.notes = append(c.notes, input.strangers())
		}
	}
	if c.inputs = inputs; len(inputs) > MaxInputs {
		return fmt.Errorf("with an input for each level of the categories there are %d, and the limit is %d", len(inputs), MaxInputs)
	}
	return nil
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

func (c *choice) gather(s *Selection, rows int) (*Selection, error) {
	s.Inputs, s.Outputs, s.Notes = names(c.inputs), names(c.outputs), c.notes
	s.X, s.Y = make([]float64, 0, rows*len(c.inputs)), make([]float64, 0, rows*len(c.outputs))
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

func (t *Table) find(name string, byNumber bool) (*Column, error) {
	var all, similar, respaced []*Column
	for i := range t.Columns {
		column := &t.Columns[i]
		if column.Name == name {
			return column, nil
		}
		if all = append(all, column); strings.EqualFold(strings.TrimSpace(column.Name), strings.TrimSpace(name)) {
			similar = append(similar, column)
		} else if strings.Contains(name, "+") && strings.EqualFold(Plain(column.Name), Plain(name)) || i == 0 && isCommented(name, column.Name) {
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

// isCommented finds "x" for a link of version 1 that calls it "% x", after the comment that names it.
func isCommented(name, column string) bool {
	return strings.HasPrefix(name, "%") && strings.TrimLeft(name, "% ") == column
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
