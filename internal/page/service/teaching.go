package service

import (
	"errors"
	"strings"

	"fieldlab/internal/lab/challenge"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/teaching"
	"fieldlab/internal/page/protocol"
)

func (s *Service) judge(r *protocol.JudgeRequest, reply *protocol.JudgeReply) error {
	original, attempt := s.resolver.Resolve(teaching.Original(link.Parse(r.Link))), s.resolver.Resolve(link.Parse(r.Link))
	if !original.Teaching.Goal.Set() {
		return errors.New("there is no goal")
	}
	reply.Verdict, reply.HandIn = challenge.Judge(original, attempt, r.Results), challenge.HandIn(attempt).String()
	for i, reason := range reply.Reasons {
		key, _, _ := strings.Cut(reason, " is ")
		if changed := original.Settings.Find(key); changed != nil && changed.Label != "" {
			reply.Reasons[i] = changed.Label + reason[len(key):]
		}
	}
	return nil
}

func (s *Service) chain(r *protocol.ChainRequest, reply *protocol.ChainReply) error {
	first, err := edit.Chain(&s.resolver, r.Links)
	reply.Link = first.String()
	reply.Lessons, _ = teaching.ChainOf(first)
	return err
}

func (s *Service) beginLesson(r *protocol.BeginLessonRequest, reply *protocol.BeginLessonReply) error {
	reply.Link = edit.Begin(&s.resolver, link.Parse(r.Link), link.Parse(r.Lesson)).String()
	return nil
}
