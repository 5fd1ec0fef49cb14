package service

import (
	"errors"
	"fmt"
	"strconv"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/problem/datafile"
)

// file hands the worker the data file that links will ask for.
func (s *Service) file(r *request) (reply, error) {
	f, err := source.ReadFile(r.Name, r.bytes)
	if err == nil {
		s.resolver.File = f
	}
	return reply{}, err
}

// previewed is a data file as the page shows it before it is used.
type previewed struct {
	Name    string     `json:"name"`
	Columns []column   `json:"columns"`
	Cells   [][]string `json:"cells"`
	Inputs  []string   `json:"inputs"`
	Output  string     `json:"output"`
	Rows    int        `json:"rows"`
	Skipped int        `json:"skipped"`
	Notes   []string   `json:"notes"`
	// Refusal says why this choice of columns cannot be used.
	Refusal string `json:"refusal"`
}

type column struct {
	Name   string `json:"name"`
	Usable bool   `json:"usable"`
}

// preview tries a choice of columns: of a new file if one is named, of the
// link's own file if a link is given, and otherwise of the last file again.
func (s *Service) preview(r *request) (reply, error) {
	switch {
	case r.Name != "":
		f, err := source.ReadFile(r.Name, r.bytes)
		if err != nil {
			return reply{}, err
		}
		s.candidate = f
	case r.Link != "":
		f, fault := s.resolver.FileFor(r.pairs().Get("file"), r.pairs().Get("data"))
		if fault != nil {
			return reply{}, fault
		}
		s.candidate = f
	case s.candidate == nil:
		return reply{}, errors.New("no file has been read")
	}
	if r.pairs().Get("file")+r.pairs().Get("data") != "" {
		r.Inputs, r.Output = link.Names(r.pairs().Get("inputs")), r.pairs().Get("output")
	}
	t := s.candidate.Table
	p := previewed{Name: s.candidate.Name, Cells: t.Preview, Inputs: append([]string{}, r.Inputs...), Output: r.Output, Notes: append([]string{}, t.Notes...)}
	for _, c := range t.Columns {
		p.Columns = append(p.Columns, column{c.Name, c.Kind != datafile.Text || c.Faulty})
	}
	if chosen, err := t.Select(r.Inputs, r.Output); err != nil {
		p.Refusal = err.Error()
	} else {
		p.Inputs, p.Output, p.Rows, p.Skipped, p.Notes = chosen.Inputs, chosen.Output, chosen.Rows, chosen.Skipped, append(p.Notes, chosen.Notes...)
	}
	return reply{value: p}, nil
}

// attach gives the link that learns from the previewed file, and keeps the file
// at hand. A link that was waiting for its file keeps its place in the run.
func (s *Service) attach(r *request) (reply, error) {
	if s.candidate == nil {
		return reply{}, errors.New("no file has been read")
	}
	trial := experiment.NewResolver(s.candidate)
	e, err := trial.Edit(r.pairs(), s.candidate.Attach(link.Pairs{{Key: "inputs", Value: link.JoinNames(r.Inputs)}, {Key: "output", Value: r.Output}}))
	if err != nil {
		return reply{}, err
	}
	waited := s.resolver.Resolve(r.pairs()).Wanted != ""
	s.resolver, s.candidate = *trial, nil
	if at := r.pairs().Get("at"); waited && at != "" {
		return reply{value: e.Link.With("at", at).String()}, nil
	}
	return reply{value: e.Link.String()}, nil
}

// model checks a model file, and gives the link that opens it where it stopped,
// in a page that looks like the present one.
func (s *Service) model(r *request) (reply, error) {
	saved, err := run.Decode(r.bytes)
	if err != nil {
		return reply{}, fmt.Errorf("%s: %w", r.Name, err)
	}
	pairs, err := saved.Continue(nil)
	if err != nil {
		return reply{}, fmt.Errorf("%s: %w", r.Name, err)
	}
	// A model that was trained on from Go may have outrun its link.
	if saved.Seen > s.resolver.Resolve(pairs).Samples() {
		pairs = pairs.With("samples", strconv.Itoa(saved.Seen))
	}
	pairs = pairs.With("at", strconv.Itoa(saved.Seen))
	looks := []string{"theme", "type", "embed"}
	if r.pairs().Get("lesson") == "" { // a lesson's choices suit only its own experiment
		looks = append(looks, "panels", "controls", "speed")
	}
	for _, key := range looks {
		if value := r.pairs().Get(key); value != "" {
			pairs = pairs.With(key, value)
		}
	}
	if e := s.resolver.Resolve(pairs); e.Wanted == "" {
		if err = e.Err(); err == nil {
			_, err = saved.Resume(e, e.Lanes[0])
		}
		if err != nil {
			return reply{}, fmt.Errorf("%s: %w", r.Name, err)
		}
	}
	return reply{value: pairs.String()}, nil
}
