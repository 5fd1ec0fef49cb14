package formula

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// operation is an operator or a function, of one argument or two.
type operation struct {
	unary  func(a float64) float64
	binary func(a, b float64) float64

	// bound encloses the values taken on intervals of the arguments.
	bound func(a, b interval) interval

	// For an operation that is not defined everywhere: whether the intervals
	// may hold bad arguments, how far given arguments are from being bad, and
	// what to tell the user.
	unsafe func(a, b interval) bool
	margin func(a, b float64) float64
	fault  string
}

var (
	add = &operation{
		binary: func(a, b float64) float64 { return a + b },
		bound:  func(a, b interval) interval { return interval{a.low + b.low, a.high + b.high} },
	}
	subtract = &operation{
		binary: func(a, b float64) float64 { return a - b },
		bound:  func(a, b interval) interval { return interval{a.low - b.high, a.high - b.low} },
	}
	multiply = &operation{binary: times, bound: product}
	divide   = dividing(func(a, b float64) float64 { return a / b }, quotient)
	modulo   = dividing(remainder, remainderBound)
	negate   = monotone(func(a float64) float64 { return -a })
	power    = &operation{
		binary: raise, bound: powerBound, unsafe: powerUnsafe,
		margin: func(a, b float64) float64 {
			if whole(b) {
				return math.Abs(a)
			}
			return a
		},
		fault: "a fractional power needs a base of 0 or more, and a negative power a base other than 0",
	}

	abs  = even(math.Abs)
	sqrt = within(math.Sqrt, interval{0, math.Inf(1)}, "a square root needs a number of 0 or more")
	ln   = logarithm(portable.Log)
	sin  = &operation{unary: portable.Sin, bound: func(a, _ interval) interval { return wave(portable.Sin, math.Pi/2, a) }}
	cos  = &operation{unary: portable.Cos, bound: func(a, _ interval) interval { return wave(portable.Cos, 0, a) }}
	tan  = &operation{
		unary: math.Tan, bound: tanBound,
		unsafe: func(a, _ interval) bool { return a.holdsAnyOf(math.Pi/2, math.Pi) },
		margin: func(a, _ float64) float64 { return math.Abs(portable.Cos(a)) },
		fault:  "tan has a pole at every odd multiple of π/2",
	}
	minimum = cornered(func(a, b float64) float64 { return min(a, b) })
	maximum = cornered(func(a, b float64) float64 { return max(a, b) })

	less    = comparison(1, 0, 0)
	atMost  = comparison(1, 1, 0)
	equal   = comparison(0, 1, 0)
	unequal = comparison(1, 0, 1)
	atLeast = comparison(0, 1, 1)
	greater = comparison(0, 0, 1)
)

func times(a, b float64) float64 { return a * b }

func raise(a, b float64) float64 {
	if b == 2 {
		return a * a
	}
	return portable.Pow(a, b)
}

// remainder takes the sign of b, as in Python, so that x % 1 is a sawtooth through 0.
func remainder(a, b float64) float64 { return a - float64(b*math.Floor(a/b)) }

func sign(a float64) float64 {
	if a == 0 || math.IsNaN(a) {
		return a
	}
	return math.Copysign(1, a)
}

func whole(v float64) bool { return v == math.Trunc(v) }

// monotone is a function that only rises, or only falls.
//
//go:noinline
func monotone(f func(float64) float64) *operation {
	return &operation{unary: f, bound: func(a, _ interval) interval { return between(f(a.low), f(a.high)) }}
}

// even is a function that rises with the distance from 0.
//
//go:noinline
func even(f func(float64) float64) *operation {
	return &operation{unary: f, bound: func(a, _ interval) interval {
		a = a.abs()
		return interval{f(a.low), f(a.high)}
	}}
}

// cornered is a function of two arguments that is monotone in each.
func cornered(f func(a, b float64) float64) *operation {
	return &operation{binary: f, bound: func(a, b interval) interval { return corners(f, a, b) }}
}

// within is a monotone function that is defined only on a domain, and perhaps not at its ends.
//
//go:noinline
func within(f func(float64) float64, domain interval, fault string) *operation {
	return &operation{
		unary:  f,
		bound:  func(a, _ interval) interval { return between(f(domain.clamp(a.low)), f(domain.clamp(a.high))) },
		unsafe: func(a, _ interval) bool { return !finite(f(a.low)) || !finite(f(a.high)) },
		margin: func(a, _ float64) float64 { return min(a-domain.low, domain.high-a) },
		fault:  fault,
	}
}

func logarithm(f func(float64) float64) *operation {
	return within(f, interval{0, math.Inf(1)}, "a logarithm needs a number above 0")
}

func dividing(f func(a, b float64) float64, bound func(a, b interval) interval) *operation {
	return &operation{
		binary: f, bound: bound,
		unsafe: func(_, b interval) bool { return b.holds(0) },
		margin: func(_, b float64) float64 { return math.Abs(b) },
		fault:  "it divides by 0",
	}
}

// comparison gives one of three values, as a is below, at or above b. It is
// undefined if either is, so that a comparison never hides a fault.
//
//go:noinline
func comparison(below, at, above float64) *operation {
	compare := func(a, b float64) float64 {
		switch {
		case a < b:
			return below
		case a == b:
			return at
		case a > b:
			return above
		}
		return math.NaN()
	}
	return &operation{binary: compare, bound: func(a, b interval) interval {
		if a.low <= b.high && b.low <= a.high {
			return corners(compare, a, b).join(interval{at, at})
		}
		return corners(compare, a, b)
	}}
}
