// Package cells is the tree that packages split and forest are made of. It cuts
// the input space into convex cells, each with a least-squares polynomial.
// Package split's comment explains its ideas: sums, trials, frames and blending.
package cells
