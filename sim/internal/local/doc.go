// Package local fits the small model inside a classifier, and mixes the
// answers of several. Sections, theorems and equations are those of Drugowitsch
// and Barry (2006). XCSF and the fixed learner share it.
//
// A [Model] predicts w′φ: its weights w times the features φ of a point. It
// also tracks its own error ε. A [Fitter] holds the rules and the scratch space
// that all the models of one learner share, so a Model is only numbers, and is
// saved as plain JSON.
//
// For each classifier that matches a sample, a learner calls
// [Fitter.Features], then [Fitter.Vote] to predict or [Fitter.Update] to learn.
// [Fitter.Mix] turns the votes into one answer. [Fitter.AddSlope] gives its
// gradient, and [Fitter.Fade] lets old samples stop counting.
//
// RLS and the three Kalman forms are one estimator. With A = Σφφ′ (plus I/δ
// for a prior), each moves the weights by A⁻¹φ times the residual. They differ
// in what they keep: A⁻¹, A, or a triangular root of A⁻¹. The noise variance Ξ
// is taken to be constant (§4.3.5), so it drops out of the update, and the
// weights' covariance is Σ = εA⁻¹ (§4.3.6). All three matrices are stored as
// their lower triangles, row by row, and so cannot lose their symmetry.
//
// A sample matched to a degree (§2.4.1) counts as that fraction of a sample.
// Plain matching has degree 1.
package local
