package study

import (
	"slices"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/sim/result"
)

// Sweep runs each value of an experiment's swept setting, with all its seeds.
type Sweep struct {
	Experiment *experiment.Experiment
	// Points are ready when the study is over.
	Points []result.SweepPoint
}

// Next implements Study, in one round.
func (s *Sweep) Next(outcomes []run.Outcome) (jobs []run.Job, err error) {
	sweep, seeds := s.Experiment.Sweep, s.Experiment.Seeds()
	if outcomes != nil {
		for i, group := range slices.Collect(slices.Chunk(outcomes, len(seeds))) {
			s.Points = append(s.Points, result.SweepPoint{Key: sweep.Key, Value: sweep.Values[i/len(sweep.Lanes)], Summary: run.Summarise(group)})
		}
		return nil, nil
	}
	for _, value := range sweep.Values {
		e, err := s.Experiment.With(link.Pair{Key: sweep.Key, Value: value})
		if err != nil {
			return nil, err
		}
		for _, lane := range sweep.Lanes {
			jobs = append(jobs, run.LaneJobs(e, e.Lane(lane.ID))...)
		}
	}
	return jobs, nil
}
