package service

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/page/form"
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
		var m *model.Model
		if m, err = saved.Decode(r.Bytes); err == nil {
			started, err = saved.Resume(m, e)
		}
	}
	if err != nil {
		return err
	}
	if r.Seekable {
		started.Remember()
	}
	s.run, s.viewKeys, s.megabytes = started, nil, r.Megabytes
	return nil
}

func (s *Service) advance(r *protocol.AdvanceRequest, reply *protocol.AdvanceReply) error {
	if r.ViewKeys != "" && s.run.Experiment.Facts.Outputs > 1 {
		if err := s.look(r.ViewKeys); err != nil {
			return err
		}
	}
	s.run.Seek(r.Goal)
	from := s.run.Seen()
	s.run.Advance(r.Goal, time.Duration(r.Milliseconds*float64(time.Millisecond)))
	reply.Learned = s.run.Seen() - from
	s.guardMemory()
	res := run.Outcome{Result: s.run.Glance()}.Shown(s.run.Experiment).Result
	reply.Status = protocol.Status{
		Sample: s.run.Seen(), Reached: s.run.Reached(min(r.Goal, s.run.Experiment.Samples())),
		Fields: res.Fields, MAE: res.MAE, Failure: form.Labelled(s.run.Experiment, s.run.Failure), Return: res.Return, SolvedAt: res.SolvedAt,
	}
	return nil
}

// guardMemory stops a run before a phone's browser would end the whole page.
func (s *Service) guardMemory() {
	r, fields := s.run, 0
	if s.megabytes == 0 || r.Lane.FieldBytes == nil || r.Failure != "" {
		return
	}
	for _, p := range r.Model.Predictors {
		fields += p.Learner.Summary().Fields
	}
	if float64(fields)*float64(r.Lane.FieldBytes()) > 1e6*s.megabytes {
		r.Failure = fmt.Sprintf("%s stopped: its %s need more than the %g MB that this device can spare. Lower the population limit, or use a computer.",
			r.Lane.Kind.Label, r.Lane.Kind.Noun, s.megabytes)
	}
}

// look turns the run and its observer to the page's view, which changes no result.
func (s *Service) look(viewKeys string) error {
	if s.viewKeys != nil && viewKeys == *s.viewKeys {
		return nil
	}
	// The keys are the whole page's, and the run knows only its own lane.
	e, err := edit.With(s.run.Experiment, link.Parse(viewKeys).Keep(func(key string) bool {
		return !strings.Contains(key, ".") || strings.HasPrefix(key, s.run.Lane.ID+".")
	})...)
	if err == nil {
		s.run.Experiment, s.observer, s.viewKeys = e, observe.New(e).Follows(s.observer), &viewKeys
	}
	return err
}

func (s *Service) move(r *protocol.MoveRequest, reply *protocol.MoveReply) error {
	if !s.run.Experiment.View.HasArm() && s.run.Acting() == nil {
		return errors.New("the run has no arm and no world")
	}
	if err := s.look(r.ViewKeys); err != nil {
		return err
	}
	picture, moved := s.observer.Move(s.run, r.Motion)
	reply.Bytes, reply.Moved = picture.Encode(), moved
	return nil
}

func (s *Service) snapshot(r *protocol.SnapshotRequest, reply *protocol.SnapshotReply) error {
	if err := s.look(r.ViewKeys); err != nil {
		return err
	}
	if !r.Moving {
		s.observer.Rest()
	}
	side := observe.Coarse
	if r.Fine {
		side = observe.Fine
	} else if s.run.Experiment.Facts.Inputs > 2 || s.run.Acting() != nil { // an agent asks a learner for each action
		side = observe.Rough
	}
	reply.Bytes = s.observer.Run(s.run, side).Encode()
	return nil
}

func (s *Service) outcome(_ *protocol.OutcomeRequest, reply *protocol.OutcomeReply) error {
	reply.Outcome = s.run.Outcome()
	return nil
}

func (s *Service) inspect(r *protocol.InspectRequest, reply *protocol.InspectReply) error {
	if err := s.look(r.ViewKeys); err != nil {
		return err
	}
	s.run.Calibrate()
	s.observer.Follow(s.run)
	found, focus, err := s.observer.InspectRun(s.run, r.U, r.V, r.Field)
	reply.Inspection, reply.Bytes = found, focus.Encode()
	return err
}

func (s *Service) narrate(r *protocol.NarrateRequest, reply *protocol.NarrateReply) (err error) {
	if err := s.look(r.ViewKeys); err != nil {
		return err
	}
	reply.Sample, reply.Scenes, err = s.observer.Narrate(s.run)
	return err
}
