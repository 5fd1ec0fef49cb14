// Package learnertest checks that a learner keeps the contract of package
// learner. Fieldlab's own learners pass it with every option.
package learnertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// Subject is a learner to check.
type Subject struct {
	// New makes the learner afresh, with the same settings and seed each time.
	New func(inputs int) (learner.Regressor, error)
	// Load, if set, reads what the learner's MarshalJSON wrote.
	Load func(state []byte) (learner.Regressor, error)
	// X and Y are the samples to learn. Without them, 600 samples of a smooth
	// function of two inputs from −1 to 1 are used.
	X [][]float64
	Y []float64
}

// Check teaches two such learners the same samples. One only learns. The other is
// questioned, narrated, saved and loaded on the way, as far as it can be, and must
// still give the same answers. The error tells the first promise that was broken.
func Check(s Subject) error {
	if len(s.X) == 0 {
		s.X, s.Y = wave()
	}
	if len(s.X) != len(s.Y) {
		return fmt.Errorf("there are %d points in X, and %d outputs in Y", len(s.X), len(s.Y))
	}
	plain, err := s.New(len(s.X[0]))
	if err != nil {
		return err
	}
	t := trial{Subject: s}
	if t.watched, err = s.New(len(s.X[0])); err != nil {
		return err
	}
	for i, x := range s.X {
		want, wantErr := plain.Learn(slices.Clone(x), s.Y[i])
		got, err := t.step(i)
		switch {
		case errors.Is(wantErr, learner.ErrDiverged) && errors.Is(err, learner.ErrDiverged):
			return nil
		case cmp.Or(err, wantErr) != nil:
			return fmt.Errorf("sample %d: %w", i+1, cmp.Or(err, wantErr))
		case got != want:
			return fmt.Errorf("sample %d: a learner that was looked at answers %v, and its twin %v: "+
				"it has changed when it should not, kept the slice x, or drawn on a random state that is not its own", i+1, got, want)
		}
	}
	if !bytes.Equal(state(plain), state(t.watched)) {
		return errors.New("a learner that was looked at ends in another state than its twin")
	}
	return nil
}

func wave() (xs [][]float64, ys []float64) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		x := []float64{2*float64(random.Float64()) - 1, 2*float64(random.Float64()) - 1}
		xs, ys = append(xs, x), append(ys, math.Sin(3*x[0])*x[1])
	}
	return xs, ys
}

// state is what a learner saves, or nil.
func state(r learner.Regressor) (text []byte) {
	if saver, saves := r.(json.Marshaler); saves {
		text, _ = saver.MarshalJSON() // reload reports the error
	}
	return text
}

// trial is the learner that is looked at.
type trial struct {
	Subject
	watched learner.Regressor
	// x is the one slice that it ever sees.
	x      []float64
	stages []string
}

func (t *trial) step(i int) (float64, error) {
	t.x = append(t.x[:0], t.X[i]...)
	if i == 0 || i == len(t.X)/2 {
		if err := cmp.Or(t.refusals(), t.reload()); err != nil {
			return 0, err
		}
	}
	before, err := t.watched.Predict(t.x)
	if err = cmp.Or(err, t.question(before)); err != nil {
		return 0, err
	}
	got, err := t.learn(i)
	switch {
	case err != nil:
		return 0, err
	case !slices.Equal(t.x, t.X[i]):
		return 0, errors.New("the learner has changed the slice x")
	case got != before.Value:
		return 0, fmt.Errorf("Predict gave %v, and then Learn gives %v: it must answer before it learns", before.Value, got) //nolint:staticcheck // a method's name
	}
	return got, population(t.watched)
}

// learn narrates every seventh sample.
func (t *trial) learn(i int) (float64, error) {
	narrator, narrates := t.watched.(learner.Narrator)
	if !narrates || i%7 != 0 {
		return t.watched.Learn(t.x, t.Y[i])
	}
	got, stages, err := narrator.Narrate(t.x, t.Y[i], learner.Units{Scale: 1})
	var names []string
	for _, stage := range stages {
		names = append(names, stage.Name)
	}
	if err == nil && (names == nil || i > 0 && !slices.Equal(names, t.stages)) {
		return 0, fmt.Errorf("it has the stages %q, after %q: every sample must have the same, and some", names, t.stages)
	}
	t.stages = names
	return got, err
}

func (t *trial) question(p learner.Prediction) error {
	if !vector.Finite(p.Value) || !(p.Confidence >= 0) {
		return fmt.Errorf("the prediction %+v is not finite, or has a negative confidence", p)
	}
	if d, has := t.watched.(learner.Differentiable); has {
		slopes, err := d.Gradient(t.x)
		if err != nil || len(slopes) != len(t.x) || slices.ContainsFunc(slopes, func(v float64) bool { return !vector.Finite(v) }) {
			return errors.Join(err, fmt.Errorf("the gradient %v is not one finite number for each input", slopes))
		}
	}
	return votes(t.watched, t.x, p)
}

// reload goes on with a copy that has been through a file.
func (t *trial) reload() error {
	if t.Load == nil {
		return nil
	}
	saver, saves := t.watched.(json.Marshaler)
	if !saves {
		return errors.New("there is a function Load, and no method MarshalJSON")
	}
	text, err := saver.MarshalJSON()
	if err == nil {
		t.watched, err = t.Load(text)
	}
	return err
}
