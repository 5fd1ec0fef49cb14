// Package learner is the contract that every Fieldlab learner keeps.
//
// A local learner covers its input space with fields. Each field has a shape,
// which says where it applies, and a small model, which says what it predicts
// there. The learner's answer is a weighted mean of its fields' answers.
//
// The learners are in the packages xcsf, lwpr, fixed and split. Each has a
// Settings type with its Defaults, a constructor New, and a function Load that
// reads what MarshalJSON wrote.
package learner

import (
	"encoding/json"
	"iter"
)

// Learner approximates a function of a fixed number of inputs, one sample at
// a time. It is not safe for concurrent use, not even for predicting.
//
// Only Learn and Narrate change a learner or its random state. Methods may be
// added to this interface: it is for using the learners, not for implementing.
type Learner interface {
	// Learn trains on one sample, and returns the value that Predict would
	// have given just before. A sample of the wrong length, or one that is
	// not finite, is refused with ErrSample and changes nothing. Once the
	// learner's numbers have run away, Learn returns ErrDiverged for good.
	Learn(x []float64, y float64) (float64, error)

	// Predict answers at x. It refuses a bad x with ErrSample.
	Predict(x []float64) (Prediction, error)

	// Summary describes the population as a whole, cheaply.
	Summary() Summary

	// Fields visits every field. The Field and its slices are reused between
	// visits: Clone what you keep.
	Fields() iter.Seq[*Field]

	// Explain lists the fields behind Predict's answer at x.
	Explain(x []float64) ([]Vote, error)

	// PredictField is one field's own answer at x, whether or not it applies
	// there. It reports false if there is no such field or x is bad.
	PredictField(id int, x []float64) (float64, bool)

	// Narrate learns exactly as Learn does, and also tells what happened.
	Narrate(x []float64, y float64, units Units) (float64, []Stage, error)

	// Clone returns an independent copy that goes on exactly as this one would.
	Clone() Learner

	// MarshalJSON writes the whole state, with settings and random state.
	json.Marshaler
}

// Prediction is a learner's answer at one point.
type Prediction struct {
	// Value is always finite. Where no field covers the point it comes from
	// the nearest field, and with no fields at all it is 0.
	Value float64
	// Confidence estimates one standard deviation of Value's error. It is
	// +Inf where no field covers the point.
	Confidence float64
	// Covered reports whether any field covers the point.
	Covered bool
}

// Summary describes a population. All its numbers are finite.
type Summary struct {
	// Fields counts the fields; for XCSF, the macro-classifiers.
	Fields int
	// Volume is the mean volume of a field, in the units of the inputs.
	Volume float64
	// Projections is LWPR's mean number of projections, and 0 for the others.
	Projections float64
}

// Vote is one field's part in a prediction, which is the sum of Share × Value.
type Vote struct {
	Field int     // the field's ID
	Value float64 // its own prediction
	Share float64 // its weight in the mix
}
