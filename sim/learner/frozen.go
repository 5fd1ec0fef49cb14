package learner

import "errors"

// ErrFrozen is the answer to a sample of a model that was saved for predicting only.
var ErrFrozen = errors.New("the model was saved for predicting only, and cannot learn: train on from a model that was saved whole")

// Freezer is a learner that needs less to predict than to learn. One that keeps
// samples only for learning must be a Freezer, so that a model can be handed on without them.
type Freezer interface {
	// MarshalFrozen writes just what predicting needs. Loaded, that gives the
	// same answers, and refuses every sample with ErrFrozen.
	MarshalFrozen() ([]byte, error)
}
