// Package cells holds the trees of packages split and forest. Both cut the input
// space into convex cells, each with a least-squares polynomial, and share the
// ideas that package split's comment explains: sums, trials and frames.
//
// A [Tree] is Split's, and grows as samples pass. A forest's trees are [Grown]
// from stored rows by a [Nursery]: see nursery.go, choose.go and temper.go for
// their growing, and grown.go and voice.go for their use.
package cells
