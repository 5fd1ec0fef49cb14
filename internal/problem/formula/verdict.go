package formula

import (
	"math"
	"strconv"
	"strings"
)

const (
	directions = 6    // from which a suspect point is approached
	thinnest   = 1e-6 // as a share of the domain: a fault narrower than this is not a region
)

// judge decides what the whole formula does around a suspect point, and
// records it if it is the worst so far. An operation's fault need not be the
// formula's: 1/x has a pole, sin(x)/x only a gap, and atan(1/x) neither.
func (c *checker) judge(x []float64, suspect *node) {
	rays := make([][]float64, directions)
	for i := range rays {
		rays[i] = c.ray(x, i%2 == 0)
		near := along(x, rays[i], thinnest)
		if c.work += c.size; !finite(c.Eval(near)) {
			if tidy := c.tidy(x); !finite(c.Eval(tidy)) {
				near = tidy
			}
			c.report(near, c.root.culprit(near), describe(c.Eval(near))+" on part of its domain, such as at ", false)
			return
		}
	}
	if !c.root.bound(c.around(x, thinnest)).finite() {
		for _, ray := range rays {
			if c.growsTowards(x, ray) {
				c.report(x, suspect, "grows without bound near ", false)
				return
			}
		}
	}
	if x = c.tidy(x); c.found == nil && !finite(c.Eval(x)) {
		c.report(x, c.root.culprit(x), "stays bounded, but has no value at ", true)
	}
}

func describe(value float64) string {
	if math.IsNaN(value) {
		return "is undefined"
	}
	return "is infinite"
}

// ray is a step from x to another point of the domain. It leads up or down the
// first input, as asked, if there is room that way.
func (c *checker) ray(x []float64, up bool) []float64 {
	ray := make([]float64, len(x))
	for i, side := range c.domain {
		ray[i] = (0.1 + float64(0.4*c.random.Float64())) * side.width()
		if i == 0 && !up || i > 0 && c.random.IntN(2) == 0 {
			ray[i] = -ray[i]
		}
		if !side.holds(x[i] + float64(ray[i]*firstShare)) {
			ray[i] = -ray[i]
		}
	}
	return ray
}

func along(x, ray []float64, share float64) []float64 {
	point := make([]float64, len(x))
	for i := range x {
		point[i] = x[i] + float64(share*ray[i])
	}
	return point
}

// around is the box that reaches a share of the domain to either side of x.
func (c *checker) around(x []float64, share float64) []interval {
	box := make([]interval, len(x))
	for i, side := range c.domain {
		reach := float64(share * side.width())
		box[i] = interval{side.clamp(x[i] - reach), side.clamp(x[i] + reach)}
	}
	return box
}

// An approach covers these shares of a ray, a quarter as much at each step.
const firstShare, lastShare = 0x1p-4, 0x1p-38

// growsTowards approaches x along a ray. Near a limit the formula changes less
// at every step; near a pole, even a logarithm's, it does not. Steps that
// rounding, or the error in x itself, could explain are passed over.
func (c *checker) growsTowards(x, ray []float64) bool {
	const convincing = 3 // steps in a row
	last, lastChange, streak := everything, math.NaN(), 0
	for share := firstShare; share >= lastShare; share /= 4 {
		c.work += c.size
		value := c.root.bound(c.around(along(x, ray, share), finest))
		if change := value.middle() - last.middle(); value.width()+last.width() < math.Abs(change)/50 {
			if streak++; !(change/lastChange > 0.95) {
				streak = 0
			}
			lastChange = change
		}
		last = value
	}
	return streak >= convincing
}

// tidy moves x to round numbers, by no more than a search may be out.
func (c *checker) tidy(x []float64) []float64 {
	tidy := make([]float64, len(x))
	for i, side := range c.domain {
		tidy[i] = side.clamp(roundest(x[i], 1e-12*side.width()))
	}
	return tidy
}

// roundest is the number of fewest digits within tolerance of v.
func roundest(v, tolerance float64) float64 {
	if math.Abs(v) <= tolerance {
		return 0
	}
	for digits := 1; digits < 17; digits++ {
		if r, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64); err == nil && math.Abs(r-v) <= tolerance {
			return r
		}
	}
	return v
}

// culprit is the operation that first makes n's value at x not finite.
func (n *node) culprit(x []float64) *node {
	parts := []*node{n.a, n.b}
	if n.kind == choiceNode {
		parts = []*node{n.condition, n.branch(n.condition.eval(x))}
	}
	for _, part := range parts {
		if part != nil && !finite(part.eval(x)) {
			return part.culprit(x)
		}
	}
	return n
}

// report records a fault at x, naming only the inputs that the culprit uses.
func (c *checker) report(x []float64, culprit *node, verdict string, isolated bool) {
	used := make([]bool, len(x))
	culprit.visit(func(n *node) { used[n.input] = used[n.input] || n.kind == variableNode })
	var place []string
	for i, name := range c.names {
		if used[i] {
			place = append(place, name+" = "+strconv.FormatFloat(roundest(x[i], thinnest*c.domain[i].width()), 'g', -1, 64))
		}
	}
	if place == nil {
		verdict = "has no value"
	}
	cause := "the result is too large for a computer's numbers"
	if culprit.op != nil && culprit.op.unsafe != nil && culprit.op.unsafe(culprit.argumentBounds(c.around(x, thinnest))) {
		cause = culprit.op.fault
	}
	c.found = errorAt(c.text, culprit.span, "the formula "+verdict+strings.Join(place, ", ")+": "+cause)
	c.found.Isolated = isolated
}
