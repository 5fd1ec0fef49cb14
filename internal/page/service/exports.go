package service

import (
	"bytes"
	"errors"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/report/animation"
	"fieldlab/internal/report/export"
	"fieldlab/internal/report/share"
)

func (s *Service) share(r *request) (reply, error) {
	return reply{value: share.Write(r.Base, r.pairs(), link.Parse(r.Changes))}, nil
}

// csv writes the outcomes' "curves", or else their results.
func (s *Service) csv(r *request) (reply, error) {
	write := export.Results
	if r.Name == "curves" {
		write = export.Curves
	}
	var out bytes.Buffer
	err := write(&out, r.Outcomes)
	return reply{bytes: out.Bytes()}, err
}

func (s *Service) population(*request) (reply, error) {
	var out bytes.Buffer
	err := export.Population(&out, s.run.Model)
	return reply{bytes: out.Bytes()}, err
}

func (s *Service) save(*request) (reply, error) {
	saved, err := s.run.Save()
	if err != nil {
		return reply{}, err
	}
	text, err := saved.Encode()
	return reply{bytes: text}, err
}

var errNoAnimation = errors.New("no animation has been begun")

func (s *Service) beginGIF(r *request) (_ reply, err error) {
	s.animation, err = animation.New(r.Width, r.Height, r.bytes)
	return reply{}, err
}

func (s *Service) addFrame(r *request) (reply, error) {
	if s.animation == nil {
		return reply{}, errNoAnimation
	}
	return reply{}, s.animation.Add(r.bytes)
}

func (s *Service) endGIF(*request) (reply, error) {
	if s.animation == nil {
		return reply{}, errNoAnimation
	}
	gif, err := s.animation.Encode()
	s.animation = nil
	return reply{bytes: gif}, err
}
