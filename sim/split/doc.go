// Package split approximates a function by cutting its input space into convex cells, each with a
// least-squares polynomial. It is Fieldlab's own incremental model tree, and is in neither of the
// papers. It sees each sample once, stores none, and never has more cells than its limit.
//
// # Candidate cuts
//
// Least squares needs only sums of products over the samples. Each cell keeps such sums for both
// sides of a few dozen candidate cuts. From time to time it scores them, and offers the one that
// would lower its error most, provided that the gain is significant. At regular intervals the best
// offer of all is taken, and the two new cells start from the sums of their sides. At the limit,
// a cut is made only in exchange for a weaker one.
//
// # Oblique cuts
//
// A cell works in whitened coordinates, in which it is round. Its candidates lie at even angles in
// those, starting from the direction in which its parent saw the target curve most. So the thinner
// a cell becomes, the more finely its cuts are aimed, and cells come to lie along ridges.
//
// # Blending
//
// A prediction is a weighted mean of the cell that holds the point and its neighbours, leaving out
// those that disagree with it, as they do across a crease or a jump. Blending averages noise away.
// Where there is little noise, each polynomial also learns a small correction from the error of
// the blend, so that neighbours' errors cancel.
//
// # Forgetting
//
// Under a Memory the sums decay exponentially, so the polynomials follow a target that moves. Cuts
// cannot decay, and those of an old target hamper a new one. So when many samples contradict their
// cells, a second tree starts from nothing, and takes over as soon as it predicts better.
//
// The tree's code is in sim/internal/cells.
package split
