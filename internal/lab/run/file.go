package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/sim/learner"
)

const (
	fileFormat  = "fieldlab-model"
	fileVersion = 1
	// MaxFileBytes is the size of the largest model file that is read.
	MaxFileBytes = 512 << 20
	// These leave room to count on, and to sum a window of errors.
	mostSeen    = math.MaxInt / 2
	largestMiss = 1e300
)

// Saved is a model with the run that trained it.
type Saved struct {
	// Link is the run's lane alone, with its seed.
	Link  link.Pairs
	Model *Model
	Progress
}

// file is Saved as JSON. docs/models.md describes it.
type file struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	Link     string          `json:"link"`
	Learner  string          `json:"learner"`
	Inputs   []Column        `json:"inputs"`
	Output   Column          `json:"output"`
	Progress Progress        `json:"progress"`
	State    json.RawMessage `json:"state"`
}

// Save takes the run as it stands. The result shares the run's model.
func (r *Run) Save() (*Saved, error) {
	if r.Failure != "" {
		return nil, errors.New("there is no model to save: " + r.Failure)
	}
	pairs := r.Experiment.Alone(r.Lane).With("seed", words.Exact(float64(r.Seed)))
	return &Saved{pairs, r.Model, r.Progress}, nil
}

// Clone returns a copy that learns on its own.
func (s *Saved) Clone() *Saved {
	state := (&State{Model: s.Model, Progress: s.Progress}).clone()
	return &Saved{s.Link, state.Model, state.Progress}
}

// Predict answers at a point from outside any experiment, which may lie so far
// out that the answer is beyond the range of numbers.
func (s *Saved) Predict(x []float64) (learner.Prediction, error) {
	p, err := s.Model.Predict(x)
	if err == nil && !vector.Finite(p.Value) {
		return learner.Prediction{}, fmt.Errorf("%w: an input is too large to compute with", learner.ErrSample)
	}
	return p, err
}

// Learn trains the model on one more sample, from outside any experiment.
func (s *Saved) Learn(x []float64, y float64) (float64, error) {
	predicted, err := s.Model.Learn(x, y)
	if err == nil {
		s.record(math.Abs(y - predicted))
	}
	return predicted, err
}

// errTooLarge keeps Encode from writing what Decode would refuse.
var errTooLarge = fmt.Errorf("the model is larger than the limit of %d MB for a model file: lower pop, or choose a simpler model", MaxFileBytes>>20)

// Encode writes a model file.
func (s *Saved) Encode() ([]byte, error) {
	state, err := s.Model.Learner.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if len(state) > MaxFileBytes { // before it is copied
		return nil, errTooLarge
	}
	text, err := json.Marshal(file{fileFormat, fileVersion, s.Link.String(), s.Model.Kind.Name, s.Model.Inputs, s.Model.Output, s.Progress, state})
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
		return nil, fmt.Errorf("the model has version %d, and this Fieldlab reads version %d: use a newer Fieldlab", f.Version, fileVersion)
	case err != nil && bytes.Contains(text, []byte(fileFormat)):
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	case f.Format != fileFormat:
		return nil, errors.New("it is not a Fieldlab model file")
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	}
	m := &Model{Kind: kinds.Named(f.Learner), Inputs: f.Inputs, Output: f.Output}
	if m.Learner, err = m.Kind.Load(f.State); err != nil {
		return nil, err
	}
	if _, err := m.Learner.Predict(make([]float64, len(m.Inputs))); err != nil {
		return nil, fmt.Errorf("%w: its learner does not take its %d inputs", learner.ErrDamaged, len(m.Inputs))
	}
	return &Saved{link.Parse(f.Link), m, f.Progress}, nil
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
	case len(f.Inputs) == 0 || slices.ContainsFunc(append(f.Inputs, f.Output), func(c Column) bool { return c.Scale <= 0 }):
		return errors.New("its columns or their scales are missing")
	case len(p.Walk) != len(f.Inputs) || slices.ContainsFunc(p.Walk, func(u float64) bool { return u < 0 || u > 1 }):
		return errors.New("its random walk does not fit its inputs")
	case p.Seen < last || p.Seen > mostSeen || len(p.Recent) != min(p.Seen, errorWindow):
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
