package datafile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
)

// Limits on a Selection.
const (
	MaxInputs  = 64
	MaxOutputs = 32
)

// Selection is the samples that some columns of a Table give.
type Selection struct {
	// Columns are the inputs as the file has them, and Inputs the same with the Categories coded.
	Columns, Inputs []string
	Categories      []Category
	Outputs         []string
	// Class is the one output, if that is a class. Y then holds indexes of its Levels.
	Class *Category
	// Dates has an entry for each column of dates: the order with which ReadDate reads them as the file spells them.
	Dates map[string]string
	// Codes are the numbers that were found to mean a missing value, as entries of Options.Missing.
	Codes   []string
	X, Y    []float64 // row by row
	Rows    int       // in X and Y
	Skipped int       // rows left out because a value is missing
	Notes   []string  // about the selection; the Table has its own

	used  []*variable // the inputs, and then the outputs
	table *Table
	order []int // the table's rows as X and Y have them, or nil for the file's order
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
	if s.Class != nil {
		entries = append(entries, s.Class.Entries()...)
	}
	return entries
}

// Select takes samples from the named columns, and chooses those that are not named (defaults.go).
// A name matches exactly, else ignoring case and outer spaces, else as the
// number of a column, counting from 1. A refusal is an *Error.
func (t *Table) Select(inputs, outputs []string) (*Selection, error) {
	c := choice{table: t}
	var err error
	if c.inputs, err = t.findAll(inputs, "input", MaxInputs); err != nil {
		return nil, blame("inputs", err)
	}
	if c.outputs, err = t.findAll(outputs, "output", MaxOutputs); err != nil {
		return nil, blame("output", err)
	}
	if at := slices.IndexFunc(c.inputs, func(v *variable) bool { return uses(c.outputs, v.column) }); at >= 0 {
		return nil, blame("inputs", fmt.Errorf("column %s cannot be both an input and the output", quote(c.inputs[at].Column)))
	}
	s := &Selection{table: t, Dates: map[string]string{}}
	if len(outputs) == 0 {
		err = c.chooseOutput()
	}
	if err == nil {
		err = s.setOutputs(c.outputs)
	}
	if err != nil {
		return nil, blame("output", err)
	}
	if len(inputs) == 0 {
		err = c.chooseInputs()
	}
	if s.Notes, s.used = c.notes, slices.Concat(c.inputs, c.outputs); err == nil {
		err = s.setInputs(c.inputs)
	}
	if err == nil {
		err = s.takeRows()
	}
	if err != nil {
		return nil, blame("inputs", err)
	}
	return s, nil
}

func (s *Selection) setOutputs(outputs []*variable) error {
	for _, v := range outputs {
		switch err := v.check("classes"); {
		case err != nil:
			return err
		case v.unseen != nil:
			return fmt.Errorf("column %s has a class that the model has never seen: %s. It knows %s. Add rows of it to the data that is learned, or leave them out with %s",
				quote(v.Column), list(v.unseen), list(v.Levels), missingKey(v.Column+"="+v.unseen[0]))
		case v.Levels != nil && len(outputs) > 1:
			return fmt.Errorf("column %s holds classes, so it must be the only output", quote(v.Column))
		case v.Levels != nil:
			s.Class = &Category{v.Column, v.Levels}
		}
		s.Outputs = append(s.Outputs, v.Column)
	}
	return nil
}

func (s *Selection) setInputs(inputs []*variable) error {
	for _, v := range inputs {
		if err := v.check("a category"); err != nil {
			return err
		}
		s.Columns, s.Inputs, s.Notes = append(s.Columns, v.Column), append(s.Inputs, v.names()...), append(s.Notes, v.notes()...)
		if v.Levels != nil {
			s.Categories = append(s.Categories, v.Category)
		}
	}
	if len(s.Inputs) > MaxInputs {
		return fmt.Errorf("with an input for each level of the categories there are %d, and the limit is %d", len(s.Inputs), MaxInputs)
	}
	return nil
}

// takeRows gathers the samples, and says what became of the others.
func (s *Selection) takeRows() error {
	var numbers []*Column
	var gappy []string
	for _, v := range s.used {
		if v.Levels == nil {
			numbers = append(numbers, v.column)
		}
		if v.Levels == nil && v.column.Kind == Date {
			s.Dates[v.Column] = v.column.order
		}
		if slices.ContainsFunc(v.values, math.IsNaN) {
			gappy = append(gappy, v.Column)
		}
	}
	codes, notes := noteCodes(numbers)
	s.Codes, s.Notes = codes, append(s.Notes, notes...)
	if s.gather(); s.Rows == 0 {
		return fmt.Errorf("every row lacks a value in one of %s", list(gappy))
	}
	if s.Skipped = s.table.Rows - s.Rows; s.Skipped > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Left out %s of %d for a missing value in %s.", words.Count(s.Skipped, "row"), s.table.Rows, list(gappy)))
	}
	return nil
}

// gather fills X and Y with the rows that lack nothing.
func (s *Selection) gather() {
	rows := s.table.Rows
	s.X, s.Y, s.Rows = make([]float64, 0, rows*len(s.Inputs)), make([]float64, 0, rows*len(s.Outputs)), 0
	for i := range rows {
		row := s.row(i)
		if !isComplete(s.used, row) {
			continue
		}
		for _, v := range s.used[:len(s.Columns)] {
			s.X = v.code(s.X, v.values[row])
		}
		for _, v := range s.used[len(s.Columns):] {
			s.Y = append(s.Y, v.values[row])
		}
		s.Rows++
	}
}

// row is the table's row that comes in the i-th place.
func (s *Selection) row(i int) int {
	if s.order == nil {
		return i
	}
	return s.order[i]
}

func isComplete(variables []*variable, row int) bool {
	return !slices.ContainsFunc(variables, func(v *variable) bool { return math.IsNaN(v.values[row]) })
}

func uses(variables []*variable, column *Column) bool {
	return slices.ContainsFunc(variables, func(v *variable) bool { return v.column == column })
}

// findAll finds the columns that are named for a role.
func (t *Table) findAll(named []string, role string, most int) ([]*variable, error) {
	if len(named) > most {
		return nil, fmt.Errorf("%d %ss are named, but the limit is %d", len(named), role, most)
	}
	var columns []*Column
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
	return t.variables(columns, names(columns)), nil
}

func (t *Table) find(name string, byNumber bool) (*Column, error) {
	var all, similar, respaced []*Column
	for i := range t.Columns {
		column := &t.Columns[i]
		if column.Name == name {
			return column, nil
		}
		if all = append(all, column); mayBe(name, column.Name) {
			similar = append(similar, column)
		} else if strings.Contains(name, "+") && sameWord(Plain(column.Name), Plain(name)) {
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

func names(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}
