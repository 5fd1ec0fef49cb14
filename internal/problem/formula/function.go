package formula

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// function is a name that can be called.
type function struct {
	fewest, most int // arguments
	build        func(at span, args []*node) *node
}

var constants = map[string]float64{"pi": math.Pi, "π": math.Pi, "tau": 2 * math.Pi, "τ": 2 * math.Pi, "e": math.E}

var functions = map[string]function{
	"sin": plain(sin), "cos": plain(cos), "tan": plain(tan),
	"sec": reciprocal(cos), "csc": reciprocal(sin),
	"cot": {1, 1, func(at span, args []*node) *node {
		return apply(divide, at, &node{value: 1}, apply(tan, at, args[0], nil))
	}},
	"asin":  plain(within(math.Asin, interval{-1, 1}, "asin needs a number from -1 to 1")),
	"acos":  plain(within(math.Acos, interval{-1, 1}, "acos needs a number from -1 to 1")),
	"atan":  plain(monotone(portable.Atan)),
	"atan2": plain(&operation{binary: portable.Atan2, bound: angleBound}),
	"sinh":  plain(monotone(math.Sinh)), "cosh": plain(even(math.Cosh)), "tanh": plain(monotone(portable.Tanh)),
	"asinh": plain(monotone(math.Asinh)),
	"acosh": plain(within(math.Acosh, interval{1, math.Inf(1)}, "acosh needs a number of 1 or more")),
	"atanh": plain(within(math.Atanh, interval{-1, 1}, "atanh needs a number between -1 and 1")),

	"exp": plain(monotone(portable.Exp)), "expm1": plain(monotone(math.Expm1)),
	"ln": plain(ln), "log2": plain(logarithm(math.Log2)), "log10": plain(logarithm(math.Log10)),
	"log1p": plain(within(math.Log1p, interval{-1, math.Inf(1)}, "log1p needs a number above -1")),
	"log": {1, 2, func(at span, args []*node) *node {
		natural := apply(ln, at, args[0], nil)
		if len(args) == 1 {
			return natural
		}
		return apply(divide, at, natural, apply(ln, at, args[1], nil))
	}},
	"sqrt": plain(sqrt), "cbrt": plain(monotone(math.Cbrt)), "pow": plain(power),
	"hypot": plain(&operation{binary: portable.Hypot, bound: func(a, b interval) interval {
		return corners(portable.Hypot, a.abs(), b.abs())
	}}),

	"abs": plain(abs), "sign": plain(monotone(sign)), "mod": plain(modulo),
	"floor": plain(monotone(math.Floor)), "ceil": plain(monotone(math.Ceil)),
	"round": plain(monotone(math.Round)), "trunc": plain(monotone(math.Trunc)),
	"min": folding(minimum), "max": folding(maximum),
	"clip": {3, 3, func(at span, args []*node) *node {
		return apply(minimum, at, apply(maximum, at, args[0], args[1]), args[2])
	}},
	"step":    {1, 1, func(at span, args []*node) *node { return apply(atLeast, at, args[0], &node{}) }},
	"relu":    {1, 1, func(at span, args []*node) *node { return apply(maximum, at, args[0], &node{}) }},
	"sigmoid": plain(monotone(func(a float64) float64 { return 1 / (1 + portable.Exp(-a)) })),
	"erf":     plain(monotone(math.Erf)),
	"if":      {3, 3, choose},
}

// aliases are other spellings of the functions.
var aliases = map[string]string{
	"arcsin": "asin", "arccos": "acos", "arctan": "atan", "arctan2": "atan2",
	"arcsinh": "asinh", "arccosh": "acosh", "arctanh": "atanh",
	"power": "pow", "fabs": "abs", "sgn": "sign", "minimum": "min", "maximum": "max",
	"clamp": "clip", "heaviside": "step", "where": "if", "ifelse": "if",
}

func lookUp(name string) (function, bool) {
	if usual, ok := aliases[name]; ok {
		name = usual
	}
	f, ok := functions[name]
	return f, ok
}

//go:noinline
func plain(op *operation) function {
	if op.binary != nil {
		return function{2, 2, func(at span, args []*node) *node { return apply(op, at, args[0], args[1]) }}
	}
	return function{1, 1, func(at span, args []*node) *node { return apply(op, at, args[0], nil) }}
}

//go:noinline
func reciprocal(op *operation) function {
	return function{1, 1, func(at span, args []*node) *node {
		return apply(divide, at, &node{value: 1}, apply(op, at, args[0], nil))
	}}
}

// folding applies op to two arguments or more, from the left.
//
//go:noinline
func folding(op *operation) function {
	return function{2, MaxLength, func(at span, args []*node) *node {
		n := args[0]
		for _, next := range args[1:] {
			n = apply(op, at, n, next)
		}
		return n
	}}
}

func choose(at span, args []*node) *node {
	return &node{span: at, kind: choiceNode, condition: args[0], a: args[1], b: args[2]}
}

// nearestFunction is the function that word is most likely a slip for, or "".
func nearestFunction(word string) string {
	nearest, fewest := "", min(len(word)/3, 2)
	for name := range functions {
		d := edits(word, name)
		if d < fewest || d == fewest && (nearest == "" || name < nearest) {
			nearest, fewest = name, d
		}
	}
	return nearest
}

// edits counts the insertions, deletions, changes and swaps that turn a into b.
func edits(a, b string) int {
	var before, above []int
	for i := 0; i <= len(a); i++ {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(before[j-2], above[j], row[j-1])
			default:
				row[j] = 1 + min(above[j-1], above[j], row[j-1])
			}
		}
		before, above = above, row
	}
	return above[len(b)]
}
