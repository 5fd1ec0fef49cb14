// Package stream keeps a model open to samples that come from outside any
// experiment, one at a time. `fieldlab stream` and the JavaScript module are two
// faces of it, and package sim makes its new models here.
package stream

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/learner"
)

// Stream is an open model.
type Stream struct {
	*run.Saved
	// columns are the inputs as the user has them, where a category is one. The others have no levels.
	columns []datafile.Category
	// Categorical tells whether any has levels.
	Categorical bool
	taught      bool
	// diverged is why the model can neither learn nor be saved any more.
	diverged error
}

// Open takes a model over.
func Open(model *run.Saved) *Stream {
	s := &Stream{Saved: model}
	for _, name := range model.Columns() {
		c := model.Category(name)
		s.columns, s.Categorical = append(s.columns, c), s.Categorical || c.Levels != nil
	}
	return s
}

// Request asks at X, which has an entry for each of the Columns, and then learns Y unless that is nil.
type Request struct {
	X, Y []float64
	// Words stand in for some of X, by their places.
	Words    map[int]string
	Gradient bool
}

// Reply is what the model said before it learned, with an entry for each output.
type Reply struct {
	Predictions []learner.Prediction
	// Gradient is nil unless it was asked for.
	Gradient [][]float64
}

// Answer carries a request out. One that is refused changes nothing.
func (s *Stream) Answer(r Request) (reply Reply, err error) {
	if r.X, err = s.inputs(r); err != nil {
		return reply, err
	}
	if err := s.check(r); err != nil {
		return reply, err
	}
	if reply.Predictions, err = s.Models.Predict(r.X); err == nil && r.Gradient {
		reply.Gradient, err = s.Models.Gradient(r.X)
	}
	if err != nil || r.Y == nil {
		return reply, err
	}
	if !s.taught {
		s.taught = true
		s.KeepAdapting()
	}
	if _, err = s.Learn(r.X, r.Y); errors.Is(err, learner.ErrDiverged) {
		s.diverged = err
	}
	return reply, err
}

// inputs turns a request's columns into the learners' inputs. A category's level may be a number, too.
func (s *Stream) inputs(r Request) ([]float64, error) {
	if len(r.X) != len(s.columns) {
		return nil, fmt.Errorf("x has %s, and the model has %s", words.Count(len(r.X), "value"), words.Count(len(s.columns), "input"))
	}
	if !s.Categorical && r.Words == nil {
		return r.X, nil
	}
	cells := make([]string, len(r.X))
	for i, value := range r.X {
		word, isWord := r.Words[i]
		if cells[i] = word; !isWord {
			cells[i] = words.Exact(value)
		} else if s.columns[i].Levels == nil {
			return nil, fmt.Errorf("x[%d] is %s, and must be a number", i, words.Quote(word))
		}
	}
	return s.Code(cells)
}

func (s *Stream) check(r Request) error {
	// As the learners see them, samples are held to the limits of an experiment's.
	const largestInput = 1e12
	inputs := s.Models[0].Inputs
	switch {
	case r.Y != nil && len(r.Y) != len(s.Models):
		return fmt.Errorf("y has %s, and the model has %s", words.Count(len(r.Y), "value"), words.Count(len(s.Models), "output"))
	case r.Y != nil && s.Models[0].Frozen:
		return learner.ErrFrozen
	case r.Y != nil && s.diverged != nil:
		return s.diverged
	}
	for i, value := range r.X {
		if !vector.Finite(value) || r.Y != nil && math.Abs(inputs[i].In(value)) > largestInput {
			return unusable("x", i, value)
		}
	}
	for k, value := range r.Y {
		if !(math.Abs(s.Models[k].Output.In(value)) <= problem.Largest) {
			return unusable("y", k, value)
		}
	}
	return nil
}

func unusable(name string, i int, value float64) error {
	if !vector.Finite(value) {
		return fmt.Errorf("%s[%d] is %v, and must be a finite number", name, i, value)
	}
	return fmt.Errorf("%s[%d] is %v, which is too far outside its range to learn from", name, i, value)
}

// Save writes the model file. A link that the model has outrun is lengthened, so that a run can take the model on.
func (s *Stream) Save() ([]byte, error) {
	if s.diverged != nil {
		return nil, fmt.Errorf("there is no model to save: %w", s.diverged)
	}
	const longestRun = 1e8
	saved := *s.Saved
	if length, _ := strconv.Atoi(s.Link.Get("samples")); length < s.Seen && (length > 0 || s.Link.Get("file") == fileName) {
		saved.Link = s.Link.With("samples", strconv.Itoa(min(s.Seen, longestRun)))
	}
	return saved.Encode()
}
