package datafile

import (
	"math"

	"fieldlab/internal/kit/words"
)

// Points are every row's inputs, for a model to answer.
type Points struct {
	// Columns are those that were asked for.
	Columns []string
	Rows    int
	Notes   []string
	inputs  []*coded
}

// Points takes the named columns. A file without a header may instead have just those, in order.
func (t *Table) Points(inputs []string) (*Points, error) {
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
	p := &Points{Columns: inputs, Rows: t.Rows}
	for i, column := range columns {
		if column.empty {
			column = &Column{Name: column.Name, Values: make([]float64, t.Rows), index: column.index}
			for row := range column.Values {
				column.Values[row] = math.NaN()
			}
		} else if column.Kind == Text && valuesFor(inputs[i], t.options.Categories) == nil {
			return nil, usable(columns[i : i+1])
		}
		input, err := t.code(column, inputs[i])
		if err != nil {
			return nil, err
		}
		if p.inputs = append(p.inputs, input); input.unseen != nil {
			p.Notes = append(p.Notes, input.strangers())
		}
	}
	return p, nil
}

// Row gives a row as a model takes it, with NaN where a value is missing, and as cells of a CSV file.
func (p *Points) Row(row int) (x []float64, cells []string) {
	for _, input := range p.inputs {
		for _, column := range input.columns {
			x = append(x, column.Values[row])
		}
		switch value := x[len(x)-1]; {
		case input.cells != nil:
			cells = append(cells, Cell(input.cells[row]))
		case math.IsNaN(value):
			cells = append(cells, "")
		default:
			cells = append(cells, words.Exact(value))
		}
	}
	return x, cells
}

// Has reports whether there is a column of each name.
func (t *Table) Has(names []string) bool {
	t = t.spelling(names...)
	for _, name := range names {
		if _, err := t.find(name, false); err != nil {
			return false
		}
	}
	return true
}
