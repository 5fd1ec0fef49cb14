// Package rest tells a learner when its inputs are at rest, as those of a robot
// or a sensor often are. Samples from one place say nothing of the target's shape.
// A learner that counted them all would spend its fields there, and under a
// memory would forget its slopes.
//
// The inputs are at rest once they have stayed near one point for 400 samples.
// Near means a root mean square distance of a seventh of the inputs' own standard
// deviation, so jitter is allowed, and independent samples are never at rest.
// An ever smaller share of a rest's samples still counts, about 900 of the
// first 100,000, so that a small region is learned in the end.
package rest

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"fieldlab/sim/internal/check"
)

const (
	// A stay becomes a rest after onset samples. From then on, only
	// perDoubling samples count each time that its length doubles.
	onset, perDoubling = 400, 64
	// nearShare is the share of the inputs' variance within which a stay lasts.
	nearShare = 1.0 / 50
	// distanceRate is the step of the running mean of a stay's squared distances.
	distanceRate = 1.0 / 32
)

// Rate is the share of the error by which a sample at rest should move a
// learner's intercepts, so that it still follows an output that changes there.
const Rate = 1.0 / 200

// Detector watches a stream of inputs of about ±1. Its zero value is ready for use.
// Distances are the largest difference in any input, and at most 1.
type Detector struct {
	// Anchor is where the present stay began, Stay its length in samples, and
	// Distance the running mean of their squared distances from Anchor.
	Anchor   []float64 `json:"anchor"`
	Stay     int       `json:"stay"`
	Distance float64   `json:"distance"`
	// Mean and Variance describe the Count samples that have counted.
	Mean     []float64 `json:"mean"`
	Variance float64   `json:"variance"`
	Count    int       `json:"count"`
}

// Resting takes the next sample's inputs, and reports whether it should not count.
func (d *Detector) Resting(x []float64) bool {
	if d.Count == 0 {
		d.Anchor, d.Mean = slices.Clone(x), slices.Clone(x)
	}
	d.Stay++
	d.Distance += float64(distanceRate * (squaredDistance(x, d.Anchor) - d.Distance))
	if d.Distance > nearShare*d.Variance {
		copy(d.Anchor, x)
		d.Stay, d.Distance = 0, 0
	}
	if d.Still() && d.Stay%(1<<bits.Len(uint(d.Stay/perDoubling/2))) != 0 {
		return true
	}
	d.Count++
	share := 1 / float64(d.Count)
	d.Variance += float64(share * (squaredDistance(x, d.Mean) - d.Variance))
	for i, v := range x {
		d.Mean[i] += float64(share * limited(v-d.Mean[i]))
	}
	return false
}

// Still reports whether the latest sample was part of a rest, counted or not.
func (d *Detector) Still() bool { return d.Stay >= onset }

func squaredDistance(a, b []float64) float64 {
	var largest uint64 // magnitudes are in the order of their bits, which compare without a branch
	for i, v := range a {
		largest = max(largest, math.Float64bits(v-b[i])<<1)
	}
	distance := limited(math.Float64frombits(largest >> 1))
	return float64(distance * distance)
}

// limited keeps one wild input from deciding what is near.
func limited(difference float64) float64 {
	if math.Abs(difference) > 1 {
		return math.Copysign(1, difference)
	}
	return difference
}

// Clone returns an independent copy.
func (d *Detector) Clone() Detector {
	c := *d
	c.Anchor, c.Mean = slices.Clone(d.Anchor), slices.Clone(d.Mean)
	return c
}

// Check says what is wrong with a detector read from a file, if anything.
func (d *Detector) Check(inputs int) error {
	if d.Count > 0 && (len(d.Anchor) != inputs || len(d.Mean) != inputs) ||
		min(d.Stay, d.Count) < 0 || max(d.Stay, d.Count) > math.MaxInt/2 || !check.Within(2, d.Distance, d.Variance) {
		return errors.New("its record of rests is out of range")
	}
	return nil
}
