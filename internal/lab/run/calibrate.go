package run

import (
	"math"
	"slices"
	"time"

	"fieldlab/internal/problem"
)

// A learner judges its confidence by the samples that it has learned from, and so
// is too sure wherever it has fitted their noise. A model therefore widens it by
// the factor that samples never learned from call for. A function has plenty. A
// table has none to spare, so its run is rehearsed alongside on two thirds of the
// training rows, and the rehearsal's errors on the other third stand in for its own.
const (
	// wantedCoverage is the share of normal errors within two standard deviations.
	wantedCoverage = 0.9545
	// fewestJudged and mostJudged bound the number of samples behind a factor.
	fewestJudged, mostJudged = 10, 500
	// mostWidening stands where no factor would do, as for a confidence of 0.
	mostWidening = 1000
)

// rehearse keeps a table's rehearsal as far along as the run itself.
func (r *Run) rehearse() {
	if r.rehearsal == nil && !r.unrehearsed {
		r.rehearsal = r.newRehearsal()
		r.unrehearsed = r.rehearsal == nil
	}
	if twin := r.rehearsal; twin != nil {
		share := float64(twin.Experiment.Facts.Rows) / float64(r.Experiment.Facts.Rows)
		twin.Advance(int(math.Ceil(share*float64(r.Seen))), math.MaxInt64*time.Nanosecond)
	}
}

func (r *Run) newRehearsal() *Run {
	if r.Experiment.Problem.Data == nil || !r.calibrates() {
		return nil
	}
	e, err := r.Experiment.Rehearsal(r.Lane, r.Seed)
	if err != nil {
		return nil
	}
	twin, err := New(e, e.Lanes[0], r.Seed)
	if err != nil {
		return nil
	}
	twin.Brief, twin.unrehearsed = true, true
	return twin
}

// calibrates is false where it would only waste time, and where a learner runs
// as in its paper: with scale=none, and on a function of one or two inputs.
func (r *Run) calibrates() bool {
	return r.Experiment.Facts.Adapted() && !r.Lane.Kind.Calibrated && !r.Experiment.IsTrial()
}

// Calibrate brings the models' confidence up to date with what they have learned.
// Call it before reading one. A loaded model that has learned nothing more stays as it was.
func (r *Run) Calibrate() {
	if r.calibrated == r.Seen || r.Failure != "" || !r.calibrates() {
		return
	}
	r.calibrated = r.Seen
	judged, points := r.Models, problem.NoPoints(len(r.Models))
	if r.rehearse(); r.Experiment.Problem.Data == nil {
		points = r.Problem().Fresh(r.Seed, mostJudged)
	} else if twin := r.rehearsal; twin != nil && twin.Failure == "" {
		judged, points = twin.Models, twin.TestPoints().Head(mostJudged)
	}
	for k, m := range r.Models {
		m.Widening = 1 // so that At gives the learner's own
		m.Widening = m.wideningFor(judged[k], points.X, points.Y[k])
	}
}

// wideningFor is the least factor, from 1 up, that brings the wanted share of a
// judged model's errors on some points within twice the confidence there. That is
// the mean of m's and the judged one's: the first alone blames m for borders that it
// does not have, and the second alone misses how much surer more rows have made m.
func (m *Model) wideningFor(judged *Model, points [][]float64, y []float64) float64 {
	var needed []float64
	for i, x := range points {
		own := m.At(x)
		other := own
		if judged != m {
			other = judged.At(x)
		}
		if !own.Covered || !other.Covered {
			continue
		}
		factor := math.Abs(other.Value-y[i]) / (own.Confidence + other.Confidence)
		if !(factor > 1) { // 0/0 too
			factor = 1
		}
		needed = append(needed, min(factor, mostWidening))
	}
	if len(needed) < fewestJudged {
		return 1
	}
	slices.Sort(needed)
	rank := int(math.Ceil(wantedCoverage * float64(len(needed)+1))) // as in split conformal prediction
	return needed[min(rank, len(needed))-1]
}
