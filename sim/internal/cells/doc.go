// Package cells holds the model trees of packages split, forest and rules. A tree cuts the input
// space into convex cells, and fits a polynomial in each by ridge regression.
//
// A [Tree] is Split's, and grows as samples pass. A forest's [BatchTree] is grown from stored rows
// by a [Grower]. All work from the same two things:
//
//   - Sums (sums.go) are the sufficient statistics of least squares: the sums of products of a
//     polynomial's terms and the residual. Those of two sets add up to those of their union.
//   - A frame (frame.go) is a cell's whitened coordinates, in which its samples have about
//     mean 0 and covariance I. Sums and weights are kept in it.
package cells
