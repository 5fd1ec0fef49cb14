package vector

import "slices"

// Bulk is the range of some values without their outliers. Like Tukey's fences, it
// ends at most so many times the spread of the middle nine tenths beyond those.
// It sorts the values, of which there must be some.
func Bulk(values []float64, spreads float64) (low, high float64) {
	slices.Sort(values)
	last := len(values) - 1
	low, high = values[0], values[last]
	from, to := values[len(values)/20], values[last-len(values)/20]
	if margin := float64(spreads * (to - from)); margin > 0 {
		low, high = max(low, from-margin), min(high, to+margin)
	}
	return low, high
}

// The fences that Bulk is given. An input's are close, so that local learners can
// tell most rows apart. An output's long tail is usually signal, so its are far.
const (
	InputFence  = 0.5
	OutputFence = 10
)
