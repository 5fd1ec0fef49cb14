package sim

import (
	"errors"
	"fmt"
	"io"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/stream"
	"fieldlab/internal/lab/task"
	"fieldlab/sim/learner"
)

// Model is a trained learner with the names and scaling of its columns. It is
// not safe for concurrent use, not even for predicting.
type Model struct{ saved *run.Saved }

// NewModel makes a model that has learned nothing, from the settings of `fieldlab stream`: a
// learner, and the ranges of its inputs and outputs, as in "a=lwpr&domain=0:1,0:10&range=-5:5".
func NewModel(settings string) (*Model, error) {
	saved, err := stream.New(link.Parse(settings))
	if err != nil {
		return nil, err
	}
	return &Model{saved}, nil
}

// LoadModel reads a model file. A damaged one gives a [learner.ErrDamaged].
func LoadModel(r io.Reader) (*Model, error) {
	saved, err := task.ReadModel(r)
	if err != nil {
		return nil, err
	}
	return &Model{saved}, nil
}

// Save writes the model file.
func (m *Model) Save(w io.Writer) error {
	text, err := m.saved.Encode()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// SavePredictOnly writes a model file that gives the same predictions, and is
// far smaller for Split and the forest. Loaded, it refuses to learn with [learner.ErrFrozen].
func (m *Model) SavePredictOnly(w io.Writer) error { return (&Model{saved: m.saved.Frozen()}).Save(w) }

// Inputs names the inputs, in the order in which Predict and Learn take them.
// A category of more than two levels has an input for each, such as clay=red.
func (m *Model) Inputs() []string { return m.saved.Models.InputNames() }

// Code turns a row as a file has it, a number or a category's level for each input column,
// into the x that Predict and Learn take. A level never seen gives a [learner.ErrSample].
func (m *Model) Code(cells ...string) ([]float64, error) { return m.saved.Code(cells) }

// Output names what the model predicts, or the first of several outputs.
func (m *Model) Output() string { return m.Outputs()[0] }

// Outputs names the outputs, in the order of PredictAll, LearnAll and Gradient.
func (m *Model) Outputs() []string { return m.saved.Models.OutputNames() }

// Samples counts the samples that the model has learned.
func (m *Model) Samples() int { return m.saved.Seen }

// PredictAll answers at x for each output, and changes nothing. An x of the
// wrong length, or one that is not finite, gives a [learner.ErrSample].
func (m *Model) PredictAll(x []float64) ([]learner.Prediction, error) {
	return m.saved.Models.Predict(x)
}

// LearnAll trains on one more sample, and returns the values that PredictAll
// would have given just before. Its errors are those of [learner.Learner].
func (m *Model) LearnAll(x, y []float64) ([]float64, error) { return m.saved.Learn(x, y) }

// Gradient gives a row for each output: the slope of its prediction at x along
// each input. A learner that has none gives an [errors.ErrUnsupported].
func (m *Model) Gradient(x []float64) ([][]float64, error) { return m.saved.Models.Gradient(x) }

// KeepAdapting lets XCSF breed for good, as `fieldlab stream` does, unless its
// link asks for an end phase. A run's model otherwise keeps the one planned for that run.
func (m *Model) KeepAdapting() { m.saved.KeepAdapting() }

// Predict is PredictAll for a model of one output.
func (m *Model) Predict(x []float64) (learner.Prediction, error) { return only(m.PredictAll(x)) }

// Learn is LearnAll for a model of one output.
func (m *Model) Learn(x []float64, y float64) (float64, error) {
	return only(m.LearnAll(x, []float64{y}))
}

func only[T any](all []T, err error) (one T, _ error) {
	switch {
	case err != nil:
		return one, err
	case len(all) > 1:
		return one, fmt.Errorf("%w: the model has %d outputs, so use PredictAll", errors.ErrUnsupported, len(all))
	}
	return all[0], nil
}
