package check

import (
	"fmt"
	"math"

	"fieldlab/sim/learner"
)

// Largest is the size up to which numbers can be multiplied in fours and summed.
const Largest = 1e50

// Moderate is Sample, and also refuses a number beyond Largest. A point alone goes with a y of 0.
func Moderate(x []float64, y float64, n int) error {
	if err := Sample(x, y, n); err != nil {
		return err
	}
	if !Within(Largest, x...) || !Within(Largest, y) {
		return fmt.Errorf("%w: a number in it is too large to compute with", learner.ErrSample)
	}
	return nil
}

// Within reports whether all the numbers lie within ±size.
func Within(size float64, numbers ...float64) bool {
	for _, v := range numbers {
		if !(math.Abs(v) <= size) {
			return false
		}
	}
	return true
}
