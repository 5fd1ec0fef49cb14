package problem

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Explained is R²: the share of one output's variance among the points that a
// mean squared error leaves explained. It is nil if the output does not vary.
func (p Points) Explained(output int, mse float64) *float64 {
	if variance := stat.PopVariance(p.Y[output], nil); variance > 0 {
		return new(max(1-mse/variance, -math.MaxFloat64/2))
	}
	return nil
}
