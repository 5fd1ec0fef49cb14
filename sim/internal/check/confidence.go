package check

// Confidence keeps a model that has fitted its samples exactly from claiming to be
// certain. It allows for an error of 1, half the outputs' usual range, in one more sample.
func Confidence(confidence float64, samples int) float64 {
	const rounding = 1e-12
	if confidence < rounding {
		return 1 / float64(samples+1)
	}
	return confidence
}
