package model

import (
	"math"
	"slices"

	"fieldlab/internal/kit/portable"
)

// The scores of classes become probabilities by temperature scaling (Guo et al., 2017): their
// logarithms are divided by one number, chosen for the least log loss on samples that were not
// learned, and go through a softmax. The order of the classes, and so the accuracy, stays as it is.

const (
	// coldest and hottest bound the temperature. At 1, scores that are probabilities stay about as they are.
	coldest, hottest = 1.0 / 16, 64
	// softness is the width of the softplus that makes a score positive.
	softness = 0.03
)

// logits turns the predictors' values into the logarithm of a positive score for each class.
func logits(values []float64) []float64 {
	if len(values) == 1 {
		values = []float64{1 - values[0], values[0]}
	}
	all := make([]float64, len(values))
	for k, value := range values {
		// Beyond this range a score tells no more, and would overflow.
		all[k] = portable.Log(portable.Log(1 + portable.Exp(min(max(value, -0.5), 2)/softness)))
	}
	return all
}

func softmax(logits []float64, temperature float64) []float64 {
	shares, top, sum := make([]float64, len(logits)), slices.Max(logits), 0.0
	for k, logit := range logits {
		shares[k] = portable.Exp((logit - top) / temperature)
		sum += shares[k]
	}
	for k := range shares {
		shares[k] /= sum
	}
	return shares
}

// trial is the logits at a sample that was not learned, with its true class's moved to the front.
func (m *Model) trial(x []float64, class int) []float64 {
	all := logits(m.values(x))
	all[0], all[class] = all[class], all[0]
	return all
}

// CalibrateClasses sets the temperature by the scores that a model, which may be m itself, gives at points that it has not learned.
func (m *Model) CalibrateClasses(judged *Model, points [][]float64, classes []float64) {
	trials := make([][]float64, len(points))
	for i, x := range points {
		trials[i] = judged.trial(x, int(classes[i]))
	}
	m.Temperature = temperatureFor(trials)
}

// temperatureFor finds the least log loss by bisection on its slope, as it is convex in 1/temperature.
// By Jeffreys's prior, n trials support no more certainty than (n+½)/(n+1): the rest goes to the likeliest wrong class.
func temperatureFor(trials [][]float64) float64 {
	if len(trials) < fewestJudged {
		return 1
	}
	meanLogit := func(temperature float64) (sum float64) {
		for _, logits := range trials {
			for k, share := range softmax(logits, temperature) {
				sum += float64(share * logits[k])
			}
		}
		return sum
	}
	doubt, observed := 0.5/float64(len(trials)+1), 0.0
	for _, logits := range trials {
		observed += float64((1-doubt)*logits[0]) + float64(doubt*slices.Max(logits[1:]))
	}
	low, high := coldest, float64(hottest)
	for range 10 {
		if middle := math.Sqrt(low * high); meanLogit(middle) > observed {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Sqrt(low * high)
}
