package datafile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
)

// MaxLevels is the most different words that a category may have.
const MaxLevels = 32

// Category is an input of words. With two levels it becomes one input, which is
// 0 for the first and 1 for the second; with more, an input for each, named
// COLUMN=LEVEL, which is 1 for that level and 0 for the others.
type Category struct {
	Column string
	Levels []string
}

// Width is the number of inputs that it becomes.
func (c Category) Width() int {
	if len(c.Levels) == 2 {
		return 1
	}
	return len(c.Levels)
}

// Entries spells the category as Options.Categories does.
func (c Category) Entries() (entries []string) {
	for _, level := range c.Levels {
		entries = append(entries, c.Column+"="+level)
	}
	return entries
}

// CategoryOf finds a column's levels among the entries of Options.Categories. It has none if it is no category.
func CategoryOf(column string, entries []string) Category {
	return Category{column, valuesFor(column, entries)}
}

// Code appends a word's inputs to x. They are NaN if it is none of the levels.
func (c Category) Code(x []float64, word string) []float64 {
	level := indexFold(c.Levels, word)
	for i := len(c.Levels) - c.Width(); i < len(c.Levels); i++ { // of two levels, the first has no input
		switch level {
		case -1:
			x = append(x, math.NaN())
		case i:
			x = append(x, 1)
		default:
			x = append(x, 0)
		}
	}
	return x
}

// valuesFor picks a column's values from entries such as COLUMN=VALUE.
func valuesFor(column string, entries []string) (values []string) {
	for _, entry := range entries {
		if at := len(column) + 1; len(entry) > at && strings.EqualFold(entry[:at], column+"=") {
			values = append(values, entry[at:])
		}
	}
	return values
}

func indexFold(all []string, wanted string) int {
	return slices.IndexFunc(all, func(text string) bool { return strings.EqualFold(text, wanted) })
}

// isLevel knows that among words, "none" is one too.
func isLevel(cell string, v value) bool { return !v.missing || strings.EqualFold(cell, "none") }

// noteLevel keeps a column's first different words, one more than may be.
func (t *tally) noteLevel(cell string, v value) {
	if len(t.levels) <= MaxLevels && (!v.numeric() || v.worded) && isLevel(cell, v) && indexFold(t.levels, cell) < 0 {
		t.levels = append(t.levels, cell)
	}
}

// coded is one of the user's inputs as columns of numbers.
type coded struct {
	columns []*Column
	// A Category has Levels, and the cells as typed, which are "" where missing.
	Category
	cells  []string
	unseen []string // the first words that are none of its levels
}

// code makes numbers of a column, which the user knows by the given name.
func (t *Table) code(column *Column, name string) (*coded, error) {
	c := &coded{Category: CategoryOf(name, t.options.Categories)}
	given := c.Levels != nil
	if !given && indexFold(t.options.Categories, name) < 0 && (column.Kind != Text || column.Faulty || column.nearly || column.empty) {
		c.columns = []*Column{column}
		return c, usable(c.columns)
	}
	c.cells = t.cells(column)[0]
	for _, cell := range c.cells {
		switch {
		case cell == "" || indexFold(c.Levels, cell) >= 0 || indexFold(c.unseen, cell) >= 0:
		case given && len(c.unseen) <= MaxLevels:
			c.unseen = append(c.unseen, cell)
		case !given && len(c.Levels) <= MaxLevels:
			c.Levels = append(c.Levels, cell)
		}
	}
	switch {
	case len(c.Levels) > MaxLevels:
		return nil, fmt.Errorf("column %s is text with more than %d different values, such as %s, which is too many for a category", quote(name), MaxLevels, list(c.Levels[:2]))
	case len(c.Levels) < 2:
		return nil, fmt.Errorf("column %s is text with fewer than two different values, which is too few for a category", quote(name))
	case !given:
		slices.SortFunc(c.Levels, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	}
	c.fill()
	return c, nil
}

func (c *coded) fill() {
	names := c.Entries()
	if c.Width() == 1 {
		names = []string{c.Column}
	}
	for _, name := range names {
		c.columns = append(c.columns, &Column{Name: name, Values: make([]float64, len(c.cells))})
	}
	var x []float64
	for row, cell := range c.cells {
		x = c.Code(x[:0], cell)
		for i, column := range c.columns {
			column.Values[row] = x[i]
		}
	}
}

// describe says how a category is coded.
func (c *coded) describe() string {
	if c.Width() == 1 {
		return fmt.Sprintf("Column %s is a category: %s is 0, and %s is 1.", quote(c.Column), quote(c.Levels[0]), quote(c.Levels[1]))
	}
	return fmt.Sprintf("Column %s is a category, with an input of 0 or 1 for each of %s.", quote(c.Column), list(c.Levels))
}

// strangers tells of the words that are none of the levels.
func (c *coded) strangers() string {
	rows := 0
	for row, cell := range c.cells {
		if cell != "" && math.IsNaN(c.columns[0].Values[row]) {
			rows++
		}
	}
	return fmt.Sprintf("In %s, column %s has a category that the model has never seen, and so counts as missing: %s. It knows %s.",
		words.Count(rows, "row"), quote(c.Column), list(c.unseen), list(c.Levels))
}

// cells reads some columns' cells again, as typed but for those that are missing, which are "".
func (t *Table) cells(columns ...*Column) [][]string {
	cells := make([][]string, len(columns))
	l, _ := layoutOf(t.data, t.options) // it has been read once
	_, _ = l.eachRow(func(_ int, row []string) {
		for i, column := range columns {
			cell := row[column.index]
			if !isLevel(cell, l.data.value(cell)) || indexFold(t.options.Missing, cell) >= 0 {
				cell = ""
			}
			cells[i] = append(cells[i], legible(cell))
		}
	})
	return cells
}
