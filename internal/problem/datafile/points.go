package datafile

import (
	"math"
	"slices"

	"fieldlab/internal/kit/words"
)

// Points are every row's inputs, for a model to answer.
type Points struct {
	// Columns are those that were asked for.
	Columns []string
	Rows    int
	Notes   []string
	inputs  []*variable
}

// Points takes the named columns. A file without a header may instead have just those, in order.
func (t *Table) Points(inputs []string) (*Points, error) {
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
	p := &Points{Columns: inputs, Rows: t.Rows, inputs: t.variables(columns, inputs)}
	for _, v := range p.inputs {
		if !t.namesCategory(v.Column) {
			v.asNumbers()
		}
		if v.cells == nil && v.column.empty {
			v.values = slices.Repeat([]float64{math.NaN()}, t.Rows)
		} else if err := v.check("a category"); err != nil {
			return nil, err
		}
		p.Notes = append(p.Notes, v.noteUnseen()...)
	}
	_, notes := noteCodes(columns)
	p.Notes = append(p.Notes, notes...)
	return p, nil
}

// Row gives a row as a model takes it, with NaN where a value is missing, and as cells of a CSV file.
func (p *Points) Row(row int) (x []float64, cells []string) {
	for _, v := range p.inputs {
		x = v.code(x, v.values[row])
		switch value := v.values[row]; {
		case v.cells != nil:
			cells = append(cells, Cell(v.cells[row]))
		case math.IsNaN(value):
			cells = append(cells, "")
		case v.column.Kind == Date:
			cells = append(cells, WriteDate(value))
		default:
			cells = append(cells, words.Exact(value))
		}
	}
	return x, cells
}

// Has reports whether there is a column of each name.
func (t *Table) Has(names []string) bool {
	for _, name := range names {
		if _, err := t.find(name, false); err != nil {
			return false
		}
	}
	return true
}
