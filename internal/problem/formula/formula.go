package formula

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// Limits on a formula.
const (
	MaxLength = 2000 // characters
	MaxDepth  = 100  // brackets, signs and powers inside one another
	MaxInputs = 64
)

// Formula is a parsed formula. It never changes, so it is safe for concurrent use.
type Formula struct {
	text  []rune
	root  *node
	names []string
}

// Error is a fault in a formula, with its place.
type Error struct {
	Pos  int    // where Text starts, in characters from 1
	Text string // the part at fault; empty if something is missing at Pos
	Msg  string

	// Isolated is set by Check when the formula is undefined only at isolated
	// points or along thin lines, and bounded near them, as sin(x)/x is. Such a
	// formula may be run, by a caller that passes over values that are not finite.
	Isolated bool
}

func (e *Error) Error() string {
	if e.Text == "" {
		return fmt.Sprintf("at character %d: %s", e.Pos, e.Msg)
	}
	return fmt.Sprintf("at character %d (%q): %s", e.Pos, e.Text, e.Msg)
}

// span is a stretch of the text, in characters from 0, without its end.
type span struct{ start, end int }

// errorAt blames a stretch of the text.
func errorAt(text []rune, at span, msg string) *Error {
	const longest = 40
	part := string(text[at.start:at.end])
	if at.end-at.start > longest {
		part = string(text[at.start:at.start+longest]) + "…"
	}
	return &Error{Pos: at.start + 1, Text: part, Msg: msg}
}

// Inputs is the number of inputs: that of the highest variable used, and at least 1.
func (f *Formula) Inputs() int { return len(f.names) }

// Names gives a name to show for each input.
func (f *Formula) Names() []string { return slices.Clone(f.names) }

// Eval is the formula's value at x. It is NaN or infinite where the formula is
// undefined, and NaN if x is shorter than Inputs. It does not allocate.
func (f *Formula) Eval(x []float64) float64 {
	if len(x) < len(f.names) {
		return math.NaN()
	}
	return f.root.eval(x)
}

// family is a way of naming the inputs. A formula keeps to one.
type family string

const (
	xyz      family = "xyz"
	abc      family = "abc"
	numbered family = "x1"
)

func (f family) names(inputs int) []string {
	names := make([]string, inputs)
	for i := range names {
		if f == numbered {
			names[i] = "x" + strconv.Itoa(i+1)
		} else {
			names[i] = string(f[i])
		}
	}
	return names
}

type nodeKind uint8

const (
	constantNode  nodeKind = iota // value
	variableNode                  // x[input]
	operationNode                 // op(a) or op(a, b)
	choiceNode                    // a if condition is not 0, else b
)

type node struct {
	span
	kind            nodeKind
	value           float64
	input           int
	op              *operation
	condition, a, b *node
}

func (n *node) eval(x []float64) float64 {
	switch n.kind {
	case constantNode:
		return n.value
	case variableNode:
		return x[n.input]
	case choiceNode:
		condition := n.condition.eval(x)
		if math.IsNaN(condition) {
			return condition
		}
		return n.branch(condition).eval(x)
	}
	if n.b == nil {
		return n.op.unary(n.a.eval(x))
	}
	return n.op.binary(n.a.eval(x), n.b.eval(x))
}

func (n *node) branch(condition float64) *node {
	if condition != 0 {
		return n.a
	}
	return n.b
}

// visit calls f on n and on every node under it. n may be nil.
func (n *node) visit(f func(*node)) {
	if n != nil {
		f(n)
		n.condition.visit(f)
		n.a.visit(f)
		n.b.visit(f)
	}
}

// apply builds op(a, b), or op(a) if b is nil, and works it out if it is a
// constant. An undefined constant stays an operation, for Check to blame.
func apply(op *operation, at span, a, b *node) *node {
	n := &node{span: at, kind: operationNode, op: op, a: a, b: b}
	if a.kind == constantNode && (b == nil || b.kind == constantNode) {
		if v := n.eval(nil); finite(v) {
			return &node{span: at, value: v}
		}
	}
	return n
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Constant works out a formula with no inputs, such as 2pi.
func Constant(text string) (value float64, ok bool) {
	f, err := Parse(text)
	if err != nil {
		return 0, false
	}
	ok = true
	f.root.visit(func(n *node) { ok = ok && n.kind != variableNode })
	value = f.Eval(make([]float64, f.Inputs()))
	return value, ok && finite(value)
}
