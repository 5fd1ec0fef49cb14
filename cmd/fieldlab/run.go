package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/stream"
	"fieldlab/internal/lab/task"
)

// runOptions are the flags of run.
type runOptions struct {
	json, predictOnly  bool
	data, test, load   string
	save, curves, plot string
	table              string
}

func runCommand(args []string) error {
	var o runOptions
	flags := newFlags("run")
	flags.BoolVar(&o.json, "json", false, "")
	flags.BoolVar(&o.predictOnly, "predict-only", false, "")
	for name, path := range map[string]*string{"data": &o.data, "test": &o.test, "load": &o.load, "save": &o.save, "curves": &o.curves, "plot": &o.plot, "table": &o.table} {
		pathFlag(flags, path, name)
	}
	settings, err := parseSettings(flags, args)
	if err != nil {
		return err
	}
	if o.predictOnly && o.save == "" {
		return usagef("--predict-only says how to save, so it needs --save FILE")
	}
	in, err := o.readInputs()
	if err != nil {
		return err
	}
	t, err := o.prepare(settings, in)
	// A model needs no data in order to be saved for predicting only.
	converts := errors.Is(err, task.ErrNoData) && in.Model != nil && o.predictOnly && len(settings) == 0 && o.curves+o.plot+o.table == ""
	if err != nil && !converts {
		return err
	}
	outputs, err := o.outputs()
	if err != nil {
		return err
	}
	if converts {
		return saveStream(stream.Open(in.Model), o.save, true)
	}
	t.Brief = o.curves+o.plot+o.save == ""
	done, err := t.Do(context.Background(), status.show)
	status.close()
	if err != nil {
		return err
	}

	// Files come first, and one failure does not cost the rest.
	var failures []error
	for _, out := range outputs {
		failures = append(failures, out.write(done))
	}
	return errors.Join(append(failures, o.report(done))...)
}

// prepare checks the settings, and tells what there is to know beforehand.
func (o runOptions) prepare(pairs link.Pairs, in task.Inputs) (*task.Task, error) {
	t, err := task.New(pairs, in)
	if fault, found := errors.AsType[link.Fault](err); found && (fault.Key == "file" || fault.Key == "testfile" && pairs.Get("file")+pairs.Get("data")+o.data+o.load != "") {
		return nil, errors.New(fault.Value + ": " + fault.Cause.Error()) // the data is at fault, not the link
	}
	switch {
	case errors.Is(err, task.ErrNoData):
		return nil, usagef("%w; give it with --data", err)
	case errors.Is(err, task.ErrNoTest):
		return nil, usagef("%w; give it with --test", err)
	case err != nil:
		return nil, usageError{err}
	}
	if err := t.Single(); err != nil && o.save != "" {
		return nil, usagef("--save: %w", err)
	}
	for _, note := range t.Notes {
		tell("%s", note)
	}
	if m := in.Model; m != nil && m.Frozen {
		tell("nothing is learned: the model was saved for predicting only")
	} else if m != nil && !o.predictOnly && m.Seen == t.Experiment.Stop() {
		tell("nothing is left to learn: the model has its %d samples already, and is only tested; to train on, give more, as in samples=%d", m.Seen, 2*max(m.Seen, 1))
	}
	return t, nil
}

func (o runOptions) readInputs() (in task.Inputs, err error) {
	if len(slices.DeleteFunc([]string{o.data, o.test, o.load}, func(path string) bool { return path != stdinName })) > 1 {
		return in, usagef("only one of --data, --test and --load can be standard input")
	}
	if o.load != "" {
		if in.Model, err = readFile(o.load, task.ReadModel); err != nil {
			return in, err
		}
	}
	if o.data != "" {
		in.Data, err = readData(o.data)
	}
	if o.test != "" && err == nil {
		in.Test, err = readData(o.test)
	}
	return in, err
}

func readData(path string) (*setup.File, error) {
	content, err := readFile(path, task.ReadData)
	if err != nil {
		return nil, err
	}
	return setup.NewFile(filepath.Base(shownName(path)), content), nil
}

func (o runOptions) report(done *task.Done) error {
	if !o.json {
		return emitText(tabulate(done))
	}
	for _, remark := range remarks(done) {
		tell("%s", remark)
	}
	return emitJSON(done.Report)
}
