package local

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/sim/learner"
)

// Host is a kind of learner that uses local models. Some options need one kind.
type Host int

// The hosts.
const (
	XCSF  Host = iota // has fitness, and knows the target only by its samples
	Fixed             // has no fitness, and its classifiers never change
)

// The ranges of the numbers in learner.Local.
const (
	MinStepSize   = 1e-9
	MaxStepSize   = 100
	MinForgetting = 0.01
	MinPrior      = 1e-9
	MaxPrior      = 1e9
)

// Validate refuses, with learner.ErrSettings, a name that is unknown, a number
// out of range, and a combination that makes no sense for the host.
func Validate(s learner.Local, host Host) error {
	for _, err := range []error{
		OneOf("the update rule", s.Update, learner.RLS, learner.LMS, learner.NLMS, learner.Kalman, learner.Gradient),
		OneOf("the Kalman form", s.Form, learner.Covariance, learner.Inverse, learner.SquareRoot),
		OneOf("the model", s.Features, learner.Constant, learner.Linear, learner.Quadratic, learner.Cubic, learner.Radial),
		OneOf("the error estimate", s.Estimate, learner.Absolute, learner.Squared, learner.Exact),
		OneOf("the mix", s.Mix, learner.MixFitness, learner.MixError, learner.MixLikelihood, learner.MixAggregate),
		Within("the step size", s.StepSize, MinStepSize, MaxStepSize),
		Within("the forgetting factor", s.Forgetting, MinForgetting, 1),
		Within("the prior", s.Prior, MinPrior, MaxPrior),
		Within("the mixing exponent nu", s.Nu, 0, math.Inf(1)),
	} {
		if err != nil {
			return err
		}
	}
	if why := conflict(s, host); why != "" {
		return fmt.Errorf("%w: %s", learner.ErrSettings, why)
	}
	return nil
}

// conflict names two options that cannot go together, or returns "".
func conflict(s learner.Local, host Host) string {
	update := "update=" + string(s.Update)
	switch {
	case s.Update == learner.Gradient && host != Fixed:
		return "update=gradient needs the true gradient over a fixed interval, which only the fixed learner has"
	case s.Mix == learner.MixAggregate && host != Fixed:
		return "mix=aggregate leaves no classifier an error of its own to evolve by, so only the fixed learner has it"
	case s.Mix == learner.MixFitness && host != XCSF:
		return "mix=fitness needs a fitness, which only XCSF has"
	case s.Mix == learner.MixAggregate && s.Update == learner.Gradient:
		return "mix=aggregate trains on the error of the sum, and update=gradient on each classifier's own"
	case s.Mix == learner.MixLikelihood && !leastSquares(s.Update):
		return "mix=likelihood needs the covariance that rls and kalman keep, and " + update + " has none"
	case s.Estimate == learner.Exact && !leastSquares(s.Update):
		return "estimate=exact holds only for the least-squares weights of rls and kalman, not for " + update
	case s.Forgetting != 1 && s.Update != learner.RLS:
		return "forgetting belongs to update=rls, not to " + update
	case s.MAM && s.Update != learner.LMS && s.Update != learner.NLMS:
		return "mam is a start for lms and nlms, not for " + update
	case s.MAM && s.Features != learner.Constant:
		return "mam averages the outputs, so it needs model=constant, not model=" + string(s.Features)
	}
	return ""
}

func leastSquares(u learner.Update) bool { return u == learner.RLS || u == learner.Kalman }

// OneOf refuses a named setting that is none of those allowed.
func OneOf[T ~string](name string, v T, allowed ...T) error {
	if slices.Contains(allowed, v) {
		return nil
	}
	return fmt.Errorf("%w: %s is %q, and must be one of %v", learner.ErrSettings, name, v, allowed)
}

// Within refuses a named setting that is not from lo to hi.
func Within[T int | float64](name string, v, lo, hi T) error {
	if err := InRange(name, v, lo, hi); err != nil {
		return fmt.Errorf("%w: %w", learner.ErrSettings, err)
	}
	return nil
}

// InRange refuses a named number that is not from lo to hi.
func InRange[T int | float64](name string, v, lo, hi T) error {
	if v >= lo && v <= hi {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", name, v, lo, hi)
}
