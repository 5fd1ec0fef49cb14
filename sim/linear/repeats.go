package linear

import "math"

// fingerprints is a set of samples, each as a hash.
type fingerprints map[uint64]struct{}

// repeats reports whether a sample is a row that an earlier pass has brought, and
// notes it if not. A run that stops in mid-pass would otherwise count some rows
// more than others. The first pass is taken whole, since a table may hold a row twice.
func (l *Learner) repeats(x []float64, y float64) bool {
	rows := l.settings.DistinctSamples
	if rows == 0 || l.settings.Memory > 0 {
		return false
	}
	hash := mix(0, y)
	for _, v := range x {
		hash = mix(hash, v)
	}
	_, known := l.known[hash]
	if len(l.known) < 2*rows { // room for a model to go on with another table
		l.known[hash] = struct{}{}
	}
	return known && l.samples >= rows
}

// mix folds a number into a hash, by the output function of SplitMix64.
func mix(hash uint64, v float64) uint64 {
	z := hash + math.Float64bits(v) + 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
