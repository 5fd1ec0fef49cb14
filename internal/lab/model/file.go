package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/sim/learner"
)

const (
	fileFormat = "fieldlab-model"
	// FileVersion is the version that is written. Package upgrade reads the earlier ones.
	FileVersion = 3
	// MaxFileBytes is the size of the largest model file.
	MaxFileBytes = 512 << 20
)

// ErrEarlier is Decode's answer to a file of an earlier version.
var ErrEarlier = errors.New("the model file has an earlier version")

// File is a Model as JSON. docs/models.md describes it. Its lists after Inputs have an entry for each predictor.
type File struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Link    string `json:"link"`
	Learner string `json:"learner"`
	Frozen  bool   `json:"predictOnly,omitempty"`
	Planned bool   `json:"planned,omitempty"`
	Acts    bool   `json:"acts,omitempty"`
	Columns struct {
		Inputs  Columns `json:"inputs"`
		Outputs Columns `json:"outputs"`
	} `json:"columns"`
	Inputs      []Scaling         `json:"inputs"`
	Outputs     []Scaling         `json:"outputs"`
	Widening    []float64         `json:"widening"`
	Temperature float64           `json:"temperature,omitempty"`
	Support     []support         `json:"support,omitempty"`
	Progress    Progress          `json:"progress"`
	Run         json.RawMessage   `json:"run,omitempty"`
	Intake      intake            `json:"intake,omitzero"`
	States      []json.RawMessage `json:"states"`
}

// errTooLarge keeps Encode from writing what Decode would refuse.
var errTooLarge = fmt.Errorf("the model is larger than the limit of %d MB for a model file: lower pop, choose a simpler model, or save it for predicting only", MaxFileBytes>>20)

// Encode writes the model's file. That of a Frozen one holds nothing that only learning needs.
func (m *Model) Encode() (text []byte, err error) {
	f := File{
		Format: fileFormat, Version: FileVersion, Link: m.Link, Learner: m.Kind.Name, Frozen: m.Frozen, Planned: m.Planned, Acts: m.Agent() != nil,
		Inputs: m.Predictors[0].Inputs, Temperature: m.Temperature, Progress: m.Progress, Run: m.Run,
	}
	f.Columns.Inputs, f.Columns.Outputs = m.Inputs, m.Outputs
	if !m.Frozen {
		f.Intake = m.intake
		if f.Intake.Ranging, err = m.intake.Ranging.saved(len(m.Predictors)); err != nil {
			return nil, err
		}
	}
	size := 0
	for _, p := range m.Predictors {
		marshal := p.Learner.MarshalJSON
		if l, can := p.Learner.(learner.Freezer); can && m.Frozen {
			marshal = l.MarshalFrozen
		}
		state, err := marshal()
		if err != nil {
			return nil, err
		}
		if size += len(state); size > MaxFileBytes { // before it is copied
			return nil, errTooLarge
		}
		f.Outputs, f.States, f.Widening = append(f.Outputs, p.Output), append(f.States, state), append(f.Widening, p.Widening)
		if p.support != nil {
			f.Support = append(f.Support, *p.support)
		}
	}
	text, err = json.Marshal(f)
	if text = append(text, '\n'); len(text) > MaxFileBytes {
		return nil, errTooLarge
	}
	return text, err
}

// Decode reads a model file of the present version.
func Decode(text []byte) (*Model, error) {
	if len(text) > MaxFileBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB for a model", MaxFileBytes>>20)
	}
	var f File
	switch err := Unmarshal(text, &f); {
	case f.Format == fileFormat && f.Version > FileVersion:
		return nil, fmt.Errorf("the model has version %d, and this Fieldlab reads versions up to %d: use a newer Fieldlab", f.Version, FileVersion)
	case err != nil && bytes.Contains(text, []byte(fileFormat)):
		return nil, Damaged(err)
	case f.Format != fileFormat:
		return nil, errors.New("it is not a Fieldlab model file")
	case f.Version < 1:
		return nil, Damaged(errors.New("it has no version"))
	case f.Version < FileVersion:
		return nil, ErrEarlier
	}
	return f.Open()
}

// Unmarshal reads JSON, which an editor may have saved with a byte-order mark.
func Unmarshal(text []byte, into any) error {
	return json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), into)
}

// Damaged makes a learner.ErrDamaged of its cause.
func Damaged(cause error) error { return fmt.Errorf("%w: %w", learner.ErrDamaged, cause) }

