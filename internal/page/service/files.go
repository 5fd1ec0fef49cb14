package service

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/problem/datafile"
)

func (s *Service) file(r *protocol.FileRequest, _ *protocol.FileReply) error {
	if r.Name == "" {
		return errors.New("the file has no name")
	}
	s.resolver.File = source.NewFile(r.Name, r.Bytes)
	return nil
}

func (s *Service) preview(r *protocol.PreviewRequest, p *protocol.PreviewReply) error {
	given := link.Parse(r.Link)
	switch {
	case r.Name != "":
		s.candidate = source.NewFile(r.Name, r.Bytes)
	case r.Link != "":
		f, fault := s.resolver.Whole(given)
		if fault != nil {
			return fault
		}
		s.candidate = f
	case s.candidate == nil:
		return errors.New("no file has been read")
	}
	if given.Get("file")+given.Get("data") != "" {
		r.Inputs, r.Output = link.Names(given.Get("inputs")), given.Get("output")
	}
	t, err := s.candidate.Read(source.Reading(given))
	if err != nil {
		return fmt.Errorf("%s: %w", s.candidate.Name, err)
	}
	p.Name, p.Cells, p.Inputs, p.Output, p.Notes = s.candidate.Name, t.Preview, r.Inputs, r.Output, slices.Clone(t.Notes)
	for _, c := range t.Columns {
		p.Columns = append(p.Columns, protocol.Column{Name: c.Name, Usable: c.Kind != datafile.Text || c.Faulty})
	}
	if chosen, err := t.Select(r.Inputs, r.Output); err != nil {
		p.Refusal = err.Error()
	} else {
		p.Inputs, p.Output, p.Rows, p.Skipped, p.Notes = chosen.Columns, chosen.Outputs[0], chosen.Rows, chosen.Skipped, append(p.Notes, chosen.Notes...)
	}
	return nil
}

// attach gives the link that learns from the previewed file, and keeps the file
// at hand. A link that was waiting for its file keeps its place in the run.
func (s *Service) attach(r *protocol.AttachRequest, reply *protocol.AttachReply) error {
	if s.candidate == nil {
		return errors.New("no file has been read")
	}
	given := link.Parse(r.Link)
	trial := experiment.NewResolver(s.candidate)
	e, err := trial.Edit(given, s.candidate.Attach(link.Pairs{{Key: "inputs", Value: link.JoinNames(r.Inputs)}, {Key: "output", Value: r.Output}}))
	if err != nil {
		return err
	}
	waited := s.resolver.Resolve(given).Wanted != ""
	s.resolver, s.candidate = *trial, nil
	if at := given.Get("at"); waited && at != "" {
		e.Link = e.Link.With("at", at)
	}
	reply.Link = e.Link.String()
	return nil
}

// model checks a model file, and gives the link that opens it where it stopped,
// in a page that looks like the present one.
func (s *Service) model(r *protocol.ModelRequest, reply *protocol.ModelReply) error {
	saved, err := run.Decode(r.Bytes)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Name, err)
	}
	pairs, err := saved.Continue(nil)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Name, err)
	}
	// A model that was trained on from Go may have outrun its link.
	if saved.Seen > s.resolver.Resolve(pairs).Samples() {
		pairs = pairs.With("samples", strconv.Itoa(saved.Seen))
	}
	pairs = pairs.With("at", strconv.Itoa(saved.Seen))
	given := link.Parse(r.Link)
	looks := []string{"theme", "type", "embed"}
	if given.Get("lesson") == "" { // a lesson's choices suit only its own experiment
		looks = append(looks, "panels", "controls", "speed")
	}
	for _, key := range looks {
		if value := given.Get(key); value != "" {
			pairs = pairs.With(key, value)
		}
	}
	if e := s.resolver.Resolve(pairs); e.Wanted == "" {
		if err = e.Err(); err == nil {
			_, err = saved.Resume(e, e.Lanes[0])
		}
		if err != nil {
			return fmt.Errorf("%s: %w", r.Name, err)
		}
	}
	reply.Link = pairs.String()
	return nil
}
