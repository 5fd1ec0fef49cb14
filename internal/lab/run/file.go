package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/sim/learner"
)

const (
	fileFormat = "fieldlab-model"
	// A model of one output is still written as version 1, unless it is frozen.
	fileVersion = 2
	// MaxFileBytes is the size of the largest model file that is read.
	MaxFileBytes = 512 << 20
	// These leave room to count on, and to sum a window of errors.
	mostSeen    = math.MaxInt / 2
	largestMiss = 1e300
)

// Saved is a model with the run that trained it.
type Saved struct {
	// Link is the run's lane alone, with its seed.
	Link   link.Pairs
	Models Models
	Progress
}

// file is Saved as JSON. docs/models.md describes it.
type file struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Link    string   `json:"link"`
	Learner string   `json:"learner"`
	Inputs  []Column `json:"inputs"`
	// Version 1 has an Output and a State, and version 2 lists of them.
	Output   Column            `json:"output,omitzero"`
	Outputs  []Column          `json:"outputs,omitempty"`
	Progress Progress          `json:"progress"`
	State    json.RawMessage   `json:"state,omitempty"`
	States   []json.RawMessage `json:"states,omitempty"`
	// Widening has a number for each output, unless no confidence is widened.
	Widening []float64 `json:"widening,omitempty"`
	// Frozen marks a model for predicting only.
	Frozen bool `json:"predictOnly,omitempty"`
}

// Save takes the run as it stands. The result shares the run's model.
func (r *Run) Save() (*Saved, error) {
	if r.Failure != "" {
		return nil, errors.New("there is no model to save: " + r.Failure)
	}
	r.Calibrate()
	if r.origin != nil && r.origin.Seen == r.Seen { // it has learned nothing of this experiment
		return &Saved{r.origin.Link, r.Models, r.Progress}, nil
	}
	pairs := r.Experiment.Source.ForModel(r.Experiment.Alone(r.Lane)).With("seed", words.Exact(float64(r.Seed)))
	if p := r.Experiment.Problem; p.Changes() { // or a longer run would move it
		pairs = pairs.With("change", strconv.Itoa(p.Schedule.Change))
	}
	return &Saved{pairs, r.Models, r.Progress}, nil
}

// Clone returns a copy that learns on its own.
func (s *Saved) Clone() *Saved {
	state := (&State{Models: s.Models, Progress: s.Progress}).clone()
	return &Saved{s.Link, state.Models, state.Progress}
}

// Learn trains the model on one more sample, from outside any experiment, and
// gives what it predicted before.
func (s *Saved) Learn(x, y []float64) ([]float64, error) {
	predicted, err := s.Models.Learn(nil, x, y)
	if err == nil {
		s.record(y, predicted)
	}
	return predicted, err
}

// errTooLarge keeps Encode from writing what Decode would refuse.
var errTooLarge = fmt.Errorf("the model is larger than the limit of %d MB for a model file: lower pop, choose a simpler model, or save it for predicting only", MaxFileBytes>>20)

// Frozen is a view of the model for predicting only.
func (s *Saved) Frozen() *Saved {
	view := *s
	view.Models = nil
	for _, m := range s.Models {
		frozen := *m
		frozen.Frozen = true
		view.Models = append(view.Models, &frozen)
	}
	return &view
}

// Encode writes a model file.
func (s *Saved) Encode() ([]byte, error) {
	f := file{Frozen: s.Models[0].Frozen, Format: fileFormat, Version: fileVersion, Link: s.Link.String(), Learner: s.Models.Kind().Name, Inputs: s.Models[0].Inputs, Progress: s.Progress}
	size := 0
	for _, m := range s.Models {
		marshal := m.Learner.MarshalJSON
		if l, can := m.Learner.(learner.Freezer); can && f.Frozen {
			marshal = l.MarshalFrozen
		}
		state, err := marshal()
		if err != nil {
			return nil, err
		}
		if size += len(state); size > MaxFileBytes { // before it is copied
			return nil, errTooLarge
		}
		f.Outputs, f.States = append(f.Outputs, m.Output), append(f.States, state)
		f.Widening = append(f.Widening, max(1, m.Widening))
	}
	if slices.Max(f.Widening) == 1 {
		f.Widening = nil
	}
	if !f.Frozen && len(s.Models) == 1 {
		f.Version, f.Output, f.State, f.Outputs, f.States = 1, f.Outputs[0], f.States[0], nil, nil
	}
	text, err := json.Marshal(f)
	if text = append(text, '\n'); len(text) > MaxFileBytes {
		return nil, errTooLarge
	}
	return text, err
}

