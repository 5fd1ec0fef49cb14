// Package lwpr is Locally Weighted Projection Regression, the learner that
// Stalph, Rubinsztajn, Sigaud and Butz (2010) compare with XCSF.
//
// # Receptive fields
//
// A field has a centre c, which never moves, and a metric D. A point x lies at
// the squared distance q = (x−c)ᵀD(x−c), which a kernel turns into the field's
// activation w: 1 at the centre, and falling to 0. The prediction is the mean
// of the fields' own answers, weighted by activation. A sample that activates
// no field enough gets a new one. Fields learn independently of each other.
//
// # Local models
//
// Each field fits a plane to the samples, weighted by activation, with
// incremental partial least squares (PLS). PLS finds the direction along which
// the output changes most, regresses on the input's score along it, takes that
// direction out of the input, and repeats on the error that is left. Each such
// round is a projection. A field starts with two and gains more only while they
// cut its error, so irrelevant inputs cost it little.
//
// # Metric learning
//
// Each field also moves its metric down the gradient of its leave-one-out
// error. That error alone would shrink a field for ever, so a penalty on large
// entries of D pushes back. The gradient is taken in the triangular factor L
// of D = LᵀL, so that q can never be negative. With meta learning the step size
// of each entry adapts as well.
//
// # Young fields
//
// A field is trusted, and takes part in predictions, once it has learned from
// a little over 2n samples, with n inputs. It is mature, and starts to measure
// its error and to reshape, once it has seen a tenth of the 1/(1−λ) samples that
// its forgetting factor λ lets it remember: by default at its 108th.
//
// # Forgetting
//
// λ counts a field's own samples, and tends to nearly 1. Settings.Memory counts
// those of the whole stream instead, and lets shapes fade as well as planes.
//
// # Reading the code
//
// Start with learn in lwpr.go, then read activate.go, predict.go, pls.go,
// metric.go and population.go, then gradient.go, memory.go and fallback.go. The
// files index.go, planar.go, penalty.go and decay.go only add speed.
package lwpr
