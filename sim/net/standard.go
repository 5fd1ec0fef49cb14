package net

import "math"

// standard is the mean and the variance of the outputs.
type standard struct {
	Mean     float64 `json:"mean"`
	Variance float64 `json:"variance"`
}

func (s standard) deviation() float64    { return math.Sqrt(s.Variance) + 1e-100 }
func (s standard) in(y float64) float64  { return (y - s.Mean) / s.deviation() }
func (s standard) out(z float64) float64 { return s.Mean + float64(s.deviation()*z) }

// standardise takes the waiting outputs into the units in which the network answers,
// so that one rate suits targets of any size. The last layer makes up for the
// change of units, which therefore moves no answer (van Hasselt et al., 2016).
func (l *Learner) standardise() {
	old, now := l.Outputs, &l.Outputs
	count := l.Samples - l.Settings.Batch
	for i := l.Inputs; i < len(l.Waiting); i += l.Inputs + 1 {
		count++
		share, d := 1/float64(count), l.Waiting[i]-now.Mean
		now.Mean += float64(share * d)
		now.Variance = (1 - share) * (now.Variance + float64(share*d*d))
	}
	if l.Adam.Steps == 0 {
		return
	}
	ratio := old.deviation() / now.deviation()
	for _, all := range [][]float64{l.Weights, l.Averaged} {
		weights := l.network.last().part(all)
		for i := range weights {
			weights[i] *= ratio
		}
		weights[len(weights)-1] += now.in(old.Mean)
	}
}
