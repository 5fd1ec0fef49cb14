// Package formula reads a target function as people type it, such as
// sin(2πx)*y^2, and evaluates it. docs/formulas.md describes the language.
//
// The scanner (scan.go) cuts the text into tokens, once LaTeX is made plain
// (latex.go) and a heading is passed over (heading.go). The parser (parse.go)
// builds a tree whose inner nodes are operations (operation.go). An operation
// can be applied to numbers, which is how [Formula.Eval] works, or to
// intervals (interval.go), which gives a range that holds every value it takes
// on a box of inputs.
//
// [Formula.Check] uses the intervals to find where a formula breaks down. For
// each operation that might, it halves the domain again and again, dropping
// the boxes on which the operation is certainly safe (check.go). Intervals
// overestimate, so a point that survives is only a suspect: the verdict comes
// from watching the whole formula as it approaches that point (verdict.go).
//
// Some small functions are marked go:noinline. They play no part in
// evaluation, and their many copies would add to the browser's download.
package formula
