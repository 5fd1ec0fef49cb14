package run

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// Continue lays a link over the saved one, for training on. The link may give
// another target, seed or length, but the learner keeps its settings.
func (s *Saved) Continue(given link.Pairs) (link.Pairs, error) {
	pairs := s.Link
	oldLane, newLane := experiment.LanesNamed(pairs), experiment.LanesNamed(given)
	if len(oldLane) != 1 || len(newLane) > 1 {
		return nil, errors.New("a model is one lane, and so its link may name only one")
	}
	lane := oldLane[0]
	if len(newLane) == 1 {
		lane = newLane[0]
		pairs = experiment.MoveLane(pairs, oldLane[0], lane)
	}
	for _, pair := range given {
		if id, _, _ := strings.Cut(pair.Key, "."); id == lane && !experiment.Agrees(pairs, pair) {
			return nil, fmt.Errorf("%s=%s: a saved model keeps the learner and the settings that it was made with (%s)",
				pair.Key, pair.Value, pairs.Keep(func(key string) bool { return key == id || strings.HasPrefix(key, id+".") }))
		}
	}
	if scale := given.Get("scale"); scale != "" && !strings.EqualFold(scale, cmp.Or(s.Link.Get("scale"), "auto")) {
		return nil, fmt.Errorf("scale=%s: a saved model keeps the scaling that it was made with", words.Shorten(scale))
	}
	if levels := given.Get("categories"); levels != "" && levels != s.Link.Get("categories") {
		return nil, fmt.Errorf("categories=%s: a saved model keeps the categories that it was made with", words.Shorten(levels))
	}
	pairs = experiment.Overlay(pairs, given)
	// Find the same columns again, wherever they stand in the file.
	if hasData(pairs) && hasData(s.Link) {
		if pairs.Get("inputs") == "" {
			pairs = pairs.With("inputs", link.JoinNames(s.Columns()))
		}
		if pairs.Get("output") == "" && pairs.Get("outputs") == "" {
			if s.Link.Has("outputs") {
				return pairs.With("outputs", link.JoinNames(s.Models.OutputNames())), nil
			}
			pairs = pairs.With("output", s.Models[0].Output.Name)
		}
	}
	return pairs, nil
}

func hasData(pairs link.Pairs) bool { return pairs.Get("file") != "" || pairs.Get("data") != "" }

// InputNames lists the inputs' names, in order.
func (m *Model) InputNames() []string {
	names := make([]string, len(m.Inputs))
	for i, c := range m.Inputs {
		names[i] = c.Name
	}
	return names
}

// Fits says why the model cannot go on in a lane, if it cannot.
func (s *Saved) Fits(e *experiment.Experiment, lane *experiment.Lane) error {
	switch {
	case lane.Kind != s.Models.Kind():
		return fmt.Errorf("the model is %s, and its link says %s", s.Models.Kind().Label, lane.Kind.Label)
	case len(e.Problem.Inputs) != len(s.Models[0].Inputs):
		return fmt.Errorf("the model takes %d inputs, and the target has %d", len(s.Models[0].Inputs), len(e.Problem.Inputs))
	case len(e.Problem.Outputs) != len(s.Models):
		return fmt.Errorf("the model has %s, and the target has %d", words.Count(len(s.Models), "output"), len(e.Problem.Outputs))
	case misplaces(s.Models.OutputNames(), e.Problem.Outputs):
		return fmt.Errorf("the target has the model's outputs in another order; give outputs=%s", link.JoinNames(s.Models.OutputNames()))
	case misplaces(s.Models.InputNames(), e.Problem.Inputs):
		return fmt.Errorf("the target has the model's inputs in another order; give inputs=%s", link.JoinNames(s.Columns()))
	case e.Stop() > s.Seen && s.Models[0].Frozen:
		return learner.ErrFrozen
	case e.Stop() < s.Seen:
		return fmt.Errorf("the model has already learned %d samples; samples and at count those too, so they must be at least that", s.Seen)
	}
	return nil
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

// Resume goes on from a copy of the saved state, in an experiment whose link
// came from Continue.
func (s *Saved) Resume(e *experiment.Experiment, lane *experiment.Lane) (*Run, error) {
	if err := s.Fits(e, lane); err != nil {
		return nil, err
	}
	own := s.Clone()
	r := start(e, lane, e.Seeds()[0], State{Models: own.Models, Progress: own.Progress})
	r.origin = &Saved{Link: s.Link, Progress: Progress{Seen: s.Seen}}
	return r, nil
}
