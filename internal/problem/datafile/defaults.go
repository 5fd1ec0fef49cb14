package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// choice is the columns of a Selection. It chooses those that the user did not, and says what it chose.
type choice struct {
	table           *Table
	inputs, outputs []*variable
	notes           []string
}

func (c *choice) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

// free gives the columns of some roles that are not chosen yet.
func (c *choice) free(roles ...role) (columns []*Column) {
	for i := range c.table.Columns {
		column := &c.table.Columns[i]
		if slices.Contains(roles, c.table.role(column)) && !uses(c.inputs, column) && !uses(c.outputs, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (c *choice) read(columns ...*Column) []*variable {
	return c.table.variables(columns, names(columns))
}

// chooseOutput takes the last column if it holds classes, and otherwise the last that is a measurement.
func (c *choice) chooseOutput() error {
	last := &c.table.Columns[len(c.table.Columns)-1]
	if v := c.classes(last); v != nil {
		c.outputs = []*variable{v}
		c.note("The output is %s, the last column, which holds %d classes. Choose another with output=.", quote(last.Name), len(v.Levels))
		return nil
	}
	candidates := c.free(measurement)
	if len(candidates) == 0 || len(candidates) == 1 && c.inputs == nil && len(c.free(counter, elapsed)) == 1 {
		candidates = c.free(measurement, counter, elapsed) // both are needed, so the order of the columns decides
	}
	if len(candidates) == 0 {
		candidates = c.free(constant)
	}
	candidates = slices.DeleteFunc(candidates, func(column *Column) bool { return column.dates })
	if len(candidates) == 0 {
		return c.lack("the output")
	}
	if measured := slices.DeleteFunc(slices.Clone(candidates), (*Column).isCircumstance); len(measured) > 0 {
		candidates = measured
	}
	c.outputs = c.read(candidates[len(candidates)-1])
	c.note("The output is %s, the last column of numbers that suits. Choose another with output=.", quote(c.outputs[0].Column))
	switch {
	case last.Kind != Text || last.Faulty || uses(c.inputs, last):
	case len(last.levels) > MaxLevels:
		c.note("The last column, %s, has more than %d different words, which is too many for classes.", quote(last.Name), MaxLevels)
	case len(last.levels) == 1:
		c.note("The last column, %s, has only one word, which is too few for classes.", quote(last.Name))
	case !last.Few:
		c.note("The last column cannot be the output: %s.", last.Problem)
	}
	return nil
}

// classes gives the column as classes, if it is free, has repeated words, and has them in most rows.
func (c *choice) classes(column *Column) *variable {
	if uses(c.inputs, column) || !c.table.isCategory(column, column.Name) || isRemarks(column.Name) {
		return nil
	}
	v := c.read(column)[0]
	if !v.repeats() && c.table.role(column) != category || 2*gaps(v, nil) > len(v.values) {
		return nil
	}
	return v
}

// chooseInputs takes the measurements and the repeated words that fit, or else the next best column.
func (c *choice) chooseInputs() error {
	var unrepeated []*Column
	for _, v := range c.read(c.free(measurement, category, fewWords)...) {
		if c.table.role(v.column) == fewWords && !v.repeats() {
			unrepeated = append(unrepeated, v.column)
		} else if err := v.check("a category"); err != nil {
			return err
		} else {
			c.inputs = append(c.inputs, v)
		}
	}
	gappy := c.dropGappy()
	for _, v := range c.read(c.free(elapsed)...) {
		if hasTrend(c.outputs[0], v, c.inputs) {
			c.inputs = append(c.inputs, v)
		}
	}
	// A column with gaps is no reason to do without a complete clock.
	if len(c.inputs) == 1 && 3*gaps(c.inputs[0], c.outputs) > c.table.Rows && c.free(elapsed, clock, counter) != nil {
		gappy, c.inputs = append(gappy, c.inputs[0]), nil
	}
	for _, r := range []role{elapsed, clock, counter, identifier, personal} {
		if columns := c.free(r); len(c.inputs) == 0 && len(columns) > 0 {
			c.inputs = c.read(columns[len(columns)-1])
		}
	}
	if len(c.inputs) == 0 {
		return c.lack("an input beside the output " + quote(c.outputs[0].Column))
	}
	excess := c.dropExcess()

	before := len(c.notes)
	c.leftOut("as counting the rows", c.free(counter, identifier))
	c.leftOut("as a log's clock or step", c.free(clock, elapsed))
	c.leftOut("as constant", c.free(constant))
	c.leftOut("as names or remarks", slices.Concat(unrepeated, c.free(personal)))
	c.leftOut("for gaps that would cost many rows", columnsOf(gappy))
	c.leftOut(fmt.Sprintf("beyond the limit of %d", MaxInputs), columnsOf(excess))
	if len(c.notes) > before {
		c.notes[len(c.notes)-1] += " Choose others with inputs=."
	}
	c.leftOut("as text or empty", c.free(unusable))
	for _, column := range c.free(unusable, fewWords) {
		if column.valueLike {
			c.note("A column that looks like values cannot be used: %s.", column.Problem)
		}
	}
	return nil
}

// gaps counts the rows that lack the variable, of those that have the others.
func gaps(v *variable, others []*variable) (rows int) {
	for row, value := range v.values {
		if math.IsNaN(value) && isComplete(others, row) {
			rows++
		}
	}
	return rows
}

// dropGappy takes out the inputs that are missing in over a third of the rows, and then those
// with the most gaps until a quarter of the rows are complete. It gives them, the worst first.
func (c *choice) dropGappy() (dropped []*variable) {
	holes, missing := make([]int, c.table.Rows), map[*variable]int{} // gaps by row and by input
	count := func(v *variable, step int) {
		for row, value := range v.values {
			if math.IsNaN(value) {
				holes[row] += step
			}
		}
	}
	complete := func() int { return len(slices.DeleteFunc(slices.Clone(holes), func(n int) bool { return n > 0 })) }
	for _, v := range c.outputs {
		count(v, 1)
	}
	rows := complete()
	for _, v := range c.inputs {
		missing[v] = gaps(v, c.outputs)
		count(v, 1)
	}
	byGaps := func(a, b *variable) int { return missing[a] - missing[b] }
	for len(c.inputs) > 1 {
		// Rows that even the best input lacks are no other's fault.
		worst, best := slices.MaxFunc(c.inputs, byGaps), slices.MinFunc(c.inputs, byGaps)
		if usable := rows - missing[best]; 3*byGaps(worst, best) <= usable && 4*complete() >= usable {
			break
		}
		count(worst, -1)
		dropped, c.inputs = append(dropped, worst), slices.DeleteFunc(c.inputs, func(v *variable) bool { return v == worst })
	}
	return dropped
}

// dropExcess keeps within MaxInputs, the narrowest columns first, and puts those in the file's order.
func (c *choice) dropExcess() (dropped []*variable) {
	slices.SortFunc(c.inputs, func(a, b *variable) int { return cmp.Or(a.Width()-b.Width(), a.column.index-b.column.index) })
	kept, width := 0, 0
	for ; kept < len(c.inputs) && width+c.inputs[kept].Width() <= MaxInputs; kept++ {
		width += c.inputs[kept].Width()
	}
	c.inputs, dropped = c.inputs[:kept:kept], c.inputs[kept:]
	slices.SortFunc(c.inputs, func(a, b *variable) int { return a.column.index - b.column.index })
	return dropped
}

func columnsOf(variables []*variable) (columns []*Column) {
	for _, v := range variables {
		columns = append(columns, v.column)
	}
	return columns
}

func (c *choice) leftOut(why string, columns []*Column) {
	if len(columns) > 0 {
		c.note("Left out of the inputs, %s: %s.", why, list(names(columns)))
	}
}

func (c *choice) lack(purpose string) error {
	msg := "there is no column of varying numbers to serve as " + purpose
	if others := c.free(unusable, fewWords); len(others) > 0 {
		msg += "; " + others[len(others)-1].Problem
	}
	if c.outputs != nil && c.free(fewWords) != nil {
		msg += "; words become a category if inputs= names their column"
	}
	return errors.New(msg)
}
