// Package sample holds the checks that every learner makes of what it is given.
package sample

import (
	"fmt"

	"fieldlab/sim/learner"
)

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return v-v == 0 } //nolint:staticcheck,gocritic // v−v is NaN for exactly those values

// CheckPoint refuses a point that does not have n finite inputs.
func CheckPoint(x []float64, n int) error {
	if len(x) != n {
		return fmt.Errorf("%w: it has %d inputs, and the learner takes %d", learner.ErrSample, len(x), n)
	}
	for i, v := range x {
		if !Finite(v) {
			return fmt.Errorf("%w: input %d is %v", learner.ErrSample, i+1, v)
		}
	}
	return nil
}

// Check refuses a sample that does not have n finite inputs and a finite output.
func Check(x []float64, y float64, n int) error {
	if !Finite(y) {
		return fmt.Errorf("%w: the output is %v", learner.ErrSample, y)
	}
	return CheckPoint(x, n)
}
