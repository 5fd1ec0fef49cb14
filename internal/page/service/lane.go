package service

import (
	"time"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/observe"
)

func (s *Service) start(r *protocol.StartRequest, _ *protocol.StartReply) error {
	s.run = nil
	e, lane, err := s.lane(r.Link, r.Lane)
	if err != nil {
		return err
	}
	var started *run.Run
	if len(r.Bytes) == 0 {
		started, err = run.New(e, lane, r.Seed)
	} else {
		var saved *run.Saved
		if saved, err = run.Decode(r.Bytes); err == nil {
			started, err = saved.Resume(e, lane)
		}
	}
	if err != nil {
		return err
	}
	if r.Seekable {
		started.Remember()
	}
	s.run, s.observer, s.slice = started, observe.New(e), e.View.Slice
	return nil
}

func (s *Service) advance(r *protocol.AdvanceRequest, reply *protocol.AdvanceReply) error {
	s.run.Seek(r.Goal)
	from := s.run.Seen
	s.run.Advance(r.Goal, time.Duration(r.Milliseconds*float64(time.Millisecond)))
	reply.Learned = s.run.Seen - from
	reply.Status = protocol.Status{
		Sample: s.run.Seen, Reached: s.run.Reached(min(r.Goal, s.run.Experiment.Samples())),
		Fields: s.run.Models.Summary().Fields, MAE: s.run.MAE(), Failure: s.run.Failure,
	}
	return nil
}

// snapshot also turns the observer to the page's slice, which is no part of a run.
func (s *Service) snapshot(r *protocol.SnapshotRequest, reply *protocol.SnapshotReply) error {
	if e := s.run.Experiment; r.Slice != s.slice {
		if r.Slice != e.View.Slice {
			var err error
			if e, err = e.With(link.Pair{Key: "slice", Value: r.Slice}); err != nil {
				return err
			}
		}
		s.observer, s.slice = observe.New(e), r.Slice
	}
	side := observe.Coarse
	if r.Fine {
		side = observe.Fine
	}
	reply.Bytes = s.observer.Run(s.run, side).Encode()
	return nil
}

func (s *Service) outcome(_ *protocol.OutcomeRequest, reply *protocol.OutcomeReply) error {
	reply.Outcome = s.run.Outcome()
	return nil
}

func (s *Service) inspect(r *protocol.InspectRequest, reply *protocol.InspectReply) error {
	found, focus, err := s.observer.Inspect(s.run.Model(), r.U, r.V, r.Field)
	reply.Inspection, reply.Bytes = found, focus.Encode()
	return err
}

func (s *Service) narrate(_ *protocol.NarrateRequest, reply *protocol.NarrateReply) (err error) {
	reply.Sample, reply.Scenes, err = s.observer.Narrate(s.run)
	return err
}
