package service

import (
	"errors"
	"slices"

	"fieldlab/internal/lab/compare"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/page/form"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
	"fieldlab/internal/report/table"
	"fieldlab/sim/result"
)

func (s *Service) report(r *protocol.ReportRequest, reply *protocol.ReportReply) error {
	e, err := s.resolver.Parse(r.Link)
	if err != nil {
		return err
	}
	reply.Report = *summary.Report(e, r.Outcomes)
	reply.Sweep, reply.Unswept = r.Sweep, r.Unswept
	return nil
}

func (s *Service) bands(r *protocol.BandsRequest, reply *protocol.BandsReply) error {
	e, lane, err := s.lane(r.Link, r.Lane)
	if err != nil || len(r.Outcomes) == 0 {
		return err
	}
	var shown []result.Result
	for _, o := range r.Outcomes {
		shown = append(shown, o.Shown(e).Result)
	}
	reply.Summary, reply.Bytes = summary.OfSeeds(shown), (&snapshot.Snapshot{Series: observe.Curves(e, lane, r.Outcomes)}).Encode()
	return nil
}

func (s *Service) compare(r *protocol.CompareRequest, reply *protocol.CompareReply) error {
	e, err := s.resolver.Parse(r.Link)
	if err == nil {
		reply.Sentences = compare.Sentences(r.Results, len(e.Seeds()), e.NameOf)
	}
	return err
}

func (s *Service) details(r *protocol.DetailsRequest, reply *protocol.DetailsReply) error {
	e, err := s.resolver.Parse(r.Link)
	if err != nil {
		return err
	}
	for _, t := range table.Details(e, &result.Report{Results: r.Results}) {
		reply.Tables = append(reply.Tables, t.Texts())
	}
	return nil
}

// beginStudy starts with a search, if the link asks for more than one study.
func (s *Service) beginStudy(r *protocol.BeginStudyRequest, reply *protocol.BeginStudyReply) error {
	e, err := s.resolver.Parse(r.Link)
	if err != nil {
		return err
	}
	s.studied = e
	if s.study = study.NextSearch(e); s.study == nil && e.Sweep != nil {
		s.study = &study.Sweep{Experiment: e}
	}
	return s.nextRound(nil, &reply.Round)
}

func (s *Service) continueStudy(r *protocol.ContinueStudyRequest, reply *protocol.ContinueStudyReply) error {
	return s.nextRound(r.Outcomes, &reply.Round)
}

func (s *Service) nextRound(outcomes []run.Outcome, next *protocol.Round) error {
	if s.study == nil {
		return errors.New("no study has been begun")
	}
	jobs, err := s.study.Next(outcomes)
	if err != nil {
		return errors.New(form.Labelled(s.studied, err.Error()))
	}
	for _, j := range jobs {
		next.Jobs = append(next.Jobs, protocol.Job{Link: j.Experiment.Alone(j.Lane).String(), Lane: j.Lane.ID, Seed: j.Seed, Goal: j.Experiment.Samples()})
	}
	if next.Stage = s.study.Stage(); len(jobs) > 0 {
		return nil
	}
	switch found := s.study.(type) {
	case study.Search:
		changes, finding := found.Found()
		next.Changes, next.Finding = changes.Map(), form.Labelled(s.studied, finding)
	case *study.Sweep:
		report := &result.Report{Sweep: found.Points, Unswept: found.Unswept}
		next.Sweep, next.Unswept, next.Snapshots = found.Points, found.Unswept, map[string][]byte{}
		if next.Verdicts = study.Verdicts(found.Experiment, report); found.Note != "" {
			next.Verdicts = slices.Insert(next.Verdicts, 0, found.Note)
		}
		for i, series := range observe.Sweep(found.Experiment, report) {
			next.Snapshots[found.Experiment.Lanes[i].ID] = (&snapshot.Snapshot{Series: []snapshot.Series{series}}).Encode()
		}
	}
	return nil
}
