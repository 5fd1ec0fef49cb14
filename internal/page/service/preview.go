package service

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/page/form"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/problem/datafile"
)

// choiceKeys are the settings that go with a choice of columns, and the preview has controls for the first.
var (
	controlKeys = []string{"header", "missing", "dates", "encoding", "test"}
	choiceKeys  = append(slices.Clone(controlKeys), "categories", "testfile", "testfingerprint")
)

var errNoCandidate = errors.New("no file has been read")

func (s *Service) preview(r *protocol.PreviewRequest, p *protocol.PreviewReply) error {
	given := link.Parse(r.Link)
	if err := s.propose(r, given); err != nil {
		return err
	}
	file, choice := s.candidate.File, r.Choice
	if choice == nil {
		choice = new(s.linksChoice(given))
	}
	if choice.Settings == nil {
		choice.Settings = map[string]string{}
	}
	if r.Test {
		maps.Copy(choice.Settings, s.candidate.Test.AttachAsTest(link.Pairs{{Key: "test"}}).Map())
	}
	settings := settingsOf(*choice)
	p.Name, p.Choice, p.Controls = file.Name, *choice, form.ControlsOf(controlKeys, settings.Keep(func(key string) bool { return settings.Get(key) != "" }))
	t, err := file.Read(source.Reading(settings))
	if err != nil && r.Name != "" && !strings.Contains(err.Error(), "encoding=") && !strings.HasPrefix(err.Error(), "line ") {
		return fmt.Errorf("%s: %w", file.Name, err) // no control would mend it
	} else if err == nil {
		p.Cells, p.Notes = t.Preview, t.Notes
		for _, c := range t.Columns {
			p.Columns = append(p.Columns, protocol.Column{Name: c.Name, Usable: c.Kind != datafile.Text || c.Faulty || c.Few, Words: c.Few})
		}
	}
	e, refusal := s.try(given, *choice)
	if refusal != nil {
		p.Refusal = refusal.Error()
		if fault, found := errors.AsType[link.Fault](refusal); found {
			p.Refusal = fault.Cause.Error()
		}
		return nil
	}
	d := e.Problem.Data
	p.Choice.Inputs, p.Choice.Outputs, p.Rows, p.Skipped, p.Notes, p.Table = d.Columns, d.Outputs, d.Rows, d.Skipped, e.Notes, form.DescribeTable(e)
	p.Drawing = drawing(file, d.Selection)
	s.recognise(r, given, p)
	return nil
}

// propose makes the request's file the candidate, or else the link's own.
func (s *Service) propose(r *protocol.PreviewRequest, given link.Pairs) error {
	if r.Choice == nil {
		s.candidate.Loader = source.Loader{Test: s.resolver.Test}
	}
	switch {
	case r.Name != "" && !r.Test:
		s.candidate.File, s.unpacked = source.NewFile(r.Name, r.Bytes), false
	case r.Choice == nil:
		file, fault := s.resolver.Whole(given)
		if fault != nil {
			return fault
		}
		s.candidate.File, s.unpacked = file, file != s.resolver.File
	case s.candidate.File == nil:
		return errNoCandidate
	}
	if r.Test {
		s.candidate.Test = source.NewFile(r.Name, r.Bytes)
	}
	return nil
}

// recognise tells whether a new file is the one that the link waits for, and warns if it is another.
func (s *Service) recognise(r *protocol.PreviewRequest, given link.Pairs, p *protocol.PreviewReply) {
	waiting := s.resolver.Resolve(given)
	if waiting.Wanted == "" {
		return
	}
	file, fingerprint := s.candidate.File, given.Get("fingerprint")
	if waiting.WantedKey == "testfile" {
		file, fingerprint = s.candidate.Test, given.Get("testfingerprint")
	}
	p.Expected = r.Name != "" && file.Is(waiting.Wanted, fingerprint)
	for _, text := range file.Mismatch(fingerprint, "this experiment") {
		p.Table.Warnings = slices.Insert(p.Table.Warnings, 0, form.Warning{Text: text})
	}
}

// linksChoice is the link's choice if it was made for the candidate or suits its columns, and otherwise none.
func (s *Service) linksChoice(given link.Pairs) protocol.Choice {
	choice := protocol.Choice{
		Inputs: link.Names(given.Get("inputs")), Outputs: link.Names(given.Get("outputs")),
		Settings: given.Keep(func(key string) bool { return slices.Contains(choiceKeys, key) }).Map(),
	}
	if output := given.Get("output"); output != "" {
		choice.Outputs = []string{output}
	}
	if s.isOwn(given) {
		return choice
	}
	t, err := s.candidate.File.Read(source.Reading(given))
	if err == nil && choice.Inputs != nil && t.Has(slices.Concat(choice.Inputs, choice.Outputs)) {
		return choice
	}
	return protocol.Choice{}
}

// isOwn reports whether the candidate is the link's own data, or is given to a link that waits for its data.
func (s *Service) isOwn(given link.Pairs) bool {
	if given.Get("file")+given.Get("data") == "" {
		return false
	}
	own, fault := s.resolver.Whole(given)
	return fault != nil || own.Fingerprint == s.candidate.File.Fingerprint
}

