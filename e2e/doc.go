// Package e2e tests the built page in a real browser; `make test` builds it first.
//
// The tests wait on state and never on time, because software GL draws only a
// few frames a second. They pin no learner's numbers: the page is compared with
// the command line of the same build. FIELDLAB_CHROME names a browser that is not
// on PATH. The tests behind the build tag "extra" also need npm's packages or
// Firefox.
package e2e
