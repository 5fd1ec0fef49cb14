// Package fixed is the learner of Drugowitsch and Barry (2006), whose sections
// and equations are cited here: a set of classifiers on one input that never
// changes.
//
// Each classifier matches an interval and fits a local model to the samples in
// it, independently of the others. Where intervals overlap, their answers are
// mixed. With no evolution in the way, an update rule, an error estimate or a
// mixing scheme can be studied alone, and against the exact answer:
// [Learner.Classifiers] tells where each classifier stands, and [Optima] where
// it should end up.
package fixed