// Decode reads a model file.
func Decode(text []byte) (*Saved, error) {
	if len(text) > MaxFileBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB for a model", MaxFileBytes>>20)
	}
	var f file
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &f)
	switch {
	case f.Format == fileFormat && f.Version > fileVersion:
		return nil, fmt.Errorf("the model has version %d, and this Fieldlab reads versions up to %d: use a newer Fieldlab", f.Version, fileVersion)
	case err != nil && bytes.Contains(text, []byte(fileFormat)):
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	case f.Format != fileFormat:
		return nil, errors.New("it is not a Fieldlab model file")
	}
	if f.Version == 1 {
		f.Outputs, f.States = []Column{f.Output}, []json.RawMessage{f.State}
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	}
	saved := &Saved{Link: link.Parse(f.Link), Progress: f.Progress}
	for k, output := range f.Outputs {
		m := &Model{Kind: kinds.Named(f.Learner), Frozen: f.Frozen, Inputs: f.Inputs, Output: output}
		if len(f.Widening) > 0 {
			m.Widening = f.Widening[k]
		}
		if m.Learner, err = m.Kind.Load(f.States[k]); err != nil {
			return nil, err
		}
		if _, err := m.Learner.Predict(make([]float64, len(m.Inputs))); err != nil {
			return nil, fmt.Errorf("%w: its learner does not take its %d inputs", learner.ErrDamaged, len(m.Inputs))
		}
		saved.Models = append(saved.Models, m)
	}
	return saved, nil
}

func (f *file) check() error {
	p, last := f.Progress, 0
	for _, point := range p.Curve {
		if point.Sample <= last {
			return errors.New("its curve is out of order")
		}
		last = point.Sample
	}
	switch {
	case f.Version < 1:
		return errors.New("it has no version")
	case kinds.Named(f.Learner) == nil:
		return fmt.Errorf("there is no learner %s", words.Quote(f.Learner))
	case kinds.Named(f.Learner).Load == nil:
		return fmt.Errorf("the learner %s has no way to load a model", words.Quote(f.Learner))
	case !runsOnly(link.Parse(f.Link), f.Learner):
		return errors.New("its link does not name its learner as the one lane")
	case len(f.Outputs) == 0 || len(f.States) != len(f.Outputs):
		return errors.New("it does not have a learner for each output")
	case len(f.Widening) > 0 && (len(f.Widening) != len(f.Outputs) || slices.Min(f.Widening) < 1 || slices.Max(f.Widening) > mostWidening):
		return fmt.Errorf("its widening is not a number from 1 to %d for each output", mostWidening)
	case len(f.Inputs) == 0 || slices.ContainsFunc(slices.Concat(f.Inputs, f.Outputs), func(c Column) bool { return c.Scale <= 0 }):
		return errors.New("its columns or their scales are missing")
	case len(p.Walk) != len(f.Inputs) || slices.ContainsFunc(p.Walk, func(u float64) bool { return u < 0 || u > 1 }):
		return errors.New("its random walk does not fit its inputs")
	case p.Seen < last || p.Seen > mostSeen || len(p.Recent) != min(p.Seen, errorWindow)*len(f.Outputs):
		return errors.New("its count of samples does not fit its errors")
	case slices.ContainsFunc(append(p.Recent, p.Pending), func(miss float64) bool { return miss < 0 || miss > largestMiss }):
		return errors.New("its errors are negative or too large")
	}
	return nil
}

func runsOnly(pairs link.Pairs, kind string) bool {
	lanes := experiment.LanesNamed(pairs)
	return len(lanes) == 1 && pairs.Get(lanes[0]) == kind
}
