// Package rules learns a model that a person can read: a few boxes that share out the input space,
// each with a constant, a plane of few terms, or a class.
//
//	IF age ≤ 28 AND cement > 350 THEN strength = 12 + 0.9·age
//
// Bounds and weights are round numbers in the user's units, and they are the model: [Learner.Rules]
// lists exactly what [Learner.Predict] works out.
//
// The boxes are the leaves of a model tree. As package forest does, the learner keeps a store of
// samples, and now and then grows its tree anew from them. It tries several first cuts, grows each
// branch further than it can keep, and prunes it to the best tree within its limit (search.go).
// Each plane takes its terms by forward selection (fit.go).
package rules
