package stream

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/problem"
)

// fileName stands in the link of a model that was made from ranges alone. Like one from
// a large data file, it has learned from samples that its link does not hold.
const fileName = "stream"

// Example is the settings of a new model, for messages and the help.
const Example = "a=lwpr&domain=0:1,0:10&range=-5:5"

// New makes a model that has learned nothing. Its settings name one learner, and
// either give the ranges of its inputs and outputs, or a target whose columns it is to have.
func New(settings link.Pairs) (model *run.Saved, err error) {
	if len(experiment.LanesNamed(settings)) == 0 {
		return nil, errors.New("a new model needs its learner, the ranges of its inputs and those of its outputs, as in " + Example)
	}
	if slices.ContainsFunc(source.TargetKeys, settings.Has) && !settings.Has("range") {
		model, err = untrained(settings)
	} else {
		model, err = fromRanges(settings)
	}
	if err == nil {
		model.KeepAdapting()
	}
	return model, err
}

func untrained(settings link.Pairs) (*run.Saved, error) {
	t, err := task.New(settings, nil, nil)
	if err == nil {
		err = t.Single()
	}
	if err != nil {
		return nil, err
	}
	for _, search := range []string{"fair", "tune"} {
		if t.Experiment.Link.Get(search) == "1" {
			return nil, fmt.Errorf("%s=1: a new model has no samples to search with; give the settings that a run has found", search)
		}
	}
	r, err := run.New(t.Experiment, t.Experiment.Lanes[0], t.Experiment.Seeds()[0])
	if err != nil {
		return nil, err
	}
	return r.Save()
}

// fromRanges lets a flat formula stand in for the target while the defaults are derived.
func fromRanges(settings link.Pairs) (*run.Saved, error) {
	own := settings.Without("domain", "range", "inputs", "output", "outputs")
	for _, pair := range own {
		if !ofLane(pair.Key) && !slices.Contains([]string{"v", "seed", "samples"}, pair.Key) {
			return nil, fmt.Errorf("%s: a model that is made from ranges takes only domain, range, inputs, outputs, seed, samples, and a learner with its settings, as in a=lwpr&a.memory=5000", words.Quote(pair.Key))
		}
	}
	inputs, inputsErr := columns(settings, "domain", "input", settings.Get("inputs"), "x", 64)
	outputs, outputsErr := columns(settings, "range", "output", cmp.Or(settings.Get("outputs"), settings.Get("output")), "f", 32)
	if err := cmp.Or(inputsErr, outputsErr); err != nil {
		return nil, err
	}
	flat := slices.Repeat([]string{"0*x" + strconv.Itoa(len(inputs))}, len(outputs))
	model, err := untrained(own.With("formula", strings.Join(flat, ";")).With("domain", settings.Get("domain")))
	if err != nil {
		return nil, err
	}
	for k, m := range model.Models {
		for i, axis := range inputs {
			m.Inputs[i].Name = axis.Name
		}
		m.Output = run.Column{Name: outputs[k].Name, Offset: outputs[k].At(0.5), Scale: (outputs[k].High - outputs[k].Low) / 2}
	}
	names := slices.Concat(model.Models.InputNames(), model.Models.OutputNames())
	for i, name := range names {
		if slices.Index(names, name) != i {
			return nil, fmt.Errorf("two columns have the name %s", words.Quote(name))
		}
	}
	model.Link = model.Link.Without("formula", "domain").With("file", fileName).With("inputs", link.JoinNames(names[:len(inputs)]))
	if len(outputs) == 1 {
		model.Link = model.Link.With("output", outputs[0].Name)
	} else {
		model.Link = model.Link.With("outputs", link.JoinNames(names[len(inputs):]))
	}
	return model, nil
}

func ofLane(key string) bool {
	id, _, _ := strings.Cut(key, ".")
	return len(experiment.LanesNamed(link.Pairs{{Key: id}})) > 0
}

// columns reads the ranges under a key, with their names. One range serves for all the names.
func columns(settings link.Pairs, key, noun, named, letter string, most int) ([]problem.Axis, error) {
	if settings.Get(key) == "" {
		return nil, fmt.Errorf("a new model needs %s, with low:high for each %s, as in %s", key, noun, Example)
	}
	refuse := func(cause error) ([]problem.Axis, error) {
		return nil, link.Fault{Key: key, Value: settings.Get(key), Cause: cause}
	}
	ranges, err := source.Ranges(settings.Get(key))
	if err != nil {
		return refuse(err)
	}
	names := link.Names(named)
	axes := make([]problem.Axis, cmp.Or(len(names), len(ranges)))
	switch {
	case len(ranges) != 1 && len(ranges) != len(axes):
		return refuse(fmt.Errorf("it has %d ranges, for %s; give one range, or one for each", len(ranges), words.Count(len(axes), noun)))
	case len(axes) > most:
		return refuse(fmt.Errorf("there are %d %ss, and the limit is %d", len(axes), noun, most))
	}
	for i := range axes {
		r := ranges[i%len(ranges)]
		if max(-r[0], r[1]) > problem.Largest || r[1]-r[0] < 1/problem.Largest {
			return refuse(fmt.Errorf("the range %g:%g is too large or too narrow to compute with", r[0], r[1]))
		}
		switch axes[i] = (problem.Axis{Name: letter + strconv.Itoa(i+1), Low: r[0], High: r[1]}); {
		case len(names) > 0:
			axes[i].Name = names[i]
		case len(axes) == 1:
			axes[i].Name = letter
		}
	}
	return axes, nil
}

// Agrees refuses settings that say more than a saved model does already.
func Agrees(model *run.Saved, settings link.Pairs) error {
	for _, pair := range settings {
		if !ofLane(pair.Key) && pair.Key != "v" {
			return fmt.Errorf("%s: a saved model keeps the columns and the settings that it was made with", words.Quote(pair.Key))
		}
	}
	_, err := model.Continue(settings)
	return err
}
