package sim

import (
	"context"
	"errors"
	"fmt"
	"io"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/stream"
	"fieldlab/internal/lab/task"
	"fieldlab/sim/learner"
	"fieldlab/sim/result"
)

// Experiment is a link that has been checked. It can be run any number of
// times, one at a time, with the same results.
type Experiment struct{ task *task.Task }

// Option gives Parse something beside the link.
type Option func(*task.Inputs) error

// WithData learns from a CSV or TSV file, which Parse reads to its end. The
// name stands for the file in links and messages.
func WithData(name string, content io.Reader) Option {
	return func(s *task.Inputs) (err error) {
		s.Data, err = readData(name, content)
		return err
	}
}

// WithTest tests on another file with the same columns, in place of rows held out from the data.
func WithTest(name string, content io.Reader) Option {
	return func(s *task.Inputs) (err error) {
		s.Test, err = readData(name, content)
		return err
	}
}

func readData(name string, content io.Reader) (*setup.File, error) {
	text, err := task.ReadData(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return setup.NewFile(name, text), nil
}

// WithModel trains on from a copy of the model, as it is when Parse is called.
// The link is laid over the model's own: it may give another target or length,
// and its samples counts those already learned.
func WithModel(m *Model) Option {
	return func(s *task.Inputs) error {
		switch {
		case m == nil || m.open == nil:
			return errors.New("WithModel was given no model")
		case m.open.Kind.Load == nil:
			return fmt.Errorf("%w: a model of %s cannot be copied, since its Kind has no Load", errors.ErrUnsupported, m.open.Kind.Label)
		}
		s.Model = m.open.Clone()
		return nil
	}
}

// Parse reads a link: a whole URL, or just its settings. Its error names each
// bad key and the values allowed.
func Parse(text string, options ...Option) (*Experiment, error) {
	var s task.Inputs
	for _, apply := range options {
		if err := apply(&s); err != nil {
			return nil, err
		}
	}
	t, err := task.New(link.Parse(text), s)
	if err != nil {
		return nil, err
	}
	return &Experiment{t}, nil
}

// Link is the experiment's link, in its usual order and spelling.
func (e *Experiment) Link() string { return e.task.Experiment.Shared().String() }

// Notes are the warnings and decisions of the data's reader, for the user to see.
func (e *Experiment) Notes() []string { return append([]string(nil), e.task.Notes...) }

// Run makes all the link's runs, on all cores. A run that diverges is no error:
// its result says so, and the others go on.
func (e *Experiment) Run(ctx context.Context) (*result.Report, error) {
	brief := *e.task
	brief.Brief = true // a report's curves have no test errors
	done, err := brief.Do(ctx, nil)
	if err != nil {
		return nil, err
	}
	return done.Report, nil
}

// Train runs a link of one lane and one run, and gives its model; with the default lanes, the first one's.
// A run that
// diverges leaves none, and the error is then a [learner.ErrDiverged].
func (e *Experiment) Train(ctx context.Context) (*Model, error) {
	if err := e.task.Single(); err != nil {
		return nil, err
	}
	done, err := e.task.Do(ctx, nil)
	if err != nil {
		return nil, err
	}
	m, err := done.Firsts[0].Save()
	if err != nil {
		return nil, divergence{err}
	}
	return &Model{stream.Open(m)}, nil
}

// divergence is a learner.ErrDiverged that already has its words.
type divergence struct{ error }

func (divergence) Unwrap() error { return learner.ErrDiverged }
