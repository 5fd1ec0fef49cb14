package learner

import "slices"

// Field describes one field, in the units that its learner sees.
type Field struct {
	// ID is positive, stays with the field for life, and is never used again.
	ID int
	// Centre c and Metric D (n×n, row by row) give the field's ellipsoid, the
	// points with (x−c)ᵀD(x−c) < 1. For LWPR its surface is where a Gaussian
	// activation has its inflection; for a cell, it is the covariance ellipsoid.
	Centre, Metric []float64
	// Borders bound a field that is a box or a convex cell: n+1 numbers (a, b) to each
	// border, with a·x ≤ b inside. Other fields have none.
	Borders []float64
	// Weights are the coefficients of the local model, the intercept first.
	Weights []float64
	// Error is the field's own estimate of its mean absolute error.
	Error float64
	// Fitness, from 0 to 1, is XCSF's F. Other learners give 1 to a field that
	// takes part in predictions, and 0 to one that is still too young.
	Fitness float64
	// Experience counts the samples that the field has learned from.
	Experience int
	// Copies is XCSF's numerosity, and 1 for the others.
	Copies int
}

// Clone returns a copy that shares nothing with f.
func (f *Field) Clone() Field {
	c := *f
	c.Centre, c.Metric = slices.Clone(f.Centre), slices.Clone(f.Metric)
	c.Borders, c.Weights = slices.Clone(f.Borders), slices.Clone(f.Weights)
	return c
}
