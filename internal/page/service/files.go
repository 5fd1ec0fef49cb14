package service

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/lab/view"
	"fieldlab/internal/page/protocol"
)

func (s *Service) file(r *protocol.FileRequest, _ *protocol.FileReply) error {
	if r.Name == "" {
		return errors.New("the file has no name")
	}
	if file := setup.NewFile(r.Name, r.Bytes); r.Test {
		s.resolver.Test = file
	} else {
		s.resolver.File = file
	}
	return nil
}

func (s *Service) score(r *protocol.ScoreRequest, reply *protocol.ScoreReply) error {
	if err := s.look(r.ViewKeys); err != nil {
		return err
	}
	points := 400
	if r.Whole {
		s.run.Calibrate()
		points = source.Whole
	}
	res := run.Outcome{Result: s.run.Measure(points)}.Shown(s.run.Experiment).Result
	reply.MAE, reply.R2, reply.Coverage = res.TestMAE, res.TestR2, res.Coverage
	reply.Accuracy, reply.LogLoss, reply.Classes = res.TestAccuracy, res.TestLogLoss, res.Classes
	reply.Rows = cmp.Or(min(points, len(s.run.Source.Tests(s.run.Seen()).X)), s.run.Seen())
	return nil
}

// model checks a model file, and gives the link that opens it where it stopped,
// in a page that looks like the present one.
func (s *Service) model(r *protocol.ModelRequest, reply *protocol.ModelReply) error {
	m, err := saved.Decode(r.Bytes)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Name, err)
	}
	present, resume := link.Parse(r.Link), resumeOf(m, r.Name, r.Bytes)
	reply.Frozen = m.Frozen
	// The file that a link waits for leaves that link as it is.
	if wanted, _ := view.ParseResume(present.Get("resume")); wanted.Fingerprint == resume.Fingerprint {
		reply.Link = r.Link
		return nil
	}
	given := link.Pairs{{Key: "at", Value: strconv.Itoa(m.Seen)}, {Key: "resume", Value: resume.String()}}
	if m.Frozen {
		given = given.With("samples", strconv.Itoa(max(m.Seen, 1)))
	}
	e, err := saved.Continue(&s.resolver, m, looksOf(present, given))
	if err == nil && e.Wanted == "" {
		if err = e.Err(); err == nil {
			_, err = saved.Resume(m, e)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", r.Name, err)
	}
	reply.Link = e.Link.String()
	return nil
}

func resumeOf(m *model.Model, name string, file []byte) view.Resume {
	return view.Resume{Seen: m.Seen, Fingerprint: fmt.Sprintf("%08x", crc32.ChecksumIEEE(file)), Name: name}
}

// looksOf makes a link's page look like that of the given one.
func looksOf(given, pairs link.Pairs) link.Pairs {
	looks := edit.Personal(given)
	if given.Get("lesson") == "" { // a lesson's choices suit only its own experiment
		looks = append(looks, given.Keep(func(key string) bool { return key == "panels" || key == "controls" || key == "speed" })...)
	}
	for _, look := range looks {
		if look.Value != "" {
			pairs = pairs.With(look.Key, look.Value)
		}
	}
	return pairs
}
