package service

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/teaching"
	"fieldlab/internal/lab/upgrade"
	"fieldlab/internal/lab/view"
	"fieldlab/internal/page/form"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/problem/datafile"
)

// choiceKeys are the settings that go with a choice of columns, and the preview has controls for the first.
var (
	controlKeys = []string{"header", "missing", "dates", "encoding", "test"}
	choiceKeys  = append(slices.Clone(controlKeys), "testfile", "testfingerprint")
)

var errNoCandidate = errors.New("no file has been read")

func (s *Service) preview(r *protocol.PreviewRequest, p *protocol.PreviewReply) error {
	given := upgrade.Link(link.Parse(r.Link))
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
	controls := new(experiment.Resolver).Resolve(nil)
	t, err := file.Read(setup.Reading(settings))
	if _, hasControl := errors.AsType[*datafile.Error](err); err != nil && r.Name != "" && !hasControl {
		return fmt.Errorf("%s: %w", file.Name, err) // no control would mend it
	} else if err == nil {
		p.Cells, p.Notes = t.Preview, form.AllLabelled(controls, t.Notes)
		for _, c := range t.Columns {
			p.Columns = append(p.Columns, protocol.Column{Name: c.Name, Usable: c.Kind != datafile.Text || c.Faulty || c.Few, Words: c.Few})
		}
	}
	e, refusal := s.try(given, *choice)
	if refusal != nil {
		p.Refusal = refusal.Error()
		if fault, found := errors.AsType[link.Fault](refusal); found {
			if p.Refusal = fault.Cause.Error(); fault.Key == "testfile" {
				p.Refusal = "In the test file " + fault.Value + ": " + p.Refusal
			}
		}
		p.Refusal, p.Table = form.Labelled(controls, p.Refusal), offerOf(controls, err)
		return nil
	}
	d := e.Problem.Data
	p.Choice.Inputs, p.Choice.Outputs, p.Rows, p.Skipped = d.Columns, d.Outputs, d.Rows, d.Skipped
	p.Notes, p.Table, p.Drawing = nil, form.DescribeTable(e), drawing(d.Selection)
	for _, note := range e.Notes { // the columns have a menu each, and no control of either name
		p.Notes = append(p.Notes, form.Labelled(e, strings.NewReplacer("with output=", "above", "with inputs=", "above").Replace(note)))
	}
	s.recognise(r, given, p)
	return nil
}

// offerOf gives a button that would end the reader's refusal, if there is one.
func offerOf(controls *experiment.Experiment, err error) *form.Table {
	refusal, found := errors.AsType[*datafile.Error](err)
	if !found || refusal.Value == "" {
		return nil
	}
	remedy := form.Labelled(controls, "Read it with "+refusal.Key+"="+refusal.Value)
	return &form.Table{Warnings: []form.Warning{{Remedy: remedy, Key: refusal.Key, Value: refusal.Value}}}
}

