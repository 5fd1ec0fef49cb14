// Package learner is the contract that every Fieldlab learner keeps.
//
// A local learner covers its input space with fields. Each field has a shape,
// which says where it applies, and a small model, which says what it predicts
// there. The learner's answer is a weighted mean of its fields' answers.
//
// Each learner has a package beside this one, with a Settings type and its
// Defaults, a constructor New, and a function Load that reads what MarshalJSON wrote.
//
// A learner of your own needs only to be a [Regressor]. [Population], [Narrator],
// [Differentiable] and [json.Marshaler] are extras, which are used if it has them.
package learner

import (
	"encoding/json"
	"iter"
)

// Regressor approximates a function of a fixed number of inputs, one sample at
// a time. It need not be safe for concurrent use, not even for predicting. It
// neither changes nor keeps the slice x.
type Regressor interface {
	// Learn trains on one sample, and returns the value that Predict would
	// have given just before. Once the learner's numbers have run away, it
	// returns ErrDiverged for good.
	Learn(x []float64, y float64) (float64, error)

	// Predict answers at x, and changes neither the learner nor its random state.
	Predict(x []float64) (Prediction, error)
}

// Population is a learner that is made of fields. Looking at them changes nothing.
type Population interface {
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
}

// Narrator is a learner that can be watched in slow motion.
type Narrator interface {
	// Narrate learns exactly as Learn does, and also tells what happened.
	Narrate(x []float64, y float64, units Units) (float64, []Stage, error)
}

// Differentiable is a learner that knows the slope of its prediction.
type Differentiable interface {
	// Gradient gives the slope along each input at x, in a new slice, and
	// changes nothing. Where a prediction has steps, they are left out: the
	// slopes of the local models are mixed as their values are.
	Gradient(x []float64) ([]float64, error)
}

// Learner is what all of Fieldlab's own learners are. Each method refuses a
// sample of the wrong length, or one that is not finite, with ErrSample, and
// then changes nothing.
//
// Methods may be added to this interface: it is for using the learners, not
// for implementing.
type Learner interface {
	Regressor
	Population
	Narrator

	// Clone returns an independent copy that goes on exactly as this one would.
	Clone() Learner

	// MarshalJSON writes the whole state, with settings and random state.
	json.Marshaler
}

// Prediction is a learner's answer at one point.
type Prediction struct {
	// Value is always finite. Where no field covers the point it comes from
	// the nearest field or the learner's fallback, and with no fields at all it is 0.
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
