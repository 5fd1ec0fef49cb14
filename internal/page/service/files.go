package service

import (
	"errors"
	"fmt"
	"strconv"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/page/protocol"
)

func (s *Service) file(r *protocol.FileRequest, _ *protocol.FileReply) error {
	if r.Name == "" {
		return errors.New("the file has no name")
	}
	if file := source.NewFile(r.Name, r.Bytes); r.Test {
		s.resolver.Test = file
	} else {
		s.resolver.File = file
	}
	return nil
}

func (s *Service) score(r *protocol.ScoreRequest, reply *protocol.ScoreReply) error {
	const sample, whole = 400, 50000
	most := sample
	if r.Whole {
		most, reply.Coverage = whole, s.run.Coverage(whole)
	}
	reply.MAE, reply.R2 = s.run.Score(most)
	reply.Rows = min(most, len(s.run.TestPoints().X))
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
	pairs = looksOf(link.Parse(r.Link), pairs)
	if e := s.resolver.Resolve(pairs); e.Wanted == "" {
		if err = e.Err(); err == nil {
			_, err = saved.Resume(e, e.Lanes[0])
		}
		if err != nil {
			return fmt.Errorf("%s: %w", r.Name, err)
		}
		if e.Source.Survey != nil && len(e.Problem.Inputs) > 2 {
			pairs = pairs.With("slice", e.Source.Survey.BestSlice())
		}
	}
	reply.Link = pairs.String()
	return nil
}

// looksOf makes a link's page look like that of the given one.
func looksOf(given, pairs link.Pairs) link.Pairs {
	looks := []string{"theme", "type", "embed"}
	if given.Get("lesson") == "" { // a lesson's choices suit only its own experiment
		looks = append(looks, "panels", "controls", "speed")
	}
	for _, key := range looks {
		if value := given.Get(key); value != "" {
			pairs = pairs.With(key, value)
		}
	}
	return pairs
}
