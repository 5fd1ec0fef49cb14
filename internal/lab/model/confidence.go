package model

import (
	"math"
	"slices"
)

// A learner judges its confidence by the samples that it has learned from, and so is too sure
// wherever it has fitted their noise. A model therefore widens it by the factor that samples
// never learned from call for, as split conformal prediction does.

const (
	// wantedCoverage is the share of normal errors within two standard deviations.
	wantedCoverage = 0.9545
	// fewestJudged is the least number of samples behind a factor.
	fewestJudged = 10
	// MostJudged is the greatest.
	MostJudged = 500
	// mostWidening stands where no factor would do, as for a confidence of 0.
	mostWidening = 1000
)

// Calibrate sets the widening by the errors that a predictor, which may be p itself, makes at points that it
// has not learned. They are held against the mean of both confidences: p's alone would blame p for
// borders that it does not have, and the other's alone would miss how much surer more rows have made p.
func (p *Predictor) Calibrate(judged *Predictor, points [][]float64, y []float64) {
	p.Widening = 1
	var needed []float64
	for i, x := range points {
		own := p.At(x)
		other := own
		if judged != p {
			other = judged.At(x)
		}
		if own.Covered && other.Covered {
			needed = append(needed, neededWidening(other.Value-y[i], (own.Confidence+other.Confidence)/2))
		}
	}
	p.Widening = wideningFor(needed)
}

// neededWidening is the least factor, from 1 up, that brings an error within twice a confidence.
func neededWidening(miss, confidence float64) float64 {
	if factor := math.Abs(miss) / (2 * float64(confidence)); factor > 1 { // not 0/0
		return min(factor, mostWidening)
	}
	return 1
}

// wideningFor is the least factor that serves the wanted share of samples with these needs.
func wideningFor(needed []float64) float64 {
	if len(needed) < fewestJudged {
		return 1
	}
	rank := int(math.Ceil(wantedCoverage * float64(len(needed)+1)))
	return slices.Sorted(slices.Values(needed))[min(rank, len(needed))-1]
}
