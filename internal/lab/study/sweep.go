package study

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/compare"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/summary"
	"fieldlab/sim/result"
)

// Sweep runs each value of an experiment's swept setting, with all its seeds.
type Sweep struct {
	Experiment *experiment.Experiment
	// Whole may hold the lanes' own whole runs, which are then not made again.
	Whole []run.Outcome

	// When the study is over, Points and Unswept are those of a result.Report,
	// and Note tells of any budget that has been held equal along it.
	Points  []result.SweepPoint
	Unswept []result.Result
	Note    string
}

// Stage implements Study.
func (s *Sweep) Stage() string { return "Sweeping" }

// Next implements Study, in one round.
func (s *Sweep) Next(outcomes []run.Outcome) (jobs []batch.Job, err error) {
	if outcomes != nil {
		s.gather(outcomes)
		return nil, nil
	}
	sweep := s.Experiment.Sweep
	steps, err := s.steps(nil)
	if budgets := equalBudgets(sweep, steps); err == nil && budgets != nil {
		s.Note = fmt.Sprintf("Every value has the same budget, %s. Give those keys to choose another.", strings.ReplaceAll(budgets.String(), "&", ", "))
		steps, err = s.steps(budgets)
	}
	if err != nil {
		return nil, err
	}
	for _, e := range steps {
		for _, lane := range sweep.Lanes {
			jobs = append(jobs, batch.LaneJobs(e, e.Lane(lane.ID))...)
		}
	}
	whole, err := edit.With(s.Experiment)
	for _, lane := range s.Experiment.Lanes {
		if err == nil && s.Whole == nil && !slices.Contains(sweep.Lanes, lane) {
			jobs = append(jobs, batch.LaneJobs(whole, whole.Lane(lane.ID))...)
		}
	}
	return jobs, err
}

func (s *Sweep) gather(outcomes []run.Outcome) {
	sweep, seeds := s.Experiment.Sweep, len(s.Experiment.Seeds())
	for _, value := range sweep.Values {
		for range sweep.Lanes {
			own := outcomes[:seeds]
			s.Points = append(s.Points, result.SweepPoint{Key: sweep.Key, Value: value, Summary: summary.OfSeeds(summary.Results(own)), Results: summary.Results(own)})
			outcomes = outcomes[seeds:]
		}
	}
	for _, o := range slices.Concat(outcomes, s.Whole) {
		if !slices.Contains(sweep.Lanes, s.Experiment.Lane(o.Result.Lane)) {
			s.Unswept = append(s.Unswept, o.Result)
		}
	}
}

// steps gives the experiment of each value, with some more settings.
func (s *Sweep) steps(more link.Pairs) (all []*experiment.Experiment, err error) {
	for _, value := range s.Experiment.Sweep.Values {
		e, err := edit.With(s.Experiment, append(s.Experiment.Sweep.Changes(value), more...)...)
		if err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	return all, nil
}

// equalBudgets fixes each budget whose default follows the swept setting, as they do the
// number of inputs. It takes the least, or for a table the samples in which every row is learned.
func equalBudgets(sweep *experiment.Sweep, steps []*experiment.Experiment) (budgets link.Pairs) {
	fix := func(key string, choose func([]int) int, budget func(*experiment.Experiment) int) {
		var all []int
		for _, e := range steps {
			all = append(all, budget(e))
		}
		if len(slices.Compact(slices.Clone(all))) > 1 && !slices.Contains(sweep.Keys, key) {
			budgets = append(budgets, link.Pair{Key: key, Value: strconv.Itoa(choose(all))})
		}
	}
	if len(steps) > 0 && steps[0].Problem.Data == nil {
		fix("samples", slices.Min, (*experiment.Experiment).Samples)
	} else if sweep.Key != "test" { // online is one pass, whatever the others get
		fix("samples", slices.Max, (*experiment.Experiment).Samples)
	}
	for _, lane := range sweep.Lanes {
		fix(lane.ID+"."+kinds.LimitKey, slices.Min, func(e *experiment.Experiment) int { return cmp.Or(e.Lane(lane.ID).Limit(), setting.MaxPopulation) })
	}
	return budgets
}

// ByValue gives each value of a report's sweep with the results of all lanes
// there, among them those that the sweep does not touch.
func ByValue(e *experiment.Experiment, report *result.Report) iter.Seq2[string, []result.Result] {
	return func(yield func(string, []result.Result) bool) {
		for points := range slices.Chunk(report.Sweep, len(e.Sweep.Lanes)) {
			results := slices.Clone(report.Unswept)
			for _, p := range points {
				results = append(results, p.Results...)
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
