package table

import (
	"fieldlab/internal/lab/experiment"
	"fieldlab/sim/result"
)

// Details are the tables that go beneath that of the lanes: each output's
// errors if there are several, how well an arm reaches, how far the confidence can be trusted, and which classes are confused.
func Details(e *experiment.Experiment, report *result.Report) (tables []Table) {
	outputs := Table{Columns: detailColumns([]string{"lane", "output"}, "MAE", "mae", "test MAE", "testMAE", "test RMSE", "testRMSE")}
	reach := Table{Columns: detailColumns([]string{"lane"}, "reached", "reached", "exact", "exact", "blind error", "blindError", "Jacobian error", "jacobianError")}
	for _, lane := range e.Lanes {
		errors, skill := make([][3][]float64, len(e.Problem.Outputs)), [4][]float64{}
		for _, r := range report.Results {
			if r.Lane != lane.ID || r.Outputs == nil || len(r.Outputs) != len(errors) {
				continue
			}
			for k, o := range r.Outputs {
				gather(errors[k][:], o.MAE, o.TestMAE, o.TestRMSE)
			}
			if s := r.Reach; s != nil {
				gather(skill[:], &s.Reached, &s.Exact, &s.BlindError, &s.JacobianError)
			}
		}
		for k, axis := range e.Problem.Outputs {
			outputs.Rows = append(outputs.Rows, spreads(errors[k][:], Cell{Text: lane.ID}, Cell{Text: axis.Name}))
		}
		reach.Rows = append(reach.Rows, spreads(skill[:], Cell{Text: lane.ID}))
	}
	if e.View.HasArm() {
		tables = append(tables, reach)
	}
	if len(e.Problem.Outputs) > 1 {
		tables = append(tables, outputs)
	}
	for _, t := range []Table{coverage(e, report), Confusions(e, report.Results)} {
		if len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func coverage(e *experiment.Experiment, report *result.Report) Table {
	t := Table{Columns: detailColumns([]string{"lane"}, "% of test rows within 2 × confidence", "coverage_percent")}
	for _, lane := range e.Lanes {
		var percents []float64
		for _, r := range report.Results {
			if r.Lane == lane.ID && r.Coverage != nil {
				percents = append(percents, 100**r.Coverage)
			}
		}
		if len(percents) > 0 {
			t.Rows = append(t.Rows, []Cell{{Text: lane.ID}, Spread(percents)})
		}
	}
	return t
}

// detailColumns makes columns of text, and then one of numbers for each heading and key.
func detailColumns(texts []string, numbers ...string) (all []Column) {
	for _, name := range texts {
		all = append(all, Column{Heading: name, Keys: []string{name}})
	}
	for i := 0; i < len(numbers); i += 2 {
		all = append(all, Column{Heading: numbers[i], Keys: []string{numbers[i+1], numbers[i+1] + "_sd"}, Numbers: true})
	}
	return all
}

// gather adds one run's values to their columns.
func gather(columns [][]float64, values ...*float64) {
	for i, value := range values {
		if value != nil {
			columns[i] = append(columns[i], *value)
		}
	}
}

func spreads(columns [][]float64, row ...Cell) []Cell {
	for _, values := range columns {
		row = append(row, Spread(values))
	}
	return row
}
