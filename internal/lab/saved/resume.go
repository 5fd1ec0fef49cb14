package saved

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/learner"
)

// Overlay lays a link over a model's own. It may give another target, seed or length,
// but the learner keeps its settings, and the model its columns.
func Overlay(m *model.Model, given link.Pairs) (link.Pairs, error) {
	own := link.Parse(m.Link)
	oldLane, newLane := experiment.LanesNamed(own), experiment.LanesNamed(given)
	if len(oldLane) != 1 || len(newLane) > 1 {
		return nil, errors.New("a model is one lane, and so its link may name only one")
	}
	lane := append(newLane, oldLane...)[0]
	pairs := edit.MoveLane(own, oldLane[0], lane)
	for _, pair := range given {
		if id, _, _ := strings.Cut(pair.Key, "."); id == lane && !edit.Agrees(pairs, pair) {
			return nil, fmt.Errorf("%s=%s: a saved model keeps the learner and the settings that it was made with (%s)",
				pair.Key, pair.Value, pairs.Keep(func(key string) bool { return key == id || strings.HasPrefix(key, id+".") }))
		}
	}
	if scale := given.Get("scale"); scale != "" && !strings.EqualFold(scale, cmp.Or(own.Get("scale"), "auto")) {
		return nil, fmt.Errorf("scale=%s: a saved model keeps the scaling that it was made with", words.Shorten(scale))
	}
	pairs = edit.Overlay(pairs, given)
	if !setup.HasData(pairs) || !setup.HasData(own) {
		return pairs, nil
	}
	// Find the same columns again, wherever they stand in the file, and code them alike.
	for key, names := range map[string][]string{"inputs": m.Inputs.Names(), "output": m.Outputs.Names()} {
		if pairs.Get(key) == "" {
			pairs = pairs.With(key, link.JoinNames(names))
		}
	}
	if levels := slices.Concat(m.Inputs, m.Outputs).Levels(); levels != nil {
		pairs = pairs.With("categories", link.JoinNames(levels))
	}
	return pairs, nil
}

// Continue gives the experiment in which a model, if any, trains on. Unless the link gives its length,
// another table is learned for as long as a new model would learn it, and the run is no
// shorter than what the model has had. As with Resolve, its Err says what is bad in the link.
func Continue(r *experiment.Resolver, m *model.Model, given link.Pairs) (*experiment.Experiment, error) {
	if m == nil {
		return r.Resolve(given), nil
	}
	pairs, err := Overlay(m, given)
	if err != nil {
		return nil, err
	}
	if setup.HasData(given) && !given.Has("encoding") && r.File != nil && r.File.IsUTF8() {
		pairs = pairs.Without("encoding")
	}
	e := r.Resolve(pairs.Without("at"))
	if order := datesKey(m, e); order != "" && !given.Has("dates") {
		pairs = pairs.With("dates", order)
		e = r.Resolve(pairs.Without("at"))
	}
	if length := m.Seen; !given.Has("samples") && e.Err() == nil {
		if otherTable(m, e) && !m.Frozen {
			length += r.Resolve(pairs.Without("samples", "at")).Samples()
		}
		if length > e.Samples() || length > m.Seen {
			pairs = pairs.With("samples", strconv.Itoa(min(length, experiment.MaxSamples)))
		}
	}
	if e = r.Resolve(pairs); e.Wanted != "" {
		e.Link = pairs
	}
	return e, nil
}

// datesKey is the value of dates with which a table's numbers, such as 202412, are read as the model has had them. It is "" if they are already.
func datesKey(m *model.Model, e *experiment.Experiment) string {
	d := e.Problem.Data
	for i := 0; d != nil && i < min(len(d.Columns), len(m.Inputs)); i++ {
		switch order, isDate := d.Dates[d.Columns[i]]; {
		case m.Inputs[i].Type == model.Date && !isDate:
			return m.Inputs[i].Order
		case m.Inputs[i].Type == model.Number && order != "":
			return datafile.None
		}
	}
	return ""
}

