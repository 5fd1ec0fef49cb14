package service

import (
	"errors"
	"slices"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/page/form"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/observe"
)

func (s *Service) open(r *protocol.OpenRequest, reply *protocol.OpenReply) (err error) {
	var e *experiment.Experiment
	if r.Changes == "" {
		given := edit.OverSaved(link.Parse(r.Saved), r.Link)
		if e = s.resolver.Resolve(given); e.Wanted != "" || e.View.Resume.Name != "" && !slices.Contains(r.Models, e.View.Resume.String()) {
			reply.Form = form.Waiting(e, given)
			return nil
		}
	} else if e, err = edit.Revise(&s.resolver, link.Parse(r.Link), link.Parse(r.Changes), link.Parse(r.Earlier)); err != nil {
		reply.Refusal = refusal(s.resolver.Resolve(link.Parse(r.Link)), err, link.Parse(r.Changes))
		return nil
	}
	reply.Form = form.Describe(e)
	if reply.Problem.Identity != r.Known {
		reply.Bytes = observe.New(e).Target().Encode()
	}
	return nil
}

// refusal lays the blame on a change, though the fault may show elsewhere, as a domain's does in its formula.
func refusal(e *experiment.Experiment, err error, changes link.Pairs) *protocol.Refusal {
	r := &protocol.Refusal{Reason: err.Error(), Message: err.Error()}
	if fault, found := errors.AsType[link.Fault](err); found && changes.Has(fault.Key) {
		r.Key, r.Reason = fault.Key, fault.Cause.Error()
	} else if len(changes) == 1 {
		r.Key = changes[0].Key
	}
	r.Value, r.Reason, r.Message = changes.Get(r.Key), form.Labelled(e, r.Reason), form.Labelled(e, r.Message)
	return r
}

func (s *Service) lessons(_ *protocol.LessonsRequest, reply *protocol.LessonsReply) error {
	reply.Lessons = lesson.All()
	return nil
}