// Open checks the file, and loads its learners.
func (f *File) Open() (*Model, error) {
	if err := f.check(); err != nil {
		return nil, Damaged(err)
	}
	m := &Model{
		Kind: kinds.Named(f.Learner), Inputs: f.Columns.Inputs, Outputs: f.Columns.Outputs, Progress: f.Progress,
		Frozen: f.Frozen, Planned: f.Planned, Link: f.Link, Run: f.Run, Temperature: f.Temperature, intake: f.Intake,
	}
	kind, inputs := m.Kind, len(f.Inputs)
	load := func(state []byte) (learner.Learner, error) {
		read := kind.Load
		if f.Acts {
			read = func(state []byte) (learner.Learner, error) { return loadActor(kind, state) }
		}
		l, err := read(state)
		if err != nil {
			return nil, err
		}
		if _, err := l.Predict(make([]float64, inputs)); err != nil {
			return nil, Damaged(fmt.Errorf("its learner does not take its %d inputs", inputs))
		}
		if c, can := l.(classifier); kind.Classifies && m.Classes() != nil && (!can || len(c.Probabilities(make([]float64, inputs))) != len(m.Classes())) {
			return nil, Damaged(fmt.Errorf("its learner does not have its %d classes", len(m.Classes())))
		}
		return l, nil
	}
	for k, output := range f.Outputs {
		l, err := load(f.States[k])
		if err != nil {
			return nil, err
		}
		p := &Predictor{Learner: l, Inputs: f.Inputs, Output: output, Widening: f.Widening[k]}
		if len(f.Support) > 0 {
			p.support = new(append(support{}, f.Support[k]...))
		}
		m.Predictors = append(m.Predictors, p)
	}
	if r := m.intake.Ranging; r != nil {
		r.newLearner = func(output int) (learner.Learner, error) { return load(r.Untrained[output]) }
	}
	return m, nil
}

func (f *File) check() error {
	// These leave room to count on, and to sum a window of errors.
	const mostSeen, largestMiss = math.MaxInt / 2, 1e300
	kind, outputs, p := kinds.Named(f.Learner), len(f.Outputs), f.Progress
	switch {
	case kind == nil:
		return fmt.Errorf("there is no learner %s", words.Quote(f.Learner))
	case kind.Load == nil:
		return fmt.Errorf("the learner %s has no way to load a model", words.Quote(f.Learner))
	case outputs == 0 || len(f.States) != outputs || f.Acts && outputs > 1:
		return errors.New("it does not have a learner for each output")
	case len(f.Inputs) == 0 || !all(slices.Concat(f.Inputs, f.Outputs), Scaling.sound):
		return errors.New("its columns or their scales are missing")
	case !all(slices.Concat(f.Columns.Inputs, f.Columns.Outputs), Column.sound),
		len(f.Columns.Inputs.Features()) != len(f.Inputs), len(Design{Kind: kind, Outputs: f.Columns.Outputs}.learned()) != outputs:
		return errors.New("its columns do not fit their scales")
	case !f.soundClasses():
		return errors.New("its classes or their temperature are out of range")
	case len(f.Widening) != outputs || slices.Min(f.Widening) < 1 || slices.Max(f.Widening) > mostWidening:
		return fmt.Errorf("its widening is not a number from 1 to %d for each output", mostWidening)
	case len(f.Support) > 0 && len(f.Support) != outputs,
		!all(f.Support, func(s support) bool { return len(s) == 0 || len(s) == len(f.Inputs)+1 && all(s, Range.sound) }):
		return errors.New("its support does not fit its columns")
	case p.Seen < 0 || p.Seen > mostSeen || len(p.Recent) != min(p.Seen, errorWindow)*len(f.Columns.Outputs):
		return errors.New("its count of samples does not fit its errors")
	case !all(p.Recent, func(miss float64) bool { return 0 <= miss && miss <= largestMiss }):
		return errors.New("its errors are negative or too large")
	case !f.Intake.sound(len(f.Inputs)+outputs, outputs):
		return errors.New("its intake does not fit its columns")
	}
	return nil
}

func (f *File) soundClasses() bool {
	outputs := f.Columns.Outputs
	if outputs.Levels() == nil {
		return true
	}
	classes := len(outputs[0].Levels)
	return len(outputs) == 1 && classes >= 2 && coldest <= f.Temperature && f.Temperature <= hottest &&
		all(f.Intake.Trials, func(logits []float64) bool { return len(logits) == classes })
}

func (r Range) sound() bool { return r.width() >= 0 && r.width() < 1e300 }

func (in *intake) sound(features, outputs int) bool {
	fits := func(row []float64) bool { return len(row) == features }
	if r := in.Ranging; r != nil && (len(r.Untrained) != outputs || !all(r.Rows, fits) || !all(r.Open, func(i int) bool { return 0 <= i && i < features })) {
		return false
	}
	ranges := in.Screen.Ranges
	return (len(ranges) == 0 || len(ranges) == features) && all(in.Screen.Held, fits) && (in.Needed == nil || len(in.Needed) == outputs) &&
		all(slices.Concat(in.Needed...), func(factor float64) bool { return 1 <= factor && factor <= mostWidening })
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}