// otherTable reports whether an experiment has a table that the model's run did not.
func otherTable(m *model.Model, e *experiment.Experiment) bool {
	own := link.Parse(m.Link)
	if was := setup.Fingerprint(own); was != "" {
		return e.Problem.Data != nil && was != e.Setup.Survey.Fingerprint && was != setup.Fingerprint(e.Link)
	}
	return e.Problem.Data != nil && own.Get("file") != e.Setup.File
}

// Fits says why a model cannot go on in an experiment's first lane, if it cannot.
func Fits(m *model.Model, e *experiment.Experiment) error {
	inputs, outputs := m.Inputs.Features(), m.Outputs.Names()
	switch lane, w := e.Lanes[0], e.Problem.World; {
	case lane.Kind != m.Kind:
		return fmt.Errorf("the model is %s, and its link says %s", m.Kind.Label, lane.Kind.Label)
	case m.Agent() == nil && w != nil:
		return fmt.Errorf("the model is no agent, so it cannot act in fn=%s", w.Name)
	case m.Agent() != nil && w == nil:
		return errors.New("the model is an agent, so it needs a world, such as fn=car, or else fieldlab stream")
	case m.World() != nil && m.World() != w:
		return fmt.Errorf("the agent was made for fn=%s, and cannot act in fn=%s", m.World().Name, w.Name)
	case w != nil && !model.Suits(m.Agent(), w):
		return fmt.Errorf("the agent has %d state variables and %d actions, and fn=%s has %d and %d", len(inputs), m.Agent().Task().Actions, w.Name, len(w.State), len(w.Actions))
	case len(e.Problem.Inputs) != len(inputs):
		return fmt.Errorf("the model takes %d inputs, and the target has %d", len(inputs), len(e.Problem.Inputs))
	case len(e.Problem.Outputs) != len(outputs):
		return fmt.Errorf("the model has %s, and the target has %d", words.Count(len(outputs), "output"), len(e.Problem.Outputs))
	case !slices.Equal(m.Classes(), e.Problem.Classes):
		return fmt.Errorf("the model predicts %s, and the target has %s", predicted(m.Classes()), predicted(e.Problem.Classes))
	case misplaces(outputs, e.Problem.Outputs):
		return fmt.Errorf("the target has the model's outputs in another order; give output=%s", link.JoinNames(m.Outputs.Names()))
	case misplaces(inputs, e.Problem.Inputs):
		return fmt.Errorf("the target has the model's inputs in another order; give inputs=%s", link.JoinNames(m.Inputs.Names()))
	case e.Stop() > m.Seen && m.Frozen:
		return learner.ErrFrozen
	case e.Stop() < m.Seen:
		return fmt.Errorf("the model has already learned %d samples; samples and at count those too, so they must be at least that", m.Seen)
	}
	return nil
}

func predicted(classes []string) string {
	if classes == nil {
		return "numbers"
	}
	return "the classes " + strings.Join(classes, ", ")
}

// misplaces reports whether a column has the name of another of the model's.
func misplaces(names []string, columns []problem.Axis) bool {
	for i, axis := range columns {
		if axis.Name != names[i] && slices.Contains(names, axis.Name) {
			return true
		}
	}
	return false
}

// Resume goes on from a copy of a model, in an experiment that Continue gave. A learner
// that meets another target is not held to the end phase that was planned for the first.
func Resume(m *model.Model, e *experiment.Experiment) (*run.Run, error) {
	if err := Fits(m, e); err != nil {
		return nil, err
	}
	m = m.Clone()
	if otherTarget(m, e) && e.Stop() > m.Seen {
		m.KeepAdapting()
	}
	return run.Resume(e, e.Lanes[0], m, otherTable(m, e) || (e.Problem.Data == nil) == setup.HasData(link.Parse(m.Link)))
}

func otherTarget(m *model.Model, e *experiment.Experiment) bool {
	own := link.Parse(m.Link)
	return otherTable(m, e) || slices.ContainsFunc([]string{"fn", "formula", "domain", "then"}, func(key string) bool { return own.Get(key) != e.Link.Get(key) })
}
