package problem

import "fieldlab/internal/kit/vector"

// SetOutliersAside finds the bulk of each of a table's columns.
func (p *Problem) SetOutliersAside() {
	const mostRows = 20000
	d := p.Data
	look := func(axes []Axis, all []float64, fence float64) {
		for i, axis := range axes {
			var values []float64
			if d.Rows >= mostRows { // not every row is looked at
				values = append(values, axis.Low, axis.High)
			}
			for row := 0; row < d.Rows; row += 1 + d.Rows/mostRows {
				values = append(values, all[row*len(axes)+i])
			}
			if low, high := vector.Bulk(values, fence); low < high { // a constant column keeps its axis's width
				axis.Low, axis.High = low, high
			}
			p.bulk = append(p.bulk, axis)
		}
	}
	look(p.Inputs, d.X, vector.InputFence)
	if p.Classes != nil { // a rare class is no outlier
		p.bulk = append(p.bulk, p.Outputs...)
		return
	}
	look(p.Outputs, d.Y, vector.OutputFence)
}

// Bulk has the inputs' ranges without outliers. Scaling, defaults and pictures go by these.
func (p *Problem) Bulk() []Axis {
	if p.bulk == nil {
		return p.Inputs
	}
	return p.bulk[:len(p.Inputs)]
}

// OutputBulk is the same for the outputs.
func (p *Problem) OutputBulk() []Axis {
	if p.bulk == nil {
		return p.Outputs
	}
	return p.bulk[len(p.Inputs):]
}
