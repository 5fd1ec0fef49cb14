// Package service answers the page's calls to a worker. It knows nothing of a
// browser: cmd/worker carries the calls, and web/src/calls.ts lists them.
//
// Every worker runs the same service in one of three roles. The link worker reads
// links and writes exports, a lane's worker follows the timeline, and the pool's
// workers make whole runs for seeds and studies.
package service

import (
	"encoding/json"
	"errors"
	"fmt"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/report/animation"
	"fieldlab/internal/report/observe"
)

// Service is one worker's state.
type Service struct {
	resolver experiment.Resolver
	// candidate is a file that is being previewed, and is not yet in use.
	candidate *source.File
	study     study.Study
	animation *animation.Animation

	run      *run.Run
	observer *observe.Observer
	slice    string
}

// request holds the arguments of every call; each reads the few that it needs.
type request struct {
	Link, Changes, Known, Name, Lane, Base, Output, Slice string
	Inputs                                                []string
	Goal, Field, Width, Height                            int
	Seed                                                  uint64
	Milliseconds, U, V                                    float64
	Fine, Seekable                                        bool
	Outcomes                                              []run.Outcome
	Sweep                                                 json.RawMessage
	bytes                                                 []byte
}

// reply is a value for JSON, and bytes that travel beside it.
type reply struct {
	value any
	bytes []byte
}

type handler func(*Service, *request) (reply, error)

var handlers = map[string]handler{
	"open": (*Service).open, "report": (*Service).report, "bands": (*Service).bands,
	"beginStudy": (*Service).beginStudy, "continueStudy": (*Service).continueStudy,
	"file": (*Service).file, "preview": (*Service).preview, "attach": (*Service).attach, "model": (*Service).model,
	"lessons": (*Service).lessons, "share": (*Service).share, "csv": (*Service).csv,
	"beginGIF": (*Service).beginGIF, "addFrame": (*Service).addFrame, "endGIF": (*Service).endGIF,

	"start": (*Service).start, "advance": running((*Service).advance), "snapshot": running((*Service).snapshot),
	"outcome": running((*Service).outcome), "inspect": running((*Service).inspect), "narrate": running((*Service).narrate),
	"save": running((*Service).save), "population": running((*Service).population),
}

func running(h handler) handler {
	return func(s *Service, r *request) (reply, error) {
		if s.run == nil {
			return reply{}, errors.New("no run has been started")
		}
		return h(s, r)
	}
}

// Call answers one call. Its errors are in words for the user.
func (s *Service) Call(method string, arguments, bytes []byte) (value, attached []byte, err error) {
	h := handlers[method]
	if h == nil {
		return nil, nil, fmt.Errorf("there is no call %q", method)
	}
	r := &request{bytes: bytes}
	if err := json.Unmarshal(arguments, r); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", method, err)
	}
	answer, err := h(s, r)
	if err != nil {
		return nil, nil, err
	}
	value, err = json.Marshal(answer.value)
	return value, answer.bytes, err
}

// experiment reads a link that the page got from a form, and so is good.
func (s *Service) experiment(r *request) (*experiment.Experiment, error) {
	return s.resolver.Parse(r.Link)
}

// lane is experiment, with the lane that the request names.
func (s *Service) lane(r *request) (*experiment.Experiment, *experiment.Lane, error) {
	e, err := s.experiment(r)
	if err != nil {
		return nil, nil, err
	}
	if e.Lane(r.Lane) == nil {
		return nil, nil, fmt.Errorf("there is no lane %q", r.Lane)
	}
	return e, e.Lane(r.Lane), nil
}

func (r *request) pairs() link.Pairs { return link.Parse(r.Link) }
