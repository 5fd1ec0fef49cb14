package service

import (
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
		e = s.resolver.Resolve(link.Parse(r.Link))
	} else if e, err = s.resolver.Edit(link.Parse(r.Link), link.Parse(r.Changes)); err != nil {
		return err
	}
	reply.Form = form.Describe(e)
	if reply.Problem.Identity != r.Known {
		reply.Bytes = observe.New(e).Target().Encode()
	}
	return nil
}

func (s *Service) lessons(_ *protocol.LessonsRequest, reply *protocol.LessonsReply) error {
	reply.Lessons = lesson.All()
	return nil
}
