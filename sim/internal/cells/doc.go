// Package cells holds the model trees of packages split and forest. A tree cuts the input space
// into convex cells, and fits a polynomial in each by ridge regression.
//
// A [Tree] is Split's, and grows as samples pass (tree.go). A forest's [BatchTree] is grown by a
// [Grower] (grow.go) from the rows of a [Store], in a [Job] that is spread over many samples.
// Package rules has a store and jobs too. Both sorts of tree work from the same two things:
//
//   - Sums (sums.go) are the sufficient statistics of least squares: the sums of products of a
//     polynomial's terms and the residual. Those of two sets add up to those of their union.
//   - A frame (frame.go) is a cell's whitened coordinates, in which its samples have about
//     mean 0 and covariance I. Sums and weights are kept in it.
package cells
