// Package split approximates a function by cutting its input space into convex
// cells, each with a least-squares polynomial. It is Fieldlab's own learner, in
// the family of incremental model trees, and is in neither of the papers.
package split