// settingsOf has each of choiceKeys, empty where it is to have its default.
func settingsOf(c protocol.Choice) (pairs link.Pairs) {
	for _, key := range choiceKeys {
		pairs = append(pairs, link.Pair{Key: key, Value: c.Settings[key]})
	}
	return pairs
}

// try gives the experiment that learns from the candidate.
func (s *Service) try(given link.Pairs, c protocol.Choice) (*experiment.Experiment, error) {
	changes := settingsOf(c).With("inputs", link.JoinNames(c.Inputs))
	if len(c.Outputs) > 1 || given.Has("outputs") && s.isOwn(given) {
		changes = changes.With("outputs", link.JoinNames(c.Outputs))
	} else {
		changes = changes.With("output", strings.Join(c.Outputs, ""))
	}
	if c.Settings["testfile"] == "" { // an empty key would still displace the holdout
		given, changes = given.Without("testfile", "testfingerprint"), changes.Without("testfile", "testfingerprint")
	}
	e, err := s.candidate.Edit(given, append(s.candidate.File.Attach(changes), experiment.TableLanes(given)...))
	switch {
	case err != nil:
		return nil, err
	case e.Problem.Data == nil:
		return nil, cmp.Or(s.candidate.Resolve(s.candidate.File.Attach(changes.Keep(func(key string) bool { return changes.Get(key) != "" }))).Err(), errNoCandidate)
	}
	return e, nil
}

// drawing gives the points of a file that the drawing pad wrote.
func drawing(file *source.File, s *datafile.Selection) (points [][]float64) {
	for i := 0; file.Name == "drawing.csv" && len(s.X) == s.Rows && len(s.Y) == s.Rows && i < s.Rows; i++ {
		if min(s.X[i], s.Y[i]) < 0 || max(s.X[i], s.Y[i]) > 1 {
			return nil
		}
		points = append(points, []float64{s.X[i], s.Y[i]})
	}
	return points
}

// attach gives the link that learns from the previewed file, and keeps the file at hand.
func (s *Service) attach(r *protocol.AttachRequest, reply *protocol.AttachReply) error {
	if s.candidate.File == nil {
		return errNoCandidate
	}
	given := link.Parse(r.Link)
	e, err := s.try(given, r.Choice)
	if err != nil {
		return err
	}
	pairs := s.carriedOver(given, e)
	if len(r.Bytes) == 0 {
		reply.Remarks = e.Remarks
	} else if pairs, reply.Cautions, err = s.trainOn(r.Bytes, e); err != nil {
		return err
	}
	if e.Wanted != "" { // the test file is still to come
		pairs = append(pairs, settingsOf(r.Choice).Keep(func(key string) bool { return strings.HasPrefix(key, "testf") && r.Choice.Settings[key] != "" })...)
	}
	reply.Link, reply.Fingerprint = e.Source.Trim(pairs).String(), s.candidate.File.Fingerprint
	if s.candidate.Test != nil {
		reply.TestFingerprint = s.candidate.Test.Fingerprint
	}
	if s.unpacked {
		s.candidate.File = s.resolver.File
	}
	s.resolver.Loader, s.candidate.Loader = s.candidate.Loader, source.Loader{}
	return nil
}

// carriedOver is the experiment's link with what an edit of the target takes out but
// the same data still needs, or else with the slice that shows most.
func (s *Service) carriedOver(given link.Pairs, e *experiment.Experiment) link.Pairs {
	pairs, same := e.Link, s.isOwn(given)
	for _, key := range []string{"output", "outputs"} {
		same = same && (!given.Has(key) || given.Get(key) == pairs.Get(key) || s.resolver.Resolve(given).Wanted != "")
	}
	if same {
		pairs = experiment.Overlay(pairs, given.Keep(func(key string) bool {
			return strings.Contains(key, ".") || key == "at" && s.resolver.Resolve(given).Wanted != ""
		}))
	}
	sameInputs := same && (!given.Has("inputs") || given.Get("inputs") == pairs.Get("inputs"))
	if len(e.Problem.Inputs) > 2 && (!sameInputs || !pairs.Has("slice")) {
		pairs = pairs.With("slice", e.Source.Survey.BestSlice())
	}
	return s.candidate.Resolve(pairs).Link
}

// trainOn gives the link in which a model goes on to learn an experiment's data, for as long as the experiment lasts.
func (s *Service) trainOn(model []byte, e *experiment.Experiment) (link.Pairs, []string, error) {
	saved, err := run.Decode(model)
	if err != nil {
		return nil, nil, err
	}
	pairs, err := saved.Continue(append(e.ProblemLink(), link.Pair{Key: "samples", Value: strconv.Itoa(saved.Seen + e.Samples())}))
	if err != nil {
		return nil, nil, err
	}
	onward := s.candidate.Resolve(looksOf(e.Link, pairs))
	if err := onward.Err(); err != nil {
		return nil, nil, err
	}
	if err := saved.Fits(onward, onward.Lanes[0]); err != nil {
		return nil, nil, err
	}
	return onward.Link.With("at", strconv.Itoa(saved.Seen)).With("play", "1"), saved.Cautions(onward), nil
}
