package datafile

import (
	"cmp"
	"slices"
	"strconv"
)

// declaration is what the Options, or an ARFF file's attribute, say of a column before its cells are read.
type declaration struct {
	missing []string // more cells that mean a missing value
	order   string   // of a date's parts, or ""
	date    bool     // its numbers are dates too, such as 20241231
	text    bool     // its cells are words whatever they look like, and only ? is missing
	levels  []string // of a nominal attribute
}

// declaration is what the options say of every column.
func (o *Options) declaration() declaration {
	d := declaration{missing: slices.DeleteFunc(slices.Clone(o.Missing), func(mark string) bool { return mark == None })}
	if o.ordersDates() {
		d.order = o.Dates
	}
	return d
}

// declare completes the declarations of the named columns.
func (l *layout) declare(names []string) {
	all := l.options.declaration()
	l.declared = append(l.declared, make([]declaration, len(names)-len(l.declared))...)
	for i, name := range names {
		d := &l.declared[i]
		if d.missing = slices.Concat(all.missing, valuesFor(name, all.missing)); all.order != "" {
			d.order = all.order
		}
		for column, order := range l.options.DateColumns {
			if sameWord(column, name) {
				d.date, d.order = true, cmp.Or(d.order, order)
			}
		}
	}
}

func (d *declaration) value(cell string) value {
	switch {
	case indexFold(d.missing, cell) >= 0 || d.text && cell == "?":
		cell = ""
	case d.text && cell != "":
		return word
	case d.order != "":
		cell = inOrder(cell, d.order)
	}
	v := readValue(cell)
	if d.date && v.kind == Number && v.unit == "" {
		if date := numberAsDate(v.either(), d.order); date.makesSense(english) || date.makesSense(continental) {
			return date
		}
	}
	return v
}

// missingNumbers are the numbers among the marks of a missing value. Each stands for all its spellings.
func (d *declaration) missingNumbers() (numbers []float64) {
	for _, mark := range d.missing {
		if number, err := strconv.ParseFloat(mark, 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
