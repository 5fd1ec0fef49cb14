// Package xcsf is XCSF, a learning classifier system for function
// approximation, as Stalph et al. (2010) ran it.
//
// A classifier is an ellipsoid or a box, which says where it applies, and a small
// model, which says what it predicts there. The classifiers that contain a sample are
// its match set. They predict together, and each learns from the sample alone.
// Then they share out fitness by accuracy, and now and then the fittest breed.
// Accurate classifiers are fitter, and large ones breed more often, so evolution
// finds shapes that are as large as the target error allows.
//
// Identical classifiers are kept once, with a number of copies (the
// numerosity). Fitness belongs to all the copies together. The population limit
// counts copies, and Summary counts distinct classifiers.
//
// A run can finish with an end phase, which trades the search for a small
// population: see Settings.EndAt.
//
// Inputs belong in [0,1]. Others are learned too, but radii are on that scale,
// and mutation moves no centre outside it. Outputs are not scaled, so
// Settings.TargetError is in their units.
//
// To read the code, start at Learn in learner.go, and follow it through
// match.go, update.go, breed.go, subsume.go and delete.go. Boxes are in box.go.
package xcsf
