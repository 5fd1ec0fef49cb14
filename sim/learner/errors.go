package learner

import "errors"

// The kinds of error that learners return, each wrapped with its cause in
// words. Test for them with errors.Is.
var (
	// ErrSettings is a setting out of range, or a combination that makes no sense.
	ErrSettings = errors.New("bad settings")
	// ErrSample is a sample of the wrong length, or one that is not finite.
	ErrSample = errors.New("bad sample")
	// ErrDiverged means that the learner's numbers have run away.
	ErrDiverged = errors.New("diverged")
	// ErrDamaged is a saved state that does not describe a learner.
	ErrDamaged = errors.New("damaged model")
)
