// Package summary gathers the outcomes of runs into a report.
package summary

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/lab/compare"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/problem"
	"fieldlab/sim/result"
)

// Report gathers an experiment's outcomes.
func Report(e *experiment.Experiment, outcomes []run.Outcome) *result.Report {
	report := &result.Report{Link: e.Shared().String(), Results: []result.Result{}}
	for _, lane := range e.Lanes {
		own := OfLane(outcomes, lane.ID)
		for _, o := range own {
			if goal := e.Teaching.Goal; goal.Set() {
				o.Result.GoalMet = new(goal.Met(o.Result))
			}
			report.Results, report.Curves = append(report.Results, o.Result), append(report.Curves, curve(o))
		}
		if len(own) > 1 {
			report.Summary = append(report.Summary, OfSeeds(Results(own)))
		}
	}
	report.Comparisons = compare.Lanes(report.Results)
	if d := e.Problem.Data; d != nil {
		report.Data = &result.Data{Rows: d.Rows, Skipped: d.Skipped, Inputs: d.Columns, Output: d.Outputs[0], Notes: e.Told()}
		report.Data.Tested = len(e.Problem.TestPoints(e.Seeds()[0]).X)
		report.Data.Plane, report.Data.Importance = e.Setup.Survey.Plane(e.Seeds()), e.Setup.Survey.Importance()
		if d.Holding == problem.Online {
			report.Data.Tested, report.Data.Previous = d.Rows, e.Setup.Survey.Previous()
		}
		if len(d.Outputs) > 1 {
			report.Data.Outputs = d.Outputs
		}
	}
	return report
}

func curve(o run.Outcome) result.Curve {
	c := result.Curve{Lane: o.Result.Lane, Seed: o.Result.Seed}
	for _, p := range o.Curve {
		c.Samples, c.Fields, c.MAE = append(c.Samples, p.Sample), append(c.Fields, p.Fields), append(c.MAE, p.MAE)
	}
	return c
}

// Results leaves out the outcomes' curves.
func Results(outcomes []run.Outcome) (results []result.Result) {
	for _, o := range outcomes {
		results = append(results, o.Result)
	}
	return results
}

// OfLane picks one lane's outcomes.
func OfLane(outcomes []run.Outcome, lane string) (own []run.Outcome) {
	for _, o := range outcomes {
		if o.Result.Lane == lane {
			own = append(own, o)
		}
	}
	return own
}

// OfSeeds takes one lane's results, of which there must be some, over their seeds.
func OfSeeds(results []result.Result) result.Summary {
	fields := measure.Fields.Values(results)
	s := result.Summary{
		Lane: results[0].Lane, Learner: results[0].Learner, Runs: len(fields), Fields: Spread(fields),
		MAE: Spread(measure.OnlineMAE.Values(results)), TestMAE: Spread(measure.TestMAE.Values(results)),
		TestAccuracy: Spread(measure.Accuracy.Values(results)), TestLogLoss: Spread(measure.LogLoss.Values(results)),
	}
	if s.Return = Spread(measure.Return.Values(results)); s.Return != nil {
		solved := measure.SolvedAt.Values(results)
		s.Solved, s.SolvedAt = new(len(solved)), Spread(solved)
	}
	return s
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
