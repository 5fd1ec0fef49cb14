package service

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/animation"
	"fieldlab/internal/report/export"
	"fieldlab/internal/report/share"
)

func (s *Service) share(r *protocol.ShareRequest, reply *protocol.ShareReply) error {
	reply.Handouts = share.Write(r.Base, s.shared(r.Link), link.Parse(r.Changes))
	return nil
}

// shared is a link as it is handed on, with only the columns that it uses.
func (s *Service) shared(text string) link.Pairs {
	if e, err := s.resolver.Parse(text); err == nil && e.Problem.Data != nil {
		return e.Shared()
	}
	return link.Parse(text)
}

func (s *Service) handOn(r *protocol.HandOnRequest, reply *protocol.HandOnReply) error {
	e := s.resolver.Resolve(link.Parse(r.Link))
	if e.Wanted != "" || e.Problem.Data == nil {
		reply.Link = r.Link
		return nil
	}
	parcel, err := e.Setup.Parcel(e.Link)
	if reply.TestName = e.Setup.TestFile; len(parcel.Data) > 0 {
		reply.Name = parcel.Link.Get("file")
	}
	reply.Link, reply.DataBytes, reply.Bytes = parcel.Link.String(), len(parcel.Data), slices.Concat(parcel.Data, parcel.Test)
	return err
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
	err := export.Population(&out, s.run.Shown())
	reply.Bytes = out.Bytes()
	return err
}

func (s *Service) save(r *protocol.SaveRequest, reply *protocol.SaveReply) (err error) {
	m, err := s.run.Save()
	if err != nil {
		return err
	}
	if r.PredictOnly {
		reply.Caution = saved.Caution(m)
	}
	reply.Bytes, err = saved.Encode(m, r.PredictOnly)
	return err
}

var errNoAnimation = errors.New("no animation has been begun")

func (s *Service) beginGIF(r *protocol.BeginGIFRequest, _ *protocol.BeginGIFReply) (err error) {
	s.animation, err = animation.New(r.Width, r.Height, time.Duration(r.Milliseconds)*time.Millisecond, r.Bytes)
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
