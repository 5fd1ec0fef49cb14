package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"fieldlab/internal/kit/words"
)

// MaxLevels is the most different words that a category may have.
const MaxLevels = 32

// Category is a column of words. As an input with two levels it is 0 for the first
// and 1 for the second. With more it is one-hot: an input for each, named COLUMN=LEVEL.
type Category struct {
	Column string
	Levels []string
}

// Width is the number of inputs that it becomes. Without levels it is a number, and so one.
func (c Category) Width() int {
	if len(c.Levels) <= 2 {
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

// Index finds a word among the levels, or gives -1. Unless it is spelled exactly,
// case does not matter, nor how an accent is encoded, and 4.0 is 4.
func (c Category) Index(word string) int {
	if at := slices.Index(c.Levels, word); at >= 0 {
		return at
	}
	number := plainNumber(word)
	return slices.IndexFunc(c.Levels, func(level string) bool { return mayBe(level, word) || plainNumber(level) == number })
}

// plainNumber reads a number such as 4 or 4.0, or gives NaN. Codes such as 04 and 1.10 are not numbers.
func plainNumber(text string) float64 {
	if whole, _, _ := strings.Cut(text, "."); text == whole+".0" || text == whole+".00" {
		text = whole
	}
	if number := readNumber(text).either(); words.Exact(number) == text {
		return number
	}
	return math.NaN()
}

// Code appends a word's inputs to x. They are NaN if it is none of the levels.
func (c Category) Code(x []float64, word string) []float64 {
	if level := c.Index(word); level >= 0 {
		return c.code(x, float64(level))
	}
	return c.code(x, math.NaN())
}

// code appends the inputs for a level's index, or for a number.
func (c Category) code(x []float64, value float64) []float64 {
	if c.Width() == 1 {
		return append(x, value)
	}
	for level := range c.Levels {
		x = append(x, max(0, 1-math.Abs(value-float64(level))))
	}
	return x
}

// valuesFor picks a column's values from entries such as COLUMN=VALUE.
func valuesFor(column string, entries []string) (values []string) {
	prefix := Word(column) + "="
	for _, entry := range entries {
		if entry = Word(entry); len(entry) > len(prefix) && strings.EqualFold(entry[:len(prefix)], prefix) {
			values = append(values, entry[len(prefix):])
		}
	}
	return values
}

func sameWord(a, b string) bool { return strings.EqualFold(Word(a), Word(b)) }

// mayBe is sameWord for a known word that may have lost letters: U+FFFD stands for any that is not ASCII.
func mayBe(known, word string) bool {
	return sameWord(known, word) || strings.ContainsRune(known, utf8.RuneError) && slices.EqualFunc([]rune(known), []rune(word), func(a, b rune) bool {
		return a == b || a == utf8.RuneError && b >= utf8.RuneSelf
	})
}

func indexFold(all []string, wanted string) int {
	return slices.IndexFunc(all, func(text string) bool { return strings.EqualFold(text, wanted) })
}

// variable is a column as a model takes it: numbers, or the Levels of a Category.
type variable struct {
	Category
	column *Column
	values []float64 // the numbers, or indexes of levels; NaN where missing or unseen

	cells  []string // of a category, as typed, or "" where missing
	unseen []string // the first words that are none of the levels that were given
}

// isCategory reports whether a column, which the user knows by the given name, is to be read as words.
func (t *Table) isCategory(c *Column, name string) bool {
	return c.Few || c.declared != nil || c.Kind == Text && !c.Faulty && !c.valueLike && !c.empty || t.namesCategory(name)
}

func (t *Table) namesCategory(name string) bool {
	return valuesFor(name, t.options.Categories) != nil || slices.ContainsFunc(t.options.Categories, func(entry string) bool { return sameWord(entry, name) })
}

// variables reads columns, which the user knows by the given names.
func (t *Table) variables(columns []*Column, names []string) []*variable {
	var all, categories []*variable
	for i, column := range columns {
		v := &variable{Category: CategoryOf(names[i], t.options.Categories), column: column, values: column.Values}
		if all = append(all, v); t.isCategory(column, names[i]) {
			categories = append(categories, v)
		}
	}
	t.readCells(categories)
	for _, v := range categories {
		if v.Levels == nil {
			v.Levels = v.column.declared
		}
		// Amounts in mixed units are levels only if they repeat, as 1st, 2nd and 3rd do.
		if v.findLevels(); v.column.valueLike && !v.repeats() && !t.namesCategory(v.Column) {
			v.asNumbers()
		}
	}
	return all
}

func (v *variable) asNumbers() { v.Levels, v.cells, v.values = nil, nil, v.column.Values }

// readCells reads the file again for the cells of some columns.
func (t *Table) readCells(variables []*variable) {
	if len(variables) == 0 {
		return
	}
	l, _ := layoutOf(t.data, t.options) // it has been read once
	_, _ = l.eachRow(func(_ int, row []string) {
		for _, v := range variables {
			cell, declared := row[v.column.index], &l.declared[v.column.index]
			// Among words, some that look like a missing value are levels: "none", or NA beside EU.
			levels := v.column.levels
			if v.Levels != nil {
				levels = v.Levels
			}
			if indexFold(declared.missing, cell) >= 0 || indexFold(levels, cell) < 0 && declared.value(cell).missing {
				cell = ""
			}
			v.cells = append(v.cells, cell)
		}
	})
}

// findLevels makes values of the cells, by the levels that are given, or else by the different words in order.
func (v *variable) findLevels() {
	given := v.Levels != nil
	indexes := map[string]int{"": -1}
	for _, cell := range v.cells {
		if _, known := indexes[cell]; known {
			continue
		}
		indexes[cell] = -1
		switch at := v.Index(cell); {
		case at >= 0 && (given || !strings.ContainsRune(v.Levels[at], utf8.RuneError)):
		case given && len(v.unseen) <= MaxLevels:
			v.unseen = append(v.unseen, cell)
		case !given:
			if v.Levels = append(v.Levels, strings.Clone(cell)); len(v.Levels) > MaxLevels {
				return
			}
		}
	}
	if !given {
		slices.SortFunc(v.Levels, compareLevels)
	}
	for cell := range indexes {
		indexes[cell] = v.Index(cell)
	}
	v.values = slices.Repeat([]float64{math.NaN()}, len(v.cells))
	for row, cell := range v.cells {
		if level := indexes[cell]; level >= 0 {
			v.values[row] = float64(level)
		}
	}
}

// compareLevels puts numbers by size after words by the alphabet.
func compareLevels(a, b string) int {
	return cmp.Or(cmp.Compare(plainNumber(a), plainNumber(b)), strings.Compare(strings.ToLower(a), strings.ToLower(b)))
}

// check says why the variable cannot be used, if it cannot. A role is "a category" or "classes".
func (v *variable) check(role string) error {
	switch {
	case v.column.Faulty && v.column.declared != nil, v.cells == nil && v.column.Kind == Text:
		return errors.New(v.column.Problem)
	case v.cells == nil:
	case len(v.Levels) > MaxLevels:
		return fmt.Errorf("column %s has more than %d different values, such as %s, which is too many for %s", quote(v.Column), MaxLevels, list(v.Levels[:2]), role)
	case len(v.Levels) == 0:
		return fmt.Errorf("column %s has no values", quote(v.Column))
	case len(v.Levels) == 1 && role == "classes":
		return fmt.Errorf("column %s has only one class, %s, and a classifier needs two", quote(v.Column), list(v.Levels))
	case len(v.Levels) == 1:
		return fmt.Errorf("column %s has only one value, %s, which is too few for %s", quote(v.Column), list(v.Levels), role)
	}
	return nil
}

// names are those of the inputs that it becomes.
func (v *variable) names() []string {
	if v.Width() == 1 {
		return []string{v.Column}
	}
	return v.Entries()
}

// notes say how a category is coded, and tell of the words that are none of its levels.
func (v *variable) notes() (notes []string) {
	if len(v.Levels) == 2 {
		notes = append(notes, fmt.Sprintf("Column %s is a category: %s is 0, and %s is 1.", quote(v.Column), quote(v.Levels[0]), quote(v.Levels[1])))
	} else if v.Levels != nil {
		notes = append(notes, fmt.Sprintf("Column %s is a category, with an input of 0 or 1 for each of %s.", quote(v.Column), list(v.Levels)))
	}
	return append(notes, v.noteUnseen()...)
}

func (v *variable) noteUnseen() []string {
	if v.unseen == nil {
		return nil
	}
	rows := 0
	for row, cell := range v.cells {
		if cell != "" && math.IsNaN(v.values[row]) {
			rows++
		}
	}
	return []string{fmt.Sprintf("In %s, column %s has a category that the model has never seen, and so counts as missing: %s. It knows %s.",
		words.Count(rows, "row"), quote(v.Column), list(v.unseen), list(v.Levels))}
}

// repeats reports whether a category's levels come up again and again, as names and remarks do not.
// The share of the rows whose level occurs once estimates the chance that a new row has a new one (Good, 1953).
func (v *variable) repeats() bool {
	if v.check("") != nil {
		return false
	}
	counts, rows := make([]int, len(v.Levels)), 0
	for _, level := range v.values {
		if !math.IsNaN(level) {
			counts[int(level)]++
			rows++
		}
	}
	once := len(slices.DeleteFunc(counts, func(count int) bool { return count != 1 }))
	return 10*once <= rows || once == 1 && rows > 2
}
