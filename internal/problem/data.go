package problem

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/problem/datafile"
)

// Data is a table's chosen columns, and how to pass over them.
type Data struct {
	*datafile.Selection
	// HeldOut is the number of rows kept for testing; with Places, about that.
	HeldOut int
	Holding Holding
	// Test, if not nil, is another file's rows to test on.
	Test *datafile.Selection
	// Shuffle passes over the training rows in a new order each epoch.
	Shuffle bool

	places []int // each row's, if whole places are held out
}

// FromData makes a problem of a table's columns, holding out a share of the rows.
func FromData(s *datafile.Selection, holdout float64, shuffle bool) (*Problem, error) {
	n := len(s.Inputs)
	p := &Problem{Data: &Data{Selection: s, Shuffle: shuffle}}
	p.Data.HeldOut = min(int(math.Round(holdout*float64(s.Rows))), s.Rows-1)
	for i, name := range s.Inputs {
		p.Inputs = append(p.Inputs, columnAxis(name, s.X[i:], n))
	}
	for k, name := range s.Outputs {
		p.Outputs = append(p.Outputs, columnAxis(name, s.Y[k:], len(s.Outputs)))
	}
	if s.Class != nil {
		p.Classes, p.Outputs[0].Low, p.Outputs[0].High = s.Class.Levels, 0, float64(len(s.Class.Levels)-1)
	}
	for _, axis := range slices.Concat(p.Inputs, p.Outputs) {
		if size := max(math.Abs(axis.Low), math.Abs(axis.High)); size > Largest || axis.High-axis.Low < 1/Largest {
			return nil, fmt.Errorf("column %q runs from %g to %g: rescale it to between 1e-30 and 1e30, or name a code for a missing value with missing=", axis.Name, axis.Low, axis.High)
		}
	}
	return p, nil
}

// TestOn takes another file's rows to test on.
func (d *Data) TestOn(test *datafile.Selection) error {
	if largest := slices.Concat(test.X, test.Y); max(slices.Max(largest), -slices.Min(largest)) > Largest {
		return fmt.Errorf("it has numbers beyond the limit of %g", Largest)
	}
	d.Test = test
	return nil
}

// columnAxis spans every stride-th value. A column that is constant, but for rounding, gets some width.
func columnAxis(name string, values []float64, stride int) Axis {
	column := make([]float64, 0, len(values)/stride+1)
	for i := 0; i < len(values); i += stride {
		column = append(column, values[i])
	}
	axis := Axis{Name: name, Low: slices.Min(column), High: slices.Max(column)}
	if datafile.IsConstant(column) {
		margin := max(1, math.Abs(axis.Low))
		axis.Low, axis.High = axis.Low-margin, axis.High+margin
	}
	return axis
}

// Row gives one row's inputs and outputs.
func (d *Data) Row(i int) (x, y []float64) {
	n, m := len(d.Inputs), len(d.Outputs)
	return d.X[i*n : (i+1)*n], d.Y[i*m : (i+1)*m]
}
