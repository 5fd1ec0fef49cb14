// Package service answers the page's calls to a worker. It knows nothing of a
// browser: cmd/worker carries the calls, and package protocol declares them.
//
// Every worker runs the same service in one of three roles. The link worker reads
// links and writes exports, a lane's worker follows the timeline, and the pool's
// workers make whole runs for seeds and studies.
package service

import (
	"errors"
	"fmt"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/animation"
	"fieldlab/internal/report/observe"
)

// Service is one worker's state.
type Service struct {
	resolver experiment.Resolver
	// candidate has the files that are being previewed, and are not yet in use.
	candidate experiment.Resolver
	// unpacked tells that its data came out of a link, and so must not replace the file at hand.
	unpacked  bool
	study     study.Study
	studied   *experiment.Experiment
	animation *animation.Animation
	// asked is the model that the Predict dialog shows.
	asked *model.Model

	run       *run.Run
	megabytes float64
	observer  *observe.Observer
	// viewKeys is nil until the run has been looked at.
	viewKeys *string
}

// Calls has every call, by the name that the page gives it.
var Calls = map[string]Handler{
	"open":        handle((*Service).open),
	"lessons":     handle((*Service).lessons),
	"beginLesson": handle((*Service).beginLesson),
	"judge":       handle((*Service).judge),
	"chain":       handle((*Service).chain),

	"report":        handle((*Service).report),
	"bands":         handle((*Service).bands),
	"details":       handle((*Service).details),
	"compare":       handle((*Service).compare),
	"beginStudy":    handle((*Service).beginStudy),
	"continueStudy": handle((*Service).continueStudy),

	"file":    handle((*Service).file),
	"preview": handle((*Service).preview),
	"attach":  handle((*Service).attach),
	"model":   handle((*Service).model),

	"predictor":    handle((*Service).predictor),
	"predictPoint": handle((*Service).predictPoint),
	"predictRows":  handle((*Service).predictRows),

	"handOn":   handle((*Service).handOn),
	"share":    handle((*Service).share),
	"csv":      handle((*Service).csv),
	"beginGIF": handle((*Service).beginGIF),
	"addFrame": handle((*Service).addFrame),
	"endGIF":   handle((*Service).endGIF),

	"start":      handle((*Service).start),
	"advance":    handle((*Service).advance).ofRun(),
	"move":       handle((*Service).move).ofRun(),
	"snapshot":   handle((*Service).snapshot).ofRun(),
	"score":      handle((*Service).score).ofRun(),
	"outcome":    handle((*Service).outcome).ofRun(),
	"inspect":    handle((*Service).inspect).ofRun(),
	"listing":    handle((*Service).rules).ofRun(),
	"light":      handle((*Service).light).ofRun(),
	"rulesFile":  handle((*Service).rulesFile).ofRun(),
	"narrate":    handle((*Service).narrate).ofRun(),
	"save":       handle((*Service).save).ofRun(),
	"population": handle((*Service).population).ofRun(),
}

// Handler answers one kind of call.
type Handler struct {
	// Blank gives pointers to an empty request and an empty reply.
	Blank    func() (request, reply any)
	answer   func(s *Service, request, reply any) error
	needsRun bool
}

// handle takes a method that fills in a reply. It is compiled once for each
// call, so all else is left to Call.
func handle[Request, Reply any](method func(*Service, *Request, *Reply) error) Handler {
	return Handler{
		Blank:  func() (any, any) { return new(Request), new(Reply) },
		answer: func(s *Service, request, reply any) error { return method(s, request.(*Request), reply.(*Reply)) },
	}
}

// ofRun refuses the call until a run has been started.
func (h Handler) ofRun() Handler {
	h.needsRun = true
	return h
}

// Call answers one call. Its errors are in words for the user.
func (s *Service) Call(name string, text, attached []byte) (replyText, replyAttached []byte, err error) {
	h, known := Calls[name]
	if !known {
		return nil, nil, fmt.Errorf("there is no call %q", name)
	}
	request, reply := h.Blank()
	if err := protocol.Decode(text, attached, request); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if h.needsRun && s.run == nil {
		return nil, nil, errors.New("no run has been started")
	}
	if err := h.answer(s, request, reply); err != nil {
		return nil, nil, err
	}
	return protocol.Encode(reply)
}

// lane reads a link that the page got from a form, and finds one of its lanes.
func (s *Service) lane(text, id string) (*experiment.Experiment, *experiment.Lane, error) {
	e, err := s.resolver.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	if e.Lane(id) == nil {
		return nil, nil, fmt.Errorf("there is no lane %q", id)
	}
	return e, e.Lane(id), nil
}
