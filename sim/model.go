package sim

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/stream"
	"fieldlab/internal/lab/task"
	"fieldlab/sim/learner"
)

// Model is a trained learner with the names and scaling of its columns. It is
// not safe for concurrent use, not even for predicting.
type Model struct{ open *stream.Stream }

// NewModel makes a model that has learned nothing, from the settings of `fieldlab stream`: a learner
// and, if they are known, the ranges of its inputs and outputs, as in "a=lwpr&domain=0:1,0:10&range=-5:5".
func NewModel(settings string) (*Model, error) {
	s, err := stream.New(link.Parse(settings))
	if err != nil {
		return nil, err
	}
	return &Model{s}, nil
}

// LoadModel reads a model file. A damaged one gives a [learner.ErrDamaged].
func LoadModel(r io.Reader) (*Model, error) {
	m, err := task.ReadModel(r)
	if err != nil {
		return nil, err
	}
	return &Model{stream.Open(m)}, nil
}

// Save writes the model file.
func (m *Model) Save(w io.Writer) error { return m.save(w, false) }

// SavePredictOnly writes a model file that gives the same predictions, and holds no training
// rows unless the learner is kNN. Loaded, it refuses to learn with [learner.ErrFrozen].
func (m *Model) SavePredictOnly(w io.Writer) error { return m.save(w, true) }

func (m *Model) save(w io.Writer, predictOnly bool) error {
	text, err := m.open.Save(predictOnly)
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// Inputs names the inputs, in the order in which Predict and Learn take them.
// A category of more than two levels has an input for each, such as clay=red.
func (m *Model) Inputs() []string { return m.open.Inputs.Features() }

// Code turns a row as a file has it, with a number, a date or a category's level for each input
// column, into the x that Predict and Learn take. A cell that cannot be read gives a [learner.ErrSample].
func (m *Model) Code(cells ...string) ([]float64, error) { return m.open.Inputs.Code(cells) }

// Output names what the model predicts, or the first of several outputs.
func (m *Model) Output() string { return m.Outputs()[0] }

// Outputs names the outputs, in the order of PredictAll, LearnAll and Gradient.
func (m *Model) Outputs() []string { return m.open.Outputs.Names() }

// Classes lists the classes, or is nil if the outputs are numbers. The value of a class, in Predict
// and Learn, is its index here, and its Confidence is the probability that it is wrong.
func (m *Model) Classes() []string { return slices.Clone(m.open.Classes()) }

// Classify gives the likeliest class at x, and the probability of each of the Classes.
// A model of numbers gives an [errors.ErrUnsupported].
func (m *Model) Classify(x []float64) (class string, probabilities []float64, err error) {
	if m.open.Classes() == nil {
		return "", nil, fmt.Errorf("%w: the model predicts numbers, so use Predict", errors.ErrUnsupported)
	}
	if err := m.open.Fit(len(x), 0); err != nil {
		return "", nil, err
	}
	c, err := m.open.Classify(x)
	if err != nil {
		return "", nil, err
	}
	return m.open.Classes()[c.Class], c.Probabilities, nil
}

// Samples counts the samples that the model has been given.
func (m *Model) Samples() int { return m.open.Seen }

// PredictAll answers at x for each output, and changes nothing. An x of the
// wrong length, or one that is not finite, gives a [learner.ErrSample].
func (m *Model) PredictAll(x []float64) ([]learner.Prediction, error) {
	if err := m.open.Fit(len(x), 0); err != nil {
		return nil, err
	}
	return m.open.Predict(x)
}

// LearnAll trains on one more sample, as `fieldlab stream` does, and returns the values that
// PredictAll would have given just before. Its errors are those of [learner.Learner].
func (m *Model) LearnAll(x, y []float64) (values []float64, err error) {
	if err := m.open.Fit(len(x), len(y)); err != nil {
		return nil, err
	}
	reply, err := m.open.AnswerAt(x, append([]float64{}, y...), false)
	if err != nil {
		return nil, err
	}
	for _, p := range reply.Predictions {
		values = append(values, p.Value)
	}
	return values, nil
}

// Gradient gives a row for each output: the slope of its prediction at x along
// each input. A learner that has none gives an [errors.ErrUnsupported].
func (m *Model) Gradient(x []float64) ([][]float64, error) { return m.open.Gradient(x) }

// KeepAdapting lets XCSF breed for good, unless its link asks for an end phase. Learn does so by itself.
func (m *Model) KeepAdapting() { m.open.KeepAdapting() }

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
