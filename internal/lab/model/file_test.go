package model

import (
	"errors"
	"testing"

	"fieldlab/internal/lab/kinds"
	"fieldlab/sim/learner"
)

// bloated is a learner whose state is too large for a file.
type bloated struct{ learner.Learner }

func (bloated) MarshalJSON() ([]byte, error) { return make([]byte, MaxFileBytes+1), nil }

func TestAModelTooLargeToLoadIsNotWritten(t *testing.T) {
	saved := Model{Kind: kinds.Named("lwpr"), Predictors: []*Predictor{{Learner: bloated{}}}}
	if _, err := saved.Encode(); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}
