// Package forest approximates a function by the vote of several trees, each
// cut into cells with a least-squares polynomial as in package split. It learns
// one sample at a time, in bounded memory, and needs no tuning.
//
// # The store
//
// A cut that was chosen early, on few samples, can never be mended. So the forest
// keeps a bounded store of samples, and every so often replaces its oldest tree
// by one grown from the store. That makes the order of the samples matter
// little. In between, every sample joins the sums of its cell in every tree.
//
// A tree is grown a little with each sample, and joins the forest at a sample that was fixed
// beforehand. So no reply waits for a whole tree, and a run replays exactly.
//
// # Growing
//
// A tree always cuts the cell that holds the most error. It tries cuts on its
// own random draw of the cell's samples, at its own random places, along the
// inputs and along the directions in which the other trees' slopes vary there.
// Among many inputs, a cell works only with the few that matter most in it.
//
// # Shrinkage
//
// A cell's polynomial is shrunk towards its parent's, so that a cell of three samples can still
// have one. It is fitted twice, with a strong ridge penalty and with a weak one. The forest
// predicts every fresh sample before it learns it, and from those errors it learns how to mix the
// two fits, and how to scale its confidence.
//
// # Voting
//
// Near a cut, the cells on both sides vote, so the surface has no steps unless the
// samples show one. Cells that fit better count for more. No cell answers far
// outside the outputs that were seen around it.
package forest
