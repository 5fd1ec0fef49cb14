package run

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/lab/compare"
	"fieldlab/internal/lab/experiment"
	"fieldlab/sim/result"
)

// Report gathers an experiment's outcomes.
func Report(e *experiment.Experiment, outcomes []Outcome) *result.Report {
	report := &result.Report{Link: e.Source.TrimWords(e.Link).String(), Results: []result.Result{}}
	for _, lane := range e.Lanes {
		own := OfLane(outcomes, lane.ID)
		for _, o := range own {
			if goal := e.Teaching.Goal; goal.Set() {
				o.Result.GoalMet = new(goal.Met(o.Result))
			}
			report.Results, report.Curves = append(report.Results, o.Result), append(report.Curves, o.curve())
		}
		if len(own) > 1 {
			report.Summary = append(report.Summary, Summarise(own))
		}
	}
	report.Comparisons = compare.Lanes(report.Results)
	if d := e.Problem.Data; d != nil {
		report.Data = &result.Data{Rows: d.Rows, Skipped: d.Skipped, Inputs: d.Columns, Output: d.Outputs[0], Notes: e.Told()}
		report.Data.Tested = len(e.Problem.TestPoints(e.Seeds()[0]).X)
		report.Data.Plane, report.Data.Importance = e.Source.Survey.Plane(e.Seeds()), e.Source.Survey.Importance()
		if len(d.Outputs) > 1 {
			report.Data.Outputs = d.Outputs
		}
	}
	return report
}

func (o Outcome) curve() result.Curve {
	c := result.Curve{Lane: o.Result.Lane, Seed: o.Result.Seed}
	for _, p := range o.Curve {
		c.Samples, c.Fields, c.MAE = append(c.Samples, p.Sample), append(c.Fields, p.Fields), append(c.MAE, p.MAE)
	}
	return c
}

// Results leaves out the outcomes' curves.
func Results(outcomes []Outcome) (results []result.Result) {
	for _, o := range outcomes {
		results = append(results, o.Result)
	}
	return results
}

// OfLane picks one lane's outcomes.
func OfLane(outcomes []Outcome, lane string) (own []Outcome) {
	for _, o := range outcomes {
		if o.Result.Lane == lane {
			own = append(own, o)
		}
	}
	return own
}

// Summarise takes one lane's outcomes, of which there must be some, over their seeds.
func Summarise(outcomes []Outcome) result.Summary {
	var fields, online, test []float64
	for _, o := range outcomes {
		if r := o.Result; r.Diverged == "" {
			fields = append(fields, float64(r.Fields))
			if r.MAE != nil {
				online = append(online, *r.MAE)
			}
			if r.TestMAE != nil {
				test = append(test, *r.TestMAE)
			}
		}
	}
	first := outcomes[0].Result
	return result.Summary{
		Lane: first.Lane, Learner: first.Learner, Runs: len(fields), Fields: Spread(fields), MAE: Spread(online), TestMAE: Spread(test),
	}
}

// Spread is the mean and standard deviation of some values, or nil of none.
func Spread(values []float64) *result.Spread {
	switch len(values) {
	case 0:
		return nil
	case 1:
		return &result.Spread{Mean: values[0]}
	}
	mean, sd := stat.MeanStdDev(values, nil)
	if math.IsNaN(sd) || math.IsInf(sd, 0) {
		sd = math.MaxFloat64
	}
	return &result.Spread{Mean: mean, SD: sd}
}
