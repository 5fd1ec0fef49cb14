// Package split approximates a function by cutting its input space into convex
// cells, each with a least-squares polynomial. It is Fieldlab's own learner, in
// the family of incremental model trees, and is in neither of the papers. It
// sees each sample once, stores none, and never has more cells than its limit.
//
// # Sums
//
// Least squares needs only sums of products over the samples. The sums of two
// sets add up to those of their union, and a few small matrix operations turn
// sums into the best polynomial and its error. Everything here rests on that.
//
// # Trials
//
// Each cell runs a trial: it keeps sums for both sides of a few dozen candidate
// cuts. From time to time it weighs them, and offers the one that would lower
// its error most, provided that it does better than chance. At regular intervals
// the best offer of all is taken, and the two new cells start from the sums of
// their sides. At the limit, a cut is made only in exchange for a weaker one.
//
// # Frames
//
// A cell works in coordinates of its own, in which it looks round. Its
// candidates fan out evenly in those coordinates, starting from the direction in
// which its parent saw the target bend most. So the thinner a cell becomes, the
// more finely its cuts are aimed, and cells come to lie along ridges.
//
// # Blending
//
// A prediction is a weighted mean of the cell that holds the point and its
// neighbours, leaving out those that disagree with it, as they do across a crease
// or a jump. Blending averages noise away. Where there is little noise, each
// polynomial also learns a small correction from the error of the blend, so that
// neighbours' errors cancel.
//
// # Forgetting
//
// Under a Memory all sums fade, so the polynomials follow a target that moves.
// Cuts cannot fade, and those of an old target hamper a new one. So when many
// samples contradict the cells that they fall in, a second tree starts from
// nothing, and takes the first one's place as soon as it predicts better.
//
// The tree's code is in sim/internal/cells, which package forest shares.
package split
