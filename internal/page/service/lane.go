package service

import (
	"time"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/report/observe"
)

// status is where a lane's run stands.
type status struct {
	Sample int `json:"sample"`
	// Reached tells whether there is no more to do to get to the goal.
	Reached bool     `json:"reached"`
	Fields  int      `json:"fields"`
	MAE     *float64 `json:"mae"`
	Failure string   `json:"failure"`
	// Learned counts the samples of this slice, and not those that a seek jumped over.
	Learned int `json:"learned"`
}

// start begins a run, or goes on from the model file that is attached.
func (s *Service) start(r *request) (reply, error) {
	s.run = nil
	e, lane, err := s.lane(r)
	if err != nil {
		return reply{}, err
	}
	var started *run.Run
	if len(r.bytes) == 0 {
		started, err = run.New(e, lane, r.Seed)
	} else {
		var saved *run.Saved
		if saved, err = run.Decode(r.bytes); err == nil {
			started, err = saved.Resume(e, lane)
		}
	}
	if err != nil {
		return reply{}, err
	}
	if r.Seekable {
		started.Remember()
	}
	s.run, s.observer, s.slice = started, observe.New(e), e.View.Slice
	return reply{}, nil
}

// advance works towards a sample, forwards or back, for a slice of time.
func (s *Service) advance(r *request) (reply, error) {
	s.run.Seek(r.Goal)
	from := s.run.Seen
	s.run.Advance(r.Goal, time.Duration(r.Milliseconds*float64(time.Millisecond)))
	return reply{value: status{
		Sample: s.run.Seen, Reached: s.run.Reached(min(r.Goal, s.run.Experiment.Samples())),
		Fields: s.run.Model.Learner.Summary().Fields, MAE: s.run.MAE(), Failure: s.run.Failure, Learned: s.run.Seen - from,
	}}, nil
}

// snapshot also turns the observer to the page's slice, which is no part of a run.
func (s *Service) snapshot(r *request) (reply, error) {
	if e := s.run.Experiment; r.Slice != s.slice {
		if r.Slice != e.View.Slice {
			var err error
			if e, err = e.With(link.Pair{Key: "slice", Value: r.Slice}); err != nil {
				return reply{}, err
			}
		}
		s.observer, s.slice = observe.New(e), r.Slice
	}
	side := observe.Coarse
	if r.Fine {
		side = observe.Fine
	}
	return reply{bytes: s.observer.Run(s.run, side).Encode()}, nil
}

func (s *Service) outcome(*request) (reply, error) { return reply{value: s.run.Outcome()}, nil }

func (s *Service) inspect(r *request) (reply, error) {
	found, focus, err := s.observer.Inspect(s.run.Model, r.U, r.V, r.Field)
	return reply{found, focus.Encode()}, err
}

func (s *Service) narrate(*request) (reply, error) {
	sample, scenes, err := s.observer.Narrate(s.run)
	return reply{value: struct {
		Sample string          `json:"sample"`
		Scenes []observe.Scene `json:"scenes"`
	}{sample, scenes}}, err
}