// propose makes the request's file the candidate, or else the link's own.
func (s *Service) propose(r *protocol.PreviewRequest, given link.Pairs) error {
	if r.Choice == nil {
		s.candidate.Loader = setup.Loader{Test: s.resolver.Test}
	}
	switch {
	case r.Name != "" && !r.Test:
		s.candidate.File, s.unpacked = setup.NewFile(r.Name, r.Bytes), false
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
		s.candidate.Test = setup.NewFile(r.Name, r.Bytes)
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
		Inputs: link.Names(given.Get("inputs")), Outputs: link.Names(given.Get("output")), Categories: link.Names(given.Get("categories")),
		Settings: given.Keep(func(key string) bool { return slices.Contains(choiceKeys, key) }).Map(),
	}
	if s.isOwn(given) {
		return choice
	}
	// Another table has levels of its own.
	for i, entry := range choice.Categories {
		choice.Categories[i], _, _ = strings.Cut(entry, "=")
	}
	choice.Categories = slices.Compact(choice.Categories)
	if s.candidate.File.IsUTF8() {
		delete(choice.Settings, "encoding")
	}
	t, err := s.candidate.File.Read(setup.Reading(settingsOf(choice)))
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

// settingsOf has the categories and each of choiceKeys, empty where it is to have its default.
func settingsOf(c protocol.Choice) (pairs link.Pairs) {
	for _, key := range choiceKeys {
		pairs = append(pairs, link.Pair{Key: key, Value: c.Settings[key]})
	}
	return pairs.With("categories", link.JoinNames(c.Categories))
}

// try gives the experiment that learns from the candidate.
func (s *Service) try(given link.Pairs, c protocol.Choice) (*experiment.Experiment, error) {
	changes := settingsOf(c).With("inputs", link.JoinNames(c.Inputs))
	changes = changes.With("output", link.JoinNames(c.Outputs))
	if c.Settings["testfile"] == "" { // an empty key would still displace the holdout
		given, changes = given.Without("testfile", "testfingerprint"), changes.Without("testfile", "testfingerprint")
	}
	changes = s.candidate.File.Attach(changes)
	if !s.isOwn(given) && s.madeForItsTarget(given) {
		given = edit.Personal(given)
	}
	e, err := edit.Change(&s.candidate, given, changes)
	switch {
	case err != nil:
		return nil, err
	case e.Problem.Data == nil:
		return nil, cmp.Or(s.candidate.Resolve(changes.Keep(func(key string) bool { return changes.Get(key) != "" })).Err(), errNoCandidate)
	}
	return e, nil
}

// madeForItsTarget reports whether a link is one of Fieldlab's lessons or robots, whose settings suit no table.
func (s *Service) madeForItsTarget(given link.Pairs) bool {
	p := s.resolver.Resolve(given.Keep(func(key string) bool { return key == "fn" })).Problem
	_, isArm := p.Arm()
	return !teaching.Own(given) && (given.Has("lesson") || isArm || p.World != nil)
}

// drawing gives a table's points, if they would fit on the drawing pad.
func drawing(s *datafile.Selection) (points [][]float64) {
	const mostDrawn = 5000
	inputs := 1
	if s.Class != nil {
		inputs = 2
	}
	for i := 0; s.Rows <= mostDrawn && len(s.Inputs) == inputs && len(s.Outputs) == 1 && i < s.Rows; i++ {
		point := append(slices.Clone(s.X[i*inputs:][:inputs]), s.Y[i])
		if min(point[0], point[1]) < 0 || max(point[0], point[1]) > 1 {
			return nil
		}
		points = append(points, point)
	}
	return points
}

// attach gives the link that learns from the previewed file, and keeps the file at hand.
func (s *Service) attach(r *protocol.AttachRequest, reply *protocol.AttachReply) error {
	if s.candidate.File == nil {
		return errNoCandidate
	}
	given := upgrade.Link(link.Parse(r.Link))
	e, err := s.try(given, r.Choice)
	if err != nil {
		return err
	}
	pairs := s.carriedOver(given, e)
	if len(r.Bytes) == 0 {
		if reply.Remarks = form.AllLabelled(e, e.Remarks); e.Samples() < e.Facts.Rows && !s.isOwn(given) {
			reply.Remarks = append(reply.Remarks, fmt.Sprintf("The run keeps its length of %s, too few for its %s. Raise Samples, under More.",
				words.Count(e.Samples(), "sample"), words.Count(e.Facts.Rows, "training row")))
		}
	} else if pairs, reply.Cautions, err = s.trainOn(r.Bytes, e); err != nil {
		return errors.New(form.Labelled(e, err.Error()))
	}
	if e.Wanted != "" { // the test file is still to come
		pairs = append(pairs, settingsOf(r.Choice).Keep(func(key string) bool { return strings.HasPrefix(key, "testf") && r.Choice.Settings[key] != "" })...)
	}
	if pairs = e.Setup.Trim(pairs); s.resolver.Resolve(given).Wanted == "" {
		pairs, _ = edit.FollowLesson(given, pairs, false) // only rewriting can fail
	}
	reply.Link, reply.Fingerprint = pairs.String(), s.candidate.File.Fingerprint
	if s.candidate.Test != nil {
		reply.TestFingerprint = s.candidate.Test.Fingerprint
	}
	if s.unpacked {
		s.candidate.File = s.resolver.File
	}
	s.resolver.Loader, s.candidate.Loader = s.candidate.Loader, setup.Loader{}
	return nil
}

// carriedOver is the experiment's link with what an edit of the target takes out but the same data still needs.
func (s *Service) carriedOver(given link.Pairs, e *experiment.Experiment) link.Pairs {
	waiting, pairs := s.resolver.Resolve(given).Wanted != "", e.Link
	unchanged := func(key string) bool { return !given.Has(key) || given.Get(key) == pairs.Get(key) }
	same := s.isOwn(given) && (waiting || unchanged("output"))
	if !same || !unchanged("inputs") {
		pairs = pairs.Keep(func(key string) bool { return !view.PlacesSlice(key) })
	}
	if same {
		pairs = edit.Overlay(pairs, given.Keep(func(key string) bool { return strings.Contains(key, ".") || key == "at" && waiting }))
	}
	return s.candidate.Resolve(pairs).Link
}

// trainOn gives the link in which a model goes on to learn an experiment's data, for as long as the experiment lasts.
func (s *Service) trainOn(file []byte, e *experiment.Experiment) (link.Pairs, []string, error) {
	m, err := saved.Decode(file)
	if err != nil {
		return nil, nil, err
	}
	given := e.ProblemLink().With("samples", strconv.Itoa(m.Seen+e.Samples()))
	onward, err := saved.Continue(&s.candidate, m, looksOf(e.Link, given))
	if err == nil {
		err = cmp.Or(onward.Err(), saved.Fits(m, onward))
	}
	if err != nil {
		return nil, nil, err
	}
	resume := resumeOf(m, cmp.Or(e.View.Resume.Name, "model.json"), file)
	return onward.Link.With("at", strconv.Itoa(m.Seen)).With("play", "1").With("resume", resume.String()), form.AllLabelled(e, saved.Notes(m, onward)), nil
}
