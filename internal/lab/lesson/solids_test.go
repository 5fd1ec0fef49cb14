package lesson_test

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"fieldlab/sim/learner"
)

// axesOf gives the axes of a field of three inputs, the longest first.
func axesOf(f *learner.Field) *mat.EigenSym {
	var axes mat.EigenSym
	axes.Factorize(mat.NewSymDense(3, f.Metric), true)
	return &axes
}

// radii measures one radius over another.
func radii(over, under int) func(*learner.Field) float64 {
	return func(f *learner.Field) float64 {
		values := axesOf(f).Values(nil)
		return math.Sqrt(values[under] / values[over])
	}
}

// offCubeDiagonal measures the angle, in degrees, between an axis and (1, 1, 1).
func offCubeDiagonal(axis int) func(*learner.Field) float64 {
	return func(f *learner.Field) float64 {
		var directions mat.Dense
		axesOf(f).VectorsTo(&directions)
		return math.Acos(min(1, math.Abs(mat.Sum(directions.ColView(axis)))/math.Sqrt(3))) * 180 / math.Pi
	}
}
