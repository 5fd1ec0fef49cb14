package service

import (
	"errors"

	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/listing"
	"fieldlab/internal/report/table"
)

// list measures the rules' shares on so many samples.
func (s *Service) list(samples, most int) (*listing.List, error) {
	if s.run.Acting() != nil {
		return listing.Of(s.run.Model, nil, most)
	}
	return listing.Of(s.run.Model, s.run.Problem().Typical(samples).X, most)
}

func (s *Service) rules(r *protocol.ListingRequest, reply *protocol.ListingReply) error {
	samples := listing.MostSamples
	if !r.Whole {
		samples /= 10
	}
	list, err := s.list(samples, max(r.Most, 0))
	if err != nil {
		return err
	}
	for _, rule := range list.Rules {
		reply.Rules = append(reply.Rules, protocol.ListedRule{Text: list.Text(rule), Predictor: rule.Predictor, Field: rule.Field})
	}
	reply.Total, reply.Note = s.run.Model.Summary().Fields, list.Note()
	return nil
}

func (s *Service) light(r *protocol.LightRequest, reply *protocol.LightReply) error {
	if r.Predictor < 0 || r.Predictor >= len(s.run.Model.Predictors) {
		return errors.New("the model has no such rule")
	}
	err := s.look(r.ViewKeys)
	if err == nil {
		reply.Bytes = s.observer.Light(s.run.Model.Predictors[r.Predictor], r.Field).Encode()
	}
	return err
}

func (s *Service) rulesFile(r *protocol.RulesFileRequest, reply *protocol.RulesFileReply) error {
	write, err := table.FormatOf(r.Name)
	if err != nil {
		return err
	}
	list, err := s.list(listing.MostSamples, listing.All)
	if err == nil {
		reply.Bytes = write(list.Table())
	}
	return err
}
