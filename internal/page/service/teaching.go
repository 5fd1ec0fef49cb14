package service

import (
	"errors"

	"fieldlab/internal/lab/challenge"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/page/protocol"
)

func (s *Service) judge(r *protocol.JudgeRequest, reply *protocol.JudgeReply) error {
	original, attempt := s.resolver.Resolve(link.Parse(r.Original)), s.resolver.Resolve(link.Parse(r.Link))
	if !original.Teaching.Goal.Set() {
		return errors.New("there is no goal")
	}
	reply.Verdict, reply.HandIn = challenge.Judge(original, attempt, r.Results), challenge.HandIn(attempt).String()
	return nil
}

func (s *Service) chain(r *protocol.ChainRequest, reply *protocol.ChainReply) error {
	first, err := edit.Chain(&s.resolver, r.Links)
	reply.Link = first.String()
	return err
}
