package formula

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// interval is the numbers from low to high. Either may be infinite.
type interval struct{ low, high float64 }

var everything = interval{math.Inf(-1), math.Inf(1)}

func between(a, b float64) interval { return interval{min(a, b), max(a, b)} }

func (a interval) width() float64           { return a.high - a.low }
func (a interval) middle() float64          { return float64(a.low/2) + float64(a.high/2) }
func (a interval) holds(v float64) bool     { return a.low <= v && v <= a.high }
func (a interval) finite() bool             { return finite(a.low) && finite(a.high) }
func (a interval) clamp(v float64) float64  { return min(max(v, a.low), a.high) }
func (a interval) join(b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} }

// holdsAnyOf reports whether a holds first + k·period for a whole number k.
func (a interval) holdsAnyOf(first, period float64) bool {
	return math.Ceil((a.low-first)/period) <= (a.high-first)/period
}

func (a interval) abs() interval {
	return interval{max(a.low, -a.high, 0), max(-a.low, a.high)}
}

// padded widens a by a rounding error. An interval that could not be worked
// out becomes everything.
func (a interval) padded() interval {
	const rounding = 0x1p-52
	a = interval{a.low - float64(math.Abs(a.low)*rounding), a.high + float64(math.Abs(a.high)*rounding)}
	if a.low <= a.high {
		return a
	}
	return everything
}

// bound encloses the values that n takes on a box, where it is defined.
func (n *node) bound(box []interval) interval {
	switch n.kind {
	case constantNode:
		return interval{n.value, n.value}
	case variableNode:
		return box[n.input].padded()
	case choiceNode:
		switch condition := n.condition.bound(box); {
		case !condition.holds(0):
			return n.a.bound(box)
		case condition == interval{}:
			return n.b.bound(box)
		}
		return n.a.bound(box).join(n.b.bound(box))
	}
	return n.op.bound(n.argumentBounds(box)).padded()
}

func (n *node) argumentBounds(box []interval) (a, b interval) {
	if n.b != nil {
		b = n.b.bound(box)
	}
	return n.a.bound(box), b
}

// corners bounds a function that is monotone in each argument.
func corners(f func(a, b float64) float64, a, b interval) interval {
	return between(f(a.low, b.low), f(a.low, b.high)).join(between(f(a.high, b.low), f(a.high, b.high)))
}

func product(a, b interval) interval { return corners(times, a, b) }

func quotient(a, b interval) interval {
	if b.holds(0) {
		return everything
	}
	return corners(func(a, b float64) float64 { return a / b }, a, b)
}

func remainderBound(a, b interval) interval {
	if q := quotient(a, b); q.finite() && math.Floor(q.low) == math.Floor(q.high) {
		return corners(remainder, a, b)
	}
	return b.join(interval{})
}

func powerUnsafe(base, exponent interval) bool {
	integer := exponent.width() == 0 && whole(exponent.low)
	return base.holds(0) && exponent.low < 0 || base.low < 0 && !integer
}

func powerBound(base, exponent interval) interval {
	fixed := exponent.width() == 0
	switch {
	case fixed && whole(exponent.low/2):
		base = base.abs()
	case fixed && !whole(exponent.low):
		base = interval{max(base.low, 0), max(base.high, 0)}
	case powerUnsafe(base, exponent):
		return everything
	}
	return corners(raise, base, exponent)
}

// wave bounds the sine or the cosine, given where it has a crest.
func wave(f func(float64) float64, crest float64, a interval) interval {
	if a.width() >= 2*math.Pi {
		return interval{-1, 1}
	}
	values := between(f(a.low), f(a.high))
	if a.holdsAnyOf(crest, 2*math.Pi) {
		values.high = 1
	}
	if a.holdsAnyOf(crest+math.Pi, 2*math.Pi) {
		values.low = -1
	}
	return values
}

func tanBound(a, _ interval) interval {
	if a.holdsAnyOf(math.Pi/2, math.Pi) {
		return everything
	}
	return interval{math.Tan(a.low), math.Tan(a.high)}
}

func angleBound(y, x interval) interval {
	if y.holds(0) && x.low <= 0 { // atan2 jumps across the negative x axis
		return interval{-math.Pi, math.Pi}
	}
	return corners(portable.Atan2, y, x)
}
