package model

import (
	"math"
	"slices"

	"fieldlab/sim/learner"
)

// support is the bounding box of the samples that a predictor has learned: a range
// for each input, and last the output's. It is empty until the first sample. It keeps
// answers near the outputs that have been seen, and widens the confidence outside the box.
type support []Range

const (
	// overshoot is how far, as a share of the outputs' range, an answer within the box may lie beyond that range.
	overshoot = 0.2
	// farthest is the distance from the box, in its widths, beyond which nothing is known.
	farthest = 2
	// leastConfidence keeps an exact fit from claiming certainty. It is a share of the outputs' range.
	leastConfidence = 1e-9
)

func (s *support) include(x []float64, y float64) {
	if s == nil {
		return
	}
	if len(*s) == 0 {
		for _, value := range x {
			*s = append(*s, Range{value, value})
		}
		*s = append(*s, Range{y, y})
	}
	for i, value := range x {
		(*s)[i].include(value)
	}
	(*s)[len(x)].include(y)
}

// distance is how far x lies outside the box, in widths of the input along which that is most.
func (s support) distance(x []float64) (most float64) {
	for i, value := range x {
		if outside := s[i].beyond(value); outside > 0 {
			most = max(most, outside/s[i].width())
		}
	}
	return most
}

// bound lets an answer stray from the outputs seen by as much as a trend across the whole box would carry it.
func (s *support) bound(p learner.Prediction, x []float64) learner.Prediction {
	if s == nil || len(*s) == 0 {
		return p
	}
	outputs, distance := (*s)[len(x)], s.distance(x)
	trend := float64(min(distance, farthest) * outputs.width())
	margin := trend + float64(overshoot*outputs.width())
	p.Value = min(max(p.Value, outputs.Low-margin), outputs.High+margin)
	// Beyond its data a fit is soon no better than a guess, so the doubt grows as a random walk's does.
	p.Confidence = max(p.Confidence+float64(outputs.width()/2*math.Sqrt(min(distance, farthest))), leastConfidence*outputs.width())
	if distance > farthest || p.Confidence == 0 {
		p.Confidence, p.Covered = math.Inf(1), false
	}
	return p
}

func (s *support) clone() *support {
	if s == nil {
		return nil
	}
	return new(slices.Clone(*s))
}
