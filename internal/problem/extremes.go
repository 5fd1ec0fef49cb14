package problem

import "fieldlab/internal/problem/datafile"

// Extreme is a column's values that lie far from all its others.
type Extreme struct {
	datafile.Extreme
	Code   bool
	Others Axis
}

// Extremes looks through the table's columns.
func (d *Data) Extremes() (found []Extreme) {
	for _, e := range d.Selection.Extremes() {
		found = append(found, Extreme{Extreme: e, Others: Axis{Low: e.Low, High: e.High}})
	}
	return found
}
