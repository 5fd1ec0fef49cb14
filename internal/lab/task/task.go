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
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/lab/study"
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
	from *run.Saved
}

// ErrNoData is a link that names a data file and does not carry it, and ErrNoTest one that names a test file.
var (
	ErrNoData = errors.New("the link needs a data file that is not at hand")
	ErrNoTest = errors.New("the link needs a test file that is not at hand")
)

// New checks a link. It learns from the file and trains on from the model,
// unless they are nil.
func New(pairs link.Pairs, file *source.File, from *run.Saved) (*Task, error) {
	return NewTested(pairs, file, nil, from)
}

// NewTested is New with a file to test on, unless that is nil.
func NewTested(pairs link.Pairs, file, test *source.File, from *run.Saved) (*Task, error) {
	notes := slices.Concat(file.Mismatch(source.Fingerprint(pairs), "the link"), test.Mismatch(pairs.Get("testfingerprint"), "the link"))
	if file != nil {
		pairs = file.Attach(pairs)
	}
	if test != nil {
		pairs = test.AttachAsTest(pairs)
	}
	if from != nil {
		var err error
		if pairs, err = from.Continue(pairs); err != nil {
			return nil, err
		}
	}
	e := (&experiment.Resolver{Loader: source.Loader{File: file, Test: test}}).Resolve(pairs)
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
		if err := cmp.Or(t.Single(), from.Fits(e, e.Lanes[0])); err != nil {
			return nil, err
		}
		notes = append(notes, from.Cautions(e)...)
	}
	e.Notes = slices.Concat(e.Notes, notes)
	t.Notes = e.Told()
	return t, nil
}

// Single says why the task does not train just one model, if it does not.
func (t *Task) Single() error {
	switch e := t.Experiment; {
	case len(e.Lanes) > 1:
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
	d.Report = run.Report(d.Experiment, d.Outcomes)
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
		if d.Experiment, err = d.Experiment.With(append(changes, link.Pair{Key: "at", Value: d.Experiment.Link.Get("at")})...); err != nil {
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
	if d.Report.Sweep, d.Report.Unswept = s.Points, s.Unswept; s.Warning != "" {
		d.Findings = append(d.Findings, s.Warning)
	}
	return err
}

func (d *Done) runLanes(ctx context.Context, m *meter, brief bool) (err error) {
	jobs := run.Jobs(d.Experiment)
	m.begin("Learning", samplesOf(jobs))
	d.Firsts = make([]*run.Run, len(d.Experiment.Lanes))
	d.Outcomes, err = run.Batch{Progress: m.add, Brief: brief, Ended: func(_ int, r *run.Run) {
		if r.Seed == jobs[0].Seed {
			d.Firsts[slices.Index(d.Experiment.Lanes, r.Lane)] = r
		}
	}}.Do(ctx, jobs)
	return err
}

func (d *Done) resume(ctx context.Context, m *meter, from *run.Saved, brief bool) error {
	r, err := from.Resume(d.Experiment, d.Experiment.Lanes[0])
	if err != nil {
		return err
	}
	m.begin("Learning", d.Experiment.Stop()-r.Seen)
	if err := (run.Batch{Progress: m.add, Brief: brief}).Finish(ctx, r); err != nil {
		return err
	}
	d.Firsts, d.Outcomes = []*run.Run{r}, []run.Outcome{r.Outcome()}
	return nil
}
