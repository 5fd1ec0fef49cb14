// Package stream keeps a model open to samples that come from outside any experiment.
// `fieldlab stream`, the JavaScript module and package sim are faces of it.
package stream

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/saved"
	"fieldlab/sim/learner"
)

// Stream is an open model.
type Stream struct {
	*model.Model
	// settings are those of a new model. Until it is shaped, they leave the number of
	// its columns open, and each request decides it anew. The first with outputs settles it.
	settings link.Pairs
	shaped   bool
	// diverged is why the model can neither learn nor be saved any more.
	diverged error
}

// Open takes a model over.
func Open(m *model.Model) *Stream { return &Stream{Model: m, shaped: true} }

// Request asks at some inputs, and then learns Y unless that is nil.
type Request struct {
	// X has a number for each input column. If any is given as text, Cells has them all instead.
	// YCells is the same for Y, and only a class may be text.
	X, Y          []float64
	Cells, YCells []string
	Gradient      bool
}

// Reply is what the model said before it learned, with an entry for each output.
type Reply struct {
	model.Reply
	// Gradient is nil unless it was asked for.
	Gradient [][]float64
}

// Answer carries a request out. One that is refused changes nothing.
func (s *Stream) Answer(r Request) (Reply, error) {
	x, err := s.features(&r)
	if err != nil {
		return Reply{}, err
	}
	return s.AnswerAt(x, r.Y, r.Gradient)
}

// features checks a request, and codes its inputs. A class in Y becomes its index.
func (s *Stream) features(r *Request) (x []float64, err error) {
	given := max(len(r.X), len(r.Cells))
	if err := s.Fit(given, len(r.Y)); err != nil {
		return nil, err
	}
	switch {
	case given != len(s.Inputs):
		return nil, fmt.Errorf("x has %s, and the model has %s", words.Count(given, "value"), words.Count(len(s.Inputs), "input"))
	case r.Y != nil && len(r.Y) != len(s.Outputs):
		return nil, fmt.Errorf("y has %s, and the model has %s", words.Count(len(r.Y), "value"), words.Count(len(s.Outputs), "output"))
	}
	if x = r.X; r.Cells == nil && !s.Inputs.Plain() {
		for _, value := range r.X {
			r.Cells = append(r.Cells, words.Exact(value))
		}
	}
	if r.Cells != nil {
		if x, err = s.Inputs.Code(r.Cells); err != nil {
			return nil, err
		}
	}
	if err := s.codeClass(r); err != nil {
		return nil, err
	}
	return x, s.Check(x, r.Y)
}

// codeClass finds a class by its text, or by the spelling of its number.
func (s *Stream) codeClass(r *Request) error {
	if at := slices.IndexFunc(r.Y, math.IsNaN); s.Classes() == nil && r.YCells != nil {
		return fmt.Errorf("y[%d] is %s, and must be a number", at, words.Shorten(strconv.Quote(r.YCells[at])))
	} else if s.Classes() == nil || r.Y == nil {
		return nil
	}
	class, err := s.ClassOf(append(r.YCells, words.Exact(r.Y[0]))[0])
	r.Y = []float64{float64(class)}
	return err
}

// Shaped reports whether the number of the model's columns is settled.
func (s *Stream) Shaped() bool { return s.shaped || s.Seen > 0 }

// Fit gives a new model so many inputs and outputs, if its settings have left that open.
func (s *Stream) Fit(inputs, outputs int) error {
	if s.Shaped() || inputs == len(s.Inputs) && (outputs == 0 || outputs == len(s.Outputs)) {
		return nil
	}
	return s.shape(inputs, outputs)
}

// AnswerAt is Answer for inputs that are coded already.
func (s *Stream) AnswerAt(x, y []float64, gradient bool) (reply Reply, err error) {
	if gradient {
		if reply.Gradient, err = s.Gradient(x); err != nil {
			return reply, err
		}
	}
	switch {
	case y == nil:
		reply.Reply, err = s.Ask(x)
	case s.diverged != nil:
		err = s.diverged
	default:
		if reply.Reply, err = s.Take(x, y); errors.Is(err, learner.ErrDiverged) {
			s.diverged = err
		}
	}
	return reply, err
}

// Save writes the model file.
func (s *Stream) Save(predictOnly bool) ([]byte, error) {
	if s.diverged != nil {
		return nil, fmt.Errorf("there is no model to save: %w", s.diverged)
	}
	return saved.Encode(s.Model, predictOnly)
}
