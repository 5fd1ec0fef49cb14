package sim

import (
	"io"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/task"
	"fieldlab/sim/learner"
)

// Model is a trained learner with the names and scaling of its columns. It is
// not safe for concurrent use, not even for predicting.
type Model struct{ saved *run.Saved }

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

// Inputs names the inputs, in the order in which Predict and Learn take them.
func (m *Model) Inputs() []string { return m.saved.Model.InputNames() }

// Output names what the model predicts.
func (m *Model) Output() string { return m.saved.Model.Output.Name }

// Samples counts the samples that the model has learned.
func (m *Model) Samples() int { return m.saved.Seen }

// Predict answers at x, and changes nothing. An x of the wrong length, or one
// that is not finite, gives a [learner.ErrSample].
func (m *Model) Predict(x []float64) (learner.Prediction, error) { return m.saved.Predict(x) }

// Learn trains on one more sample, and returns the value that Predict would have
// given just before. Its errors are those of [learner.Learner].
func (m *Model) Learn(x []float64, y float64) (float64, error) { return m.saved.Learn(x, y) }
