// Package check holds the checks that every learner makes of what it is given.
package check

import (
	"fmt"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// Point refuses a point that does not have n finite inputs.
func Point(x []float64, n int) error {
	if len(x) != n {
		return fmt.Errorf("%w: it has %d inputs, and the learner takes %d", learner.ErrSample, len(x), n)
	}
	for i, v := range x {
		if !vector.Finite(v) {
			return fmt.Errorf("%w: input %d is %v", learner.ErrSample, i+1, v)
		}
	}
	return nil
}

// Sample refuses a sample that does not have n finite inputs and a finite output.
func Sample(x []float64, y float64, n int) error {
	if !vector.Finite(y) {
		return fmt.Errorf("%w: the output is %v", learner.ErrSample, y)
	}
	return Point(x, n)
}

// Settings refuses, with learner.ErrSettings, a row whose field is out of range or makes no sense.
func Settings(rows setting.Rows) error { return badSettings(rows.Validate()) }

// Inputs refuses a learner of no inputs, or of too many.
func Inputs(n, most int) error { return badSettings(InRange("the number of inputs", n, 1, most)) }

func badSettings(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", learner.ErrSettings, cause)
}

// InRange refuses a named number that is not from lo to hi.
func InRange[T int | float64](name string, v, lo, hi T) error {
	if v >= lo && v <= hi {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", name, v, lo, hi)
}
