package study

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"fieldlab/internal/lab/compare"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/run"
	"fieldlab/sim/result"
)

// Sweep runs each value of an experiment's swept setting, with all its seeds.
type Sweep struct {
	Experiment *experiment.Experiment
	// Whole may hold the lanes' own whole runs, which are then not made again.
	Whole []run.Outcome

	// When the study is over, Points and Unswept are those of a result.Report,
	// and Warning tells of any budget that the sweep has changed on the way.
	Points  []result.SweepPoint
	Unswept []result.Result
	Warning string
}

// Stage implements Study.
func (s *Sweep) Stage() string { return "Sweeping" }

// Next implements Study, in one round.
func (s *Sweep) Next(outcomes []run.Outcome) (jobs []run.Job, err error) {
	if outcomes != nil {
		s.gather(outcomes)
		return nil, nil
	}
	sweep := s.Experiment.Sweep
	var steps []*experiment.Experiment
	for _, value := range sweep.Values {
		e, err := s.Experiment.With(sweep.Changes(value)...)
		if err != nil {
			return nil, err
		}
		for _, lane := range sweep.Lanes {
			jobs = append(jobs, run.LaneJobs(e, e.Lane(lane.ID))...)
		}
		steps = append(steps, e)
	}
	s.Warning = unequal(sweep, steps)
	whole, err := s.Experiment.With()
	for _, lane := range s.Experiment.Lanes {
		if err == nil && s.Whole == nil && !slices.Contains(sweep.Lanes, lane) {
			jobs = append(jobs, run.LaneJobs(whole, whole.Lane(lane.ID))...)
		}
	}
	return jobs, err
}

func (s *Sweep) gather(outcomes []run.Outcome) {
	sweep, seeds := s.Experiment.Sweep, len(s.Experiment.Seeds())
	for _, value := range sweep.Values {
		for range sweep.Lanes {
			own := outcomes[:seeds]
			s.Points = append(s.Points, result.SweepPoint{Key: sweep.Key, Value: value, Summary: run.Summarise(own), Results: new(run.Results(own))})
			outcomes = outcomes[seeds:]
		}
	}
	for _, o := range slices.Concat(outcomes, s.Whole) {
		if !slices.Contains(sweep.Lanes, s.Experiment.Lane(o.Result.Lane)) {
			s.Unswept = append(s.Unswept, o.Result)
		}
	}
}

// unequal warns of budgets whose defaults follow the swept setting, as they do the number of inputs.
func unequal(sweep *experiment.Sweep, steps []*experiment.Experiment) string {
	var moved []string
	follow := func(key string, budget func(*experiment.Experiment) int) {
		if !slices.Contains(sweep.Keys, key) && slices.ContainsFunc(steps, func(e *experiment.Experiment) bool { return budget(e) != budget(steps[0]) }) {
			moved = append(moved, key)
		}
	}
	follow("samples", (*experiment.Experiment).Samples)
	for _, lane := range sweep.Lanes {
		follow(lane.ID+"."+kinds.LimitKey, func(e *experiment.Experiment) int { return e.Lane(lane.ID).Limit() })
	}
	if len(moved) == 0 {
		return ""
	}
	return fmt.Sprintf("The budgets are not equal along this sweep. To keep them from following %s, set %s.", sweep.Key, strings.Join(moved, ", "))
}

// ByValue gives each value of a report's sweep with the results of all lanes
// there, among them those that the sweep does not touch.
func ByValue(e *experiment.Experiment, report *result.Report) iter.Seq2[string, []result.Result] {
	return func(yield func(string, []result.Result) bool) {
		for points := range slices.Chunk(report.Sweep, len(e.Sweep.Lanes)) {
			results := slices.Clone(report.Unswept)
			for _, p := range points {
				results = append(results, *p.Results...)
			}
			if !yield(points[0].Value, results) {
				return
			}
		}
	}
}

// Verdicts has a sentence for each value of a report's sweep, on the best lane and its nearest rival.
func Verdicts(e *experiment.Experiment, report *result.Report) (said []string) {
	for value, results := range ByValue(e, report) {
		if verdict := compare.Verdict(results, len(e.Seeds()), e.NameOf); verdict != "" {
			said = append(said, e.Sweep.Key+"="+value+": "+verdict)
		}
	}
	return said
}
