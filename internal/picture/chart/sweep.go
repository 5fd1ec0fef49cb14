package chart

import (
	"math"
	"slices"

	"fieldlab/internal/picture/snapshot"
)

// Across gives the range of a sweep's level axis, with a margin, and stretches
// the lanes that are Level over it.
func Across(series []snapshot.Series) (Range, []snapshot.Series) {
	const margin = 0.08
	along := series[0].Along
	r := Hold(along.Log, along.At...)
	for _, s := range series {
		for _, x := range s.X {
			r.Include(float64(x))
		}
	}
	if r.Low > r.High {
		r.Low, r.High = 1, 1
	}
	switch width := r.High - r.Low; {
	case r.Log:
		factor := max(math.Pow(r.High/r.Low, margin), 1.1)
		r.Low, r.High = r.Low/factor, r.High*factor
	case width == 0:
		r.Low, r.High = r.Low-max(1, math.Abs(r.Low)), r.High+max(1, math.Abs(r.High))
	default:
		r.Low, r.High = r.Low-margin*width, r.High+margin*width
	}
	series = slices.Clone(series)
	for i, s := range series {
		if s.Level && len(s.Y) == 1 {
			series[i].X, series[i].Y, series[i].Spread = []float32{float32(r.Low), float32(r.High)}, slices.Repeat(s.Y, 2), slices.Repeat(s.Spread, 2)
		}
	}
	return r, series
}
