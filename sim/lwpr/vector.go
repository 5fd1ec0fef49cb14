package lwpr

import "math"

// subtract sets difference to a − b.
func subtract(difference, a, b []float64) {
	a, b = a[:len(difference)], b[:len(difference)]
	for i := range difference {
		difference[i] = a[i] - b[i]
	}
}

// largestEntry is the largest magnitude in v. Magnitudes are in the order of their
// bits, and the larger of two integers is found without a branch.
func largestEntry(v []float64) float64 {
	var largest uint64
	for _, entry := range v {
		largest = max(largest, math.Float64bits(entry)<<1)
	}
	return math.Float64frombits(largest >> 1)
}

// block hands out copies of vectors from one allocation.
type block []float64

func (b *block) copy(v []float64) []float64 {
	if len(v) == 0 {
		return nil
	}
	start := len(*b)
	*b = append(*b, v...)
	return (*b)[start:len(*b):len(*b)]
}
