// Package task carries out all that a link asks for on this machine's cores: its
// searches, the lanes' runs, and a sweep. The command line and package
// sim are two faces of it.
package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/lab/upgrade"
	"fieldlab/sim/result"
)

// Task is a link that has been checked.
type Task struct {
	Experiment *experiment.Experiment
	// Notes are what the user should know of the files and the model before it starts.
	Notes []string
	// Brief says that nobody will read the curves' test errors, or save a model with them.
	Brief bool
	// from is the model to train on from, or nil.
	from *model.Model
}

// ErrNoData is a link that names a data file and does not carry it, and ErrNoTest one that names a test file.
var (
	ErrNoData = errors.New("the link needs a data file that is not at hand")
	ErrNoTest = errors.New("the link needs a test file that is not at hand")
)

// Inputs are what a link may need beside itself. Each may be nil.
type Inputs struct {
	Data, Test *setup.File
	// Model is the one to train on from.
	Model *model.Model
}

// New checks a link.
func New(pairs link.Pairs, in Inputs) (*Task, error) {
	pairs, from := upgrade.Link(pairs), in.Model
	notes := slices.Concat(in.Data.Mismatch(setup.Fingerprint(pairs), "the link"), in.Test.Mismatch(pairs.Get("testfingerprint"), "the link"))
	if in.Data != nil {
		pairs = in.Data.Attach(pairs)
	}
	if in.Test != nil {
		pairs = in.Test.AttachAsTest(pairs)
	}
	e, err := saved.Continue(&experiment.Resolver{Loader: setup.Loader{File: in.Data, Test: in.Test}}, from, pairs)
	if err != nil {
		return nil, err
	}
	if e.Wanted != "" {
		return nil, fmt.Errorf("%w: %s", map[string]error{"file": ErrNoData, "testfile": ErrNoTest}[e.WantedKey], words.Quote(e.Wanted))
	}
	if err := e.Err(); err != nil {
		return nil, err
	}
	t := &Task{Experiment: e, from: from}
	if from != nil {
		if e.Studies.Tune {
			return nil, errors.New("a saved model keeps its settings, so it cannot be tuned; leave out tune")
		}
		if err := cmp.Or(t.Single(), saved.Fits(from, e)); err != nil {
			return nil, err
		}
		notes = append(notes, saved.Notes(from, e)...)
	}
	e.Notes = slices.Concat(e.Notes, notes)
	t.Notes = e.Told()
	return t, nil
}

// Single says why the task gives no one model, if it does not. With the default lanes, that is the first one's.
func (t *Task) Single() error {
	switch e := t.Experiment; {
	case len(e.Lanes) > 1 && !e.DefaultLanes:
		return fmt.Errorf("a model is one lane, and the link has %d; name just one, as in a=lwpr", len(e.Lanes))
	case len(e.Seeds()) > 1:
		return fmt.Errorf("a model is one run, and the link has runs=%d", len(e.Seeds()))
	case e.Sweep != nil:
		return errors.New("a model is one run, and the link has a sweep")
	}
	return nil
}

// Done is a task that has been carried out.
type Done struct {
	// Experiment has the settings that searches found, and Findings are the studies' words.
	Experiment *experiment.Experiment
	Findings   []string
	Report     *result.Report
	Outcomes   []run.Outcome
	// Firsts holds each lane's run with the first seed.
	Firsts []*run.Run
}

// Do carries the task out, telling watch how far it is, unless that is nil.
func (t *Task) Do(ctx context.Context, watch Watcher) (*Done, error) {
	m, d := &meter{watch: watch}, &Done{Experiment: t.Experiment}
	if err := d.search(ctx, m); err != nil {
		return nil, err
	}
	learn := func(ctx context.Context, m *meter) error { return d.runLanes(ctx, m, t.Brief) }
	if t.from != nil {
		learn = func(ctx context.Context, m *meter) error { return d.resume(ctx, m, t.from, t.Brief) }
	}
	if err := learn(ctx, m); err != nil {
		return nil, err
	}
	d.Report = summary.Report(d.Experiment, d.Outcomes)
	if d.Experiment.Sweep != nil {
		return d, d.sweep(ctx, m)
	}
	return d, nil
}

func (d *Done) search(ctx context.Context, m *meter) (err error) {
	for s := study.NextSearch(d.Experiment); s != nil; s = study.NextSearch(d.Experiment) {
		if err = m.study(ctx, s); err != nil {
			return err
		}
		changes, finding := s.Found()
		d.Findings = append(d.Findings, finding)
		// A search compares whole runs, wherever the link says to stop.
		if d.Experiment, err = edit.With(d.Experiment, append(changes, link.Pair{Key: "at", Value: d.Experiment.Link.Get("at")})...); err != nil {
			return err
		}
	}
	return nil
}

func (d *Done) sweep(ctx context.Context, m *meter) error {
	s := &study.Sweep{Experiment: d.Experiment}
	if d.Experiment.Stop() == d.Experiment.Samples() {
		s.Whole = d.Outcomes
	}
	err := m.study(ctx, s)
	if d.Report.Sweep, d.Report.Unswept = s.Points, s.Unswept; s.Note != "" {
		d.Findings = append(d.Findings, s.Note)
	}
	return err
}

func (d *Done) runLanes(ctx context.Context, m *meter, brief bool) (err error) {
	jobs := batch.Jobs(d.Experiment)
	m.begin("Learning", samplesOf(jobs))
	d.Firsts = make([]*run.Run, len(d.Experiment.Lanes))
	d.Outcomes, err = batch.Batch{Progress: m.add, Brief: brief, Ended: func(_ int, r *run.Run) {
		if r.Seed == jobs[0].Seed {
			d.Firsts[slices.Index(d.Experiment.Lanes, r.Lane)] = r
		}
	}}.Do(ctx, jobs)
	return err
}

func (d *Done) resume(ctx context.Context, m *meter, from *model.Model, brief bool) error {
	r, err := saved.Resume(from, d.Experiment)
	if err != nil {
		return err
	}
	m.begin("Learning", d.Experiment.Stop()-r.Seen())
	if err := (batch.Batch{Progress: m.add, Brief: brief}).Finish(ctx, r); err != nil {
		return err
	}
	d.Firsts, d.Outcomes = []*run.Run{r}, []run.Outcome{r.Outcome()}
	return nil
}
