// Package ticks chooses the round values that mark an axis, for the page's view
// and for the command line's figures.
package ticks

import "math"

// slack lets in a value that only rounding puts beyond the end of an axis.
const slack = 1e-6

// Even gives evenly spaced round values from low to high, and their step. There
// are at least two, and otherwise no more steps than most.
func Even(low, high, most float64) (values []float64, step float64) {
	const limit = 100 // for a range so narrow that adding a step changes nothing
	for step = RoundUp((high - low) / most); step > 0; step = RoundUp(step * 0.35) {
		values = nil
		for k := math.Ceil(low/step - slack); k <= high/step+slack && len(values) < limit; k++ {
			values = append(values, k*step+0) // adding 0 turns −0 into 0
		}
		if len(values) >= 2 {
			break
		}
	}
	return values, step
}

// Powers gives the multiples, by each factor, of every stride-th power of ten
// that lie from low to high.
func Powers(low, high float64, stride int, factors ...float64) (values []float64) {
	for power := int(math.Floor(math.Log10(low))); power <= int(math.Ceil(math.Log10(high))); power++ {
		for _, factor := range factors {
			if value := factor * math.Pow10(power); power%stride == 0 && low*(1-slack) <= value && value <= high*(1+slack) {
				values = append(values, value)
			}
		}
	}
	return values
}

// RoundUp gives the least of 1, 2 or 5 times a power of ten that is at least v.
func RoundUp(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// RoundDown is RoundUp's opposite: the reciprocals of round numbers are round.
func RoundDown(v float64) float64 { return 1 / RoundUp(1/v) }
