package service

import (
	"encoding/json"
	"errors"
	"strconv"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/page/form"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
	"fieldlab/sim/result"
)

// open reads a link, with any changes, and gives its form.
func (s *Service) open(r *request) (reply, error) {
	if r.Changes == "" {
		return describe(s.resolver.Resolve(r.pairs()), r.Known), nil
	}
	e, err := s.resolver.Edit(r.pairs(), link.Parse(r.Changes))
	if err != nil {
		return reply{}, err
	}
	return describe(e, r.Known), nil
}

// describe adds the target's snapshot to a form, unless the page already knows it.
func describe(e *experiment.Experiment, known string) reply {
	f := form.Describe(e)
	if f.Problem.Identity == known {
		return reply{value: f}
	}
	return reply{f, observe.New(e).Target().Encode()}
}

func (s *Service) lessons(*request) (reply, error) { return reply{value: lesson.All()}, nil }

func (s *Service) report(r *request) (reply, error) {
	e, err := s.experiment(r)
	if err != nil {
		return reply{}, err
	}
	report := run.Report(e, r.Outcomes)
	if len(r.Sweep) > 0 {
		err = json.Unmarshal(r.Sweep, &report.Sweep)
	}
	return reply{value: report}, err
}

// bands gives one lane's curves and results over the seeds that have ended.
func (s *Service) bands(r *request) (reply, error) {
	_, lane, err := s.lane(r)
	if err != nil || len(r.Outcomes) == 0 {
		return reply{}, err
	}
	return reply{run.Summarise(r.Outcomes), (&snapshot.Snapshot{Series: observe.Curves(lane, r.Outcomes)}).Encode()}, nil
}

// job is a run.Job as the page hands it to the pool.
type job struct {
	Link string `json:"link"`
	Lane string `json:"lane"`
	Seed uint64 `json:"seed"`
	Goal int    `json:"goal"`
}

// round is a study's next jobs or, when there are none, what it found.
type round struct {
	Jobs []job `json:"jobs"`
	// Changes and Finding come from a fair comparison.
	Changes map[string]string `json:"changes"`
	Finding string            `json:"finding"`
	// Sweep and Snapshots, by lane, come from a sweep.
	Sweep     []result.SweepPoint `json:"sweep"`
	Snapshots map[string][]byte   `json:"snapshots"`
}

// beginStudy starts the study that a link asks for: the fair comparison first.
func (s *Service) beginStudy(r *request) (reply, error) {
	e, err := s.experiment(r)
	switch {
	case err != nil:
		return reply{}, err
	case e.Studies.Fair:
		s.study = &study.Fair{Experiment: e}
	case e.Sweep != nil:
		s.study = &study.Sweep{Experiment: e}
	default:
		s.study = nil
	}
	return s.continueStudy(r)
}

func (s *Service) continueStudy(r *request) (reply, error) {
	if s.study == nil {
		return reply{}, errors.New("no study has been begun")
	}
	jobs, err := s.study.Next(r.Outcomes)
	next := round{Jobs: []job{}, Snapshots: map[string][]byte{}}
	for _, j := range jobs {
		next.Jobs = append(next.Jobs, job{j.Experiment.Alone(j.Lane).String(), j.Lane.ID, j.Seed, j.Experiment.Samples()})
	}
	switch found := s.study.(type) {
	case *study.Fair:
		tuned, _ := found.Experiment.FairPair()
		next.Changes, next.Finding = map[string]string{"fair": "", tuned.ID + ".pop": strconv.Itoa(tuned.Limit())}, found.Finding
	case *study.Sweep:
		next.Sweep = found.Points
		for _, lane := range found.Experiment.Sweep.Lanes {
			next.Snapshots[lane.ID] = (&snapshot.Snapshot{Series: []snapshot.Series{observe.Sweep(found.Points, lane.ID)}}).Encode()
		}
	}
	return reply{value: next}, err
}
