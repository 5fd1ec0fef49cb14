package service

import (
	"bytes"
	"errors"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/animation"
	"fieldlab/internal/report/export"
	"fieldlab/internal/report/share"
)

func (s *Service) share(r *protocol.ShareRequest, reply *protocol.ShareReply) error {
	reply.Handouts = share.Write(r.Base, link.Parse(r.Link), link.Parse(r.Changes))
	return nil
}

func (s *Service) csv(r *protocol.CSVRequest, reply *protocol.CSVReply) error {
	write := export.Results
	if r.Name == "curves" {
		write = export.Curves
	} else if r.Name != "results" {
		return errors.New("the tables are curves and results")
	}
	var out bytes.Buffer
	err := write(&out, r.Outcomes)
	reply.Bytes = out.Bytes()
	return err
}

func (s *Service) population(_ *protocol.PopulationRequest, reply *protocol.PopulationReply) error {
	var out bytes.Buffer
	err := export.Population(&out, s.run.Model())
	reply.Bytes = out.Bytes()
	return err
}

func (s *Service) save(r *protocol.SaveRequest, reply *protocol.SaveReply) (err error) {
	saved, err := s.run.Save()
	if err != nil {
		return err
	}
	if r.PredictOnly {
		saved = saved.Frozen()
	}
	reply.Bytes, err = saved.Encode()
	return err
}

var errNoAnimation = errors.New("no animation has been begun")

func (s *Service) beginGIF(r *protocol.BeginGIFRequest, _ *protocol.BeginGIFReply) (err error) {
	s.animation, err = animation.New(r.Width, r.Height, r.Bytes)
	return err
}

func (s *Service) addFrame(r *protocol.AddFrameRequest, _ *protocol.AddFrameReply) error {
	if s.animation == nil {
		return errNoAnimation
	}
	return s.animation.Add(r.Bytes)
}

func (s *Service) endGIF(_ *protocol.EndGIFRequest, reply *protocol.EndGIFReply) (err error) {
	if s.animation == nil {
		return errNoAnimation
	}
	reply.Bytes, err = s.animation.Encode()
	s.animation = nil
	return err
}
