package datafile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// choice is the columns of a Selection.
type choice struct {
	inputs, outputs []*Column
	notes           []string
	// most is how many inputs are chosen by default.
	most int
}

// merit says how well a column would serve in a default selection.
type merit int

const (
	unusable merit = iota
	constant
	identifier // it differs from row to row, and its name says that it counts them
	counter    // it is 1, 2, 3… or 0, 1, 2…, but may be a measurement
	measurement
)

// complete chooses whatever the user did not, and says what it chose.
func (c *choice) complete(t *Table) error {
	chooseInputs := len(c.inputs) == 0
	if !chooseInputs && c.outputs != nil {
		return nil
	}
	var free []*Column
	merits := map[*Column]merit{}
	for i := range t.Columns {
		if column := &t.Columns[i]; !c.has(column) {
			free, merits[column] = append(free, column), column.merit()
		}
	}
	with := func(wanted ...merit) []*Column {
		return slices.DeleteFunc(slices.Clone(free), func(column *Column) bool {
			return c.has(column) || !slices.Contains(wanted, merits[column])
		})
	}

	if c.outputs == nil {
		candidates := with(measurement)
		if both := with(measurement, counter); len(candidates) == 0 || chooseInputs && len(both) == 2 && len(candidates) == 1 {
			candidates = both // the counter will be needed, so the order of the columns decides
		}
		if len(candidates) == 0 {
			candidates = with(constant)
		}
		candidates = slices.DeleteFunc(candidates, func(column *Column) bool { return column.dates })
		if len(candidates) == 0 {
			return lack("the output", with(unusable))
		}
		if measured := slices.DeleteFunc(slices.Clone(candidates), (*Column).isCircumstance); len(measured) > 0 {
			candidates = measured
		}
		c.outputs = candidates[len(candidates)-1:]
		c.notes = append(c.notes, fmt.Sprintf("The output is %s, the last column of numbers that suits. Choose another with output=.", quote(c.outputs[0].Name)))
		if last := free[len(free)-1]; last.Kind == Text && !last.Faulty {
			c.notes = append(c.notes, "The last column cannot be the output: "+last.Problem+".")
		}
	}
	if !chooseInputs {
		return nil
	}

	c.inputs = with(measurement)
	for m := counter; m >= identifier && len(c.inputs) == 0; m-- {
		candidates := with(m)
		c.inputs = candidates[max(len(candidates)-1, 0):]
	}
	if len(c.inputs) == 0 {
		return lack("an input beside the output "+list(names(c.outputs)), with(unusable))
	}
	c.inputs = c.inputs[:min(len(c.inputs), c.most)]
	c.leftOut("as counting the rows", with(counter, identifier))
	c.leftOut("as constant", with(constant))
	c.leftOut("as text or empty", slices.DeleteFunc(with(unusable), func(column *Column) bool { return column.Few }))
	c.leftOut("as words, which become a category if inputs= names them", slices.DeleteFunc(with(unusable), func(column *Column) bool { return !column.Few }))
	for _, column := range with(unusable) {
		if column.nearly {
			c.notes = append(c.notes, "A column that looks like values cannot be used: "+column.Problem+".")
		}
	}
	c.leftOut(fmt.Sprintf("beyond the first %d (inputs can name up to %d)", c.most, MaxInputs), with(measurement))
	return nil
}

func (c *choice) has(column *Column) bool {
	return slices.Contains(c.inputs, column) || slices.Contains(c.outputs, column)
}

func (c *choice) leftOut(why string, columns []*Column) {
	if len(columns) > 0 {
		c.notes = append(c.notes, fmt.Sprintf("Left out of the inputs, %s: %s.", why, list(names(columns))))
	}
}

func lack(role string, unusable []*Column) error {
	msg := "there is no column of varying numbers to serve as " + role
	if len(unusable) > 0 {
		msg += "; " + unusable[len(unusable)-1].Problem
	}
	if strings.HasPrefix(role, "an input") && slices.ContainsFunc(unusable, func(column *Column) bool { return column.Few }) {
		msg += "; words become a category if inputs= names their column"
	}
	return errors.New(msg)
}

var (
	counterNames = []string{"index", "idx", "id", "row", "rows", "rowid", "rownames", "no", "no.", "nr", "obs", "#", "unnamed: 0"}
	keyWords     = strings.Fields("id key serial")
	// numberedThings are those whose "number" is a key, unlike Reynolds's.
	numberedThings    = strings.Fields("sample record row case subject patient customer order item invoice ticket account")
	circumstanceNames = strings.Fields("year yr quarter month mon week weekday day doy dayofweek dayofyear date hour hr minute timestamp trial run rep replicate fold seed")
)

// isKey reports whether a name such as customer_id, SampleID or "id of site" says that its column tells rows apart.
func isKey(name string) bool {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(parts) == 2 && slices.Contains(numberedThings, parts[0]) && slices.Contains([]string{"no", "nr", "num", "number"}, parts[1]) {
		return true
	}
	return strings.HasSuffix(name, "Id") || strings.HasSuffix(name, "ID") && name != strings.ToUpper(name) ||
		len(parts) > 0 && (slices.Contains(keyWords, parts[0]) || slices.Contains(keyWords, parts[len(parts)-1]))
}

// isCircumstance reports whether a column says when a row was measured, rather than what.
func (c *Column) isCircumstance() bool {
	fractional := func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) }
	return slices.Contains(circumstanceNames, strings.ToLower(c.Name)) && !slices.ContainsFunc(c.Values, fractional) || c.isCompactDates("ymd") && !slices.ContainsFunc(c.Values, fractional)
}

// isDistinct reports whether hardly any of the first values comes twice.
func (c *Column) isDistinct() bool {
	const enough = 1000
	values := slices.Sorted(slices.Values(c.Values[:min(len(c.Values), enough)]))
	return 10*len(slices.Compact(slices.Clone(values))) >= 9*len(values)
}

func (c *Column) merit() merit {
	if c.Kind == Text {
		if c.Faulty {
			return measurement // so that its problem is reported
		}
		return unusable
	}
	same, rising, whole, fromZero, fromOne := true, true, true, true, true
	last := math.NaN()
	for row, v := range c.Values {
		if math.IsNaN(v) {
			continue
		}
		whole = whole && v == math.Trunc(v)
		fromZero, fromOne = fromZero && v == float64(row), fromOne && v == float64(row+1)
		if !math.IsNaN(last) {
			same, rising = same && v == last, rising && v > last
		}
		last = v
	}
	named := slices.Contains(counterNames, strings.ToLower(c.Name))
	switch {
	case same:
		return constant
	case whole && (c.label || named && rising || (named || isKey(c.Name)) && c.isDistinct()):
		return identifier
	case fromZero || fromOne:
		return counter
	}
	return measurement
}
